/**
 * The bytes, in both directions. Nothing here knows why a barrier is needed.
 *
 * <p>The compute data master (CDM) walks a <em>stream</em> of little-endian <em>blocks</em>: launches, each with a barrier
 * as its <em>tail</em>, links to further <em>chunks</em>, and a terminator. A barrier at the very start is the stream's
 * <em>opener</em>. To <em>flush</em> is to ask that the stream end in a barrier of some strength.
 *
 * <p>The kernel takes a <em>submit</em>: a buffer of <em>kernel commands</em>, each a stream for the compute subqueue or a
 * pass for the render subqueue, behind a header that says how much of either subqueue it waits for.
 */
package dev.drawbridge.agx.codec;
