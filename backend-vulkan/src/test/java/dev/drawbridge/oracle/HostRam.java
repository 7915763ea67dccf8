package dev.drawbridge.oracle;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** The real memory of a {@link Ram}. Offsets count from the end of its lead. */
final class HostRam implements AutoCloseable {
    private static final int ALIGNMENT_BYTES = 16 * 1024;

    final Ram ram;
    final Backing backing;

    private final long nativeAddress;
    private final @Nullable ByteBuffer bytes;
    private final int @Nullable [] words;

    /** If {@code paged}, compared memory is tracked by page. */
    HostRam(Ram ram, boolean paged, byte[] content, int contentOffset) {
        this.ram = ram;
        int total = ram.leadBytes() + ram.sizeBytes();
        nativeAddress = ram.kind().isNative() ? MemoryUtil.nmemAlignedAllocChecked(ALIGNMENT_BYTES, total) : 0;
        bytes = switch (ram.kind()) {
            case INT_ARRAY, BIG_ENDIAN_WORDS -> null;
            case BYTE_ARRAY -> ByteBuffer.allocate(total);
            case HEAP_BUFFER -> ByteBuffer.allocate(total + 5).slice(5, total);
            case DIRECT_BUFFER, NATIVE -> MemoryUtil.memByteBuffer(nativeAddress, total);
        };
        words = bytes == null ? new int[total / 4] : null;
        if (words == null) {
            bytes.put(ram.leadBytes(), content, contentOffset, ram.sizeBytes());
        } else {
            asWords(content, contentOffset).get(words, ram.leadBytes() / 4, ram.sizeBytes() / 4);
        }
        WriteTracking tracking =
                paged && ram.tracking() == WriteTracking.COMPARED ? WriteTracking.PAGED : ram.tracking();
        backing = switch (ram.kind()) {
            case INT_ARRAY -> Backing.of(words, tracking);
            case BIG_ENDIAN_WORDS -> Backing.of(words, ByteOrder.BIG_ENDIAN, tracking);
            case BYTE_ARRAY -> Backing.of(bytes.array(), tracking);
            case HEAP_BUFFER, DIRECT_BUFFER -> Backing.of(bytes, tracking);
            case NATIVE -> Backing.ofNative(nativeAddress, total, tracking);
        };
    }

    void store(int offset, byte value) {
        int at = ram.leadBytes() + offset;
        if (words == null) {
            bytes.put(at, value);
        } else {
            int shift = 8 * (isBigEndian() ? 3 - at % 4 : at % 4);
            words[at / 4] = (words[at / 4] & ~(0xFF << shift)) | (value & 0xFF) << shift;
        }
    }

    void copyTo(byte[] destination, int offset) {
        if (words == null) {
            bytes.get(ram.leadBytes(), destination, offset, ram.sizeBytes());
        } else {
            asWords(destination, offset).put(words, ram.leadBytes() / 4, ram.sizeBytes() / 4);
        }
    }

    private IntBuffer asWords(byte[] array, int offset) {
        return ByteBuffer.wrap(array, offset, ram.sizeBytes())
                .order(isBigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer();
    }

    private boolean isBigEndian() {
        return ram.kind() == Ram.Kind.BIG_ENDIAN_WORDS;
    }

    @Override
    public void close() {
        MemoryUtil.nmemAlignedFree(nativeAddress);
    }
}
