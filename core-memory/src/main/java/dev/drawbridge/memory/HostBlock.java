package dev.drawbridge.memory;

import java.nio.ByteBuffer;

/**
 * Zeroed, library-owned memory for a buffer, texture or target that the guest does not have. It is an ordinary
 * {@link MappingKind#ORDERED ordered} mapping at an address that no guest uses: report writes to it with
 * {@link GuestMemory#written}, and {@link GuestMemory#acquire} what the GPU wrote before reading it.
 *
 * <p>Thread-safe. Not for implementing.
 */
public interface HostBlock extends AutoCloseable {
    /** Returns the guest address of the first byte, a multiple of 64 KiB. The bytes after the block are unmapped. */
    long address();

    /** Returns the size that was asked for. */
    long sizeBytes();

    /** Returns a new little-endian view of the whole block. It stays safe to touch after {@link #close}. */
    ByteBuffer bytes();

    /**
     * Unmaps the block and discards what the GPU wrote to it, without waiting for the GPU. Commands already recorded
     * still run as recorded. Closing again does nothing.
     */
    @Override
    void close();
}
