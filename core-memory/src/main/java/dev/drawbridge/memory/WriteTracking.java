package dev.drawbridge.memory;

/** How the library learns what the CPU wrote to a backing. */
public enum WriteTracking {
    /** The emulator reports each write, after the store. Bytes that nobody wrote cost nothing to use again. */
    REPORTED,

    /**
     * The library compares the bytes that a command uses with a shadow copy, so the emulator needs no hooks. A store of
     * the value already there cannot be seen: acquire GPU-written bytes before the CPU overwrites them, or report that
     * store.
     */
    COMPARED
}
