/**
 * Tests the planner with no GPU: through the public API on one side, and a fake device on the other.
 *
 * <p>The device <em>records</em> each batch as a list of <em>ops</em>. When the batch is submitted, the checker turns each
 * op into <em>touches</em>: reads and writes of a byte range or a rectangle. Two touches that overlap, of which one writes,
 * need a barrier between them. The bytes that a batch touches must not change until it is complete, and the device
 * completes a batch late.
 *
 * <p>No shader runs, so the guest tells the checker the <em>intent</em> of each draw and dispatch: the pixels that it
 * covers and reads, and a digest of the bytes that it must find in its buffers. Copies, fills and repacking do run. A digest that
 * differs shows a stale binding, or a CPU write over bytes that an earlier command of the open batch reads.
 *
 * <p>Whatever is wrong is a <em>fault</em>. The device collects them on any thread, and the guest asks after each command.
 */
package dev.drawbridge.planner;
