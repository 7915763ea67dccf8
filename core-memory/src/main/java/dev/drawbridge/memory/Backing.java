package dev.drawbridge.memory;

import dev.drawbridge.memory.internal.HostMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Host memory that can be mapped at guest addresses. The memory stays the caller's; it is neither copied nor freed.
 *
 * <p>Register each piece of memory once, and map that one backing as often as needed. The library cannot tell that two
 * backings are the same memory, so a write through one would go unseen through the other. A backing is mapped in one
 * {@link GuestMemory} at a time.
 *
 * <p>Thread-safe. Not for implementing.
 */
public interface Backing {
    /** Registers a byte array whose writes are reported. */
    static Backing of(byte[] memory) {
        return of(memory, WriteTracking.REPORTED);
    }

    /** Registers a byte array. */
    static Backing of(byte[] memory, WriteTracking tracking) {
        return HostMemory.of(ByteBuffer.wrap(memory), tracking);
    }

    /** Registers an array of little-endian words whose writes are reported. */
    static Backing of(int[] memory) {
        return of(memory, WriteTracking.REPORTED);
    }

    /** Registers an array of little-endian words: byte 0 is the low byte of element 0. */
    static Backing of(int[] memory, WriteTracking tracking) {
        return of(memory, ByteOrder.LITTLE_ENDIAN, tracking);
    }

    /** Registers an array of words in either order: if they are big-endian, byte 0 is the high byte of element 0. */
    static Backing of(int[] memory, ByteOrder order, WriteTracking tracking) {
        return HostMemory.of(memory, order, tracking);
    }

    /** Registers a buffer's whole capacity; its writes are reported. */
    static Backing of(ByteBuffer memory) {
        return of(memory, WriteTracking.REPORTED);
    }

    /**
     * Registers a direct, memory-mapped or heap buffer: its whole capacity, whatever its position, limit and byte order.
     * A read-only buffer maps as {@link Protection#READ}.
     */
    static Backing of(ByteBuffer memory, WriteTracking tracking) {
        return HostMemory.of(memory, tracking);
    }

    /** Registers native memory whose writes are reported. */
    static Backing ofNative(long address, long bytes) {
        return ofNative(address, bytes, WriteTracking.REPORTED);
    }

    /**
     * Registers up to 128 TiB of native memory, such as a {@code MemorySegment}. Only mapped parts are ever touched, so
     * the rest may be merely reserved. A mapped part must stay readable and writable until its unmap has finished.
     */
    static Backing ofNative(long address, long bytes, WriteTracking tracking) {
        return HostMemory.ofNative(address, bytes, tracking);
    }

    /** Returns the size of the registered memory. */
    long sizeBytes();

    /**
     * Reports, after the store, that the CPU wrote exactly these bytes. Lock-free, and cheaper than
     * {@link GuestMemory#written} by the address look-up.
     *
     * @throws IllegalArgumentException if the bytes are not all inside this backing
     */
    void written(long offset, long bytes);
}
