/**
 * Guest memory as the GPU sees it.
 *
 * <p>Host memory is registered once, as a {@link dev.drawbridge.memory.Backing}. A
 * {@link dev.drawbridge.memory.GuestMemory} <em>maps</em> parts of backings at guest addresses; two mappings of the
 * same backing bytes are <em>aliases</em>, and a write through one is seen through the other.
 *
 * <p>The newest writer owns each byte. The emulator <em>reports</em> what the CPU wrote, or lets the library find it by
 * comparison. What the GPU wrote is unspecified to the CPU until the emulator <em>acquires</em> it.
 *
 * <p>Guest addresses are unsigned 64-bit numbers. Misuse throws {@link java.lang.IllegalArgumentException}, names the
 * range, and changes nothing.
 */
@NullMarked
package dev.drawbridge.memory;

import org.jspecify.annotations.NullMarked;
