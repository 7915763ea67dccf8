/**
 * A model of published findings about AGX's caches, which runs the emitted bytes and reports stale reads. It is no
 * emulator and was never compared with hardware. It takes nothing from the planner: it learns what work touches as any
 * driver does, and learns order and flushes by decoding submits.
 *
 * <p>Data is not computed. Each <em>task</em> has a number, and a byte's <em>version</em> is the number of the task that
 * wrote it. The <em>truth</em> is the versions that running in recorded order over flat memory gives. Several
 * <em>schedules</em> run the same commands, each with its own caches and its own idea of the worst order that the headers
 * and barriers allow. A read is <em>stale</em> if any of them sees another version than the truth.
 */
package dev.drawbridge.agx.model;
