/**
 * Writes commands to a file, plays them again, and explains what the planner made of them.
 *
 * <p>A capture stands between the recorder and the engine, where every command has its whole state and knows the bytes
 * that it consumes. Nothing is written ahead of need. A byte is <em>known</em> while a replay would have its newest value:
 * it was <em>sent</em>, or a captured command wrote it. Before each command the CPU's writes are <em>collected</em>, which
 * makes their bytes unknown, and the unknown bytes that the command reads are sent. So what the GPU computes is computed
 * again by a replay, not stored. Mappings, programs and state are likewise sent when a command first needs them.
 *
 * <p>A replay goes through the public recorder, over memory of its own. While it is explained, the planner <em>notes</em>
 * each {@link dev.drawbridge.spi.Cause} at the place where it decides.
 */
@NullMarked
package dev.drawbridge.capture;

import org.jspecify.annotations.NullMarked;
