/**
 * Runs draws, dispatches and copies that name guest addresses on a host GPU.
 *
 * <p>Map guest RAM in a {@link dev.drawbridge.memory.GuestMemory}, {@linkplain dev.drawbridge.Drawbridge#open open} a
 * device on it, and tell the {@link dev.drawbridge.Recorder} what the guest's GPU was told. The result is the one that
 * running each command to its end, in recorded order, over flat guest memory would give.
 *
 * <p>The library implements this package's interfaces and may add methods to them; do not implement them yourself.
 */
package dev.drawbridge;
