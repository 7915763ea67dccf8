package dev.drawbridge.memory.internal;

import org.jspecify.annotations.Nullable;

/**
 * A device's way to use host memory in place.
 *
 * @param <T> the device's handle for imported memory
 */
public interface Importer<T> {
    /** Returns the power of two of which an import's host address and size must be multiples. */
    long alignmentBytes();

    /** Returns the size of the largest import. */
    long maxBytes();

    /** Imports aligned, mapped, native memory; returns null if the driver says no. */
    @Nullable
    T importMemory(HostMemory backing, long backingOffset, long bytes, boolean writable);

    /**
     * Probes with anonymous memory after a failed import, because drivers report memory of the wrong kind as a lack of
     * memory. True means that the kind was the cause, so the budget stays.
     */
    boolean canImportFreshMemory(long bytes);

    /** Frees an import that no batch uses any more. */
    void destroy(T handle);
}
