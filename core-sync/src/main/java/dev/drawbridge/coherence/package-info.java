/**
 * Gives each command the newest value of every byte, and lets earlier commands keep theirs.
 *
 * <p>The newest value of a backing byte is in one of five places: guest memory, if the GPU does not own it; guest memory
 * once an <em>in-place</em> write has landed; the <em>overlay</em>, if a transfer wrote a value that the host knew;
 * one surface, in which it is <em>dirty</em>; or the backing's
 * <em>mirror</em>, a buffer with the same layout. Any other copy is equal to it or marked stale, byte by byte.
 *
 * <ul>
 *   <li>To <em>collect</em> a range is to learn the CPU's writes there. It comes before any other use of the range.
 *   <li>To <em>flush</em> is to move a surface's dirty bytes to the mirror. Surfaces meet nothing else directly.
 *   <li>To <em>gather</em> is to assemble a range's newest bytes in a buffer: the CPU's now, the GPU's by copies.
 *   <li>To <em>load</em> is to gather a surface's stale rectangles into its image.
 *   <li>To <em>place</em> a binding is to find it buffer bytes by the cheapest safe way: the upload ladder.
 *   <li>To <em>claim</em> is to note that a command wrote bytes, which makes every other copy stale.
 *   <li>To <em>fetch</em> is to copy GPU-owned bytes towards the CPU, and to <em>deliver</em> is to store them in guest
 *       memory. Only the emulator's own request leads there: a store that it has not reported yet is never undone.
 * </ul>
 */
package dev.drawbridge.coherence;
