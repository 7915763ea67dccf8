package dev.drawbridge.memory.internal;

import java.util.List;

/**
 * The device attached to an address space. Each method takes the client's lock itself. It is called from any thread,
 * with no lock of this package held, after the new lease is published. A call that was already on its way may arrive
 * just after the client has detached, and must then do nothing.
 */
public interface MemoryClient {
    /** Blocks until the GPU-written bytes of {@code [start, end)} are in the backing. */
    void acquire(HostMemory backing, long start, long end);

    /**
     * Stops using a guest span that was just unmapped, protected or renewed: submits the open batch if it uses the
     * span, and retires the imports there. Runs on the thread that made the change, for an asynchronous unmap too, so
     * it should not wait for the GPU.
     *
     * @param replaced the ranges that met the span, whole, as they were before the change
     * @return the ticket to wait for
     */
    long quiesce(List<Range> replaced, long address, long bytes);

    /** Waits for a ticket from {@link #quiesce} and destroys retired imports; returns false on a time-out. */
    boolean awaitRelease(long ticket, long timeoutNanos);

    /** Drops cached copies of {@code [start, end)}, sparing bytes that the GPU owns once reports are collected. */
    void forget(HostMemory backing, long start, long end);

    /** Runs a short task under the client's lock, unless the client has detached. */
    void runLocked(Runnable task);

    /** Drops every reference to a backing whose last mapping went, unless it {@link HostMemory#isMapped} again. */
    void backingGone(HostMemory backing);
}
