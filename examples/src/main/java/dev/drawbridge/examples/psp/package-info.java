/**
 * The PSP's GPU, the <em>GE</em>, on Drawbridge's public API. Start at {@link dev.drawbridge.examples.psp.PspGpu}.
 *
 * <p>A display list is a run of words in guest memory. Most words set a register; a few steer the list, and a few act:
 * they draw, load a palette or transfer a block. The {@code ListRunner} follows the list, and the {@code Executor} acts.
 *
 * <ul>
 *   <li>{@code chip} describes the hardware: its memory, registers and formats.
 *   <li>{@code draw} turns the registers that changed into the recorder's state, and draws.
 *   <li>{@code shader} builds a program for each set of features, and hands the registers to it as they are.
 *   <li>{@code workaround} holds all that is here only because the library lacks something.
 *   <li>{@code dump} plays recorded frames of games. An emulator does not need it.
 * </ul>
 *
 * <p>There is no cache of textures, frame buffers or vertices, and no barrier: the library finds all that by address.
 */
@NullMarked
package dev.drawbridge.examples.psp;

import org.jspecify.annotations.NullMarked;
