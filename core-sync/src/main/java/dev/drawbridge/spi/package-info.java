/**
 * What a backend sees of the guest: checked commands whose addresses are resolved to backing bytes.
 *
 * <p>The recorder <em>checks</em> a call, <em>resolves</em> each address range that it consumes to a {@link
 * dev.drawbridge.spi.Span}, and hands it to an {@link dev.drawbridge.spi.Engine}. The objects handed over are reused for
 * the next command, so an engine copies what it keeps. A GPU that uses guest addresses itself implements the engine
 * directly; the others implement a {@link dev.drawbridge.spi.device.Device} and get the planner.
 *
 * <p>Nothing here is public API.
 */
package dev.drawbridge.spi;
