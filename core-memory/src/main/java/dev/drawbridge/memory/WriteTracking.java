package dev.drawbridge.memory;

/** How the library learns what the CPU wrote to a backing. */
public enum WriteTracking {
    /** The emulator reports each write, after the store. Bytes that nobody wrote cost nothing to use again. */
    REPORTED,

    /**
     * The library compares the bytes that a command uses with a shadow copy, so the emulator needs no hooks. Commands do
     * not compare what the GPU wrote: acquire those bytes before the CPU overwrites them, or report that store.
     */
    COMPARED,

    /**
     * Like {@link #COMPARED}, but Linux 6.7 and later say which pages of native memory were written, and a large binding's
     * other pages are not compared. The kernel sees only stores through the backing's own host addresses: report those of
     * a device, another process or a second {@code mmap}. With heap memory or another system it is just {@code COMPARED}.
     */
    PAGED
}
