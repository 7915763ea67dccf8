package dev.drawbridge.memory;

/** When the guest may touch bytes that a recorded command uses. */
public enum MappingKind {
    /** A command sees the bytes as they were when it was recorded; the guest may overwrite them straight after. */
    ORDERED,

    /**
     * The guest leaves bytes in use alone until the batch's ticket completes, as on unified-memory consoles. Only such
     * mappings can be read and written in place.
     */
    FENCED
}
