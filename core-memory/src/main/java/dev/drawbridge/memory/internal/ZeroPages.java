package dev.drawbridge.memory.internal;

import dev.drawbridge.memory.WriteTracking;
import org.lwjgl.system.MemoryUtil;

/** Zeroed native memory, for a replay. The system backs a large allocation only where it is touched. */
public final class ZeroPages implements AutoCloseable {
    /** At least what any device asks of an import. */
    public static final int ALIGNMENT_BYTES = 64 << 10;

    private final long allocation;
    private final HostMemory backing;

    /**
     * Allocates memory that starts some bytes past a multiple of {@link #ALIGNMENT_BYTES}, with whole pages round it.
     *
     * @throws IllegalArgumentException if the system refuses
     */
    public ZeroPages(int bytes, int misalignmentBytes) {
        allocation = MemoryUtil.nmemCalloc(1, bytes + 3L * ALIGNMENT_BYTES);
        if (allocation == 0) {
            throw new IllegalArgumentException("there is no room for %d more bytes of guest memory".formatted(bytes));
        }
        long address = Addresses.roundUp(allocation, ALIGNMENT_BYTES) + misalignmentBytes;
        backing = HostMemory.ofNative(address, bytes, WriteTracking.REPORTED);
    }

    /** Returns the memory, which must be unmapped before it is closed. */
    public HostMemory backing() {
        return backing;
    }

    @Override
    public void close() {
        MemoryUtil.nmemFree(allocation);
    }
}
