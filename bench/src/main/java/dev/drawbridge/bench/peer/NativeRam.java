package dev.drawbridge.bench.peer;

import dev.drawbridge.bench.scene.Ram;
import dev.drawbridge.memory.Backing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.lwjgl.system.MemoryUtil;

/** Zeroed native memory of any size, whose pages cost nothing until they are touched. */
public final class NativeRam implements Ram, AutoCloseable {
    private static final long PAGE_BYTES = 16 << 10;

    private final long allocation;
    private final long address;
    private final Backing backing;

    public NativeRam(long sizeBytes) {
        allocation = MemoryUtil.nmemCalloc(1, sizeBytes + PAGE_BYTES);
        if (allocation == MemoryUtil.NULL) {
            throw new IllegalStateException("the system refused to reserve %,d bytes".formatted(sizeBytes));
        }
        address = (allocation + PAGE_BYTES - 1) & -PAGE_BYTES;
        backing = Backing.ofNative(address, sizeBytes);
    }

    @Override
    public Backing backing() {
        return backing;
    }

    @Override
    public ByteBuffer bytes(long offset, int size) {
        Objects.checkFromIndexSize(offset, size, backing.sizeBytes());
        return MemoryUtil.memByteBuffer(address + offset, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() {
        MemoryUtil.nmemFree(allocation);
    }
}
