package dev.drawbridge.memory.internal;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.lwjgl.system.MemoryUtil;

/** Every kind of backing, each with a way to reach its bytes as the guest's CPU would. */
enum Memories {
    BYTE_ARRAY,
    INT_ARRAY,
    BIG_ENDIAN_WORDS,
    HEAP_SLICE,
    DIRECT,
    NATIVE;

    /** Exactly one of {@code bytes} and {@code words} is there. */
    record Ram(HostMemory backing, ByteBuffer bytes, IntBuffer words, ByteOrder wordOrder) {
        byte load(int offset) {
            return words == null ? bytes.get(offset) : (byte) (words.get(offset / 4) >> shift(offset));
        }

        void store(int offset, byte value) {
            if (words == null) {
                bytes.put(offset, value);
            } else {
                words.array()[offset / 4] ^= ((load(offset) ^ value) & 0xFF) << shift(offset);
            }
        }

        private int shift(int offset) {
            return (wordOrder == ByteOrder.BIG_ENDIAN ? 3 - offset % 4 : offset % 4) * 8;
        }
    }

    Ram create(int sizeBytes, WriteTracking tracking) {
        if (this == INT_ARRAY || this == BIG_ENDIAN_WORDS) {
            ByteOrder order = this == INT_ARRAY ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
            int[] words = new int[sizeBytes / 4];
            return new Ram((HostMemory) Backing.of(words, order, tracking), null, IntBuffer.wrap(words), order);
        }
        ByteBuffer bytes =
                switch (this) {
                    case BYTE_ARRAY -> ByteBuffer.allocate(sizeBytes);
                    case HEAP_SLICE -> ByteBuffer.allocate(sizeBytes + 3).slice(3, sizeBytes);
                    default -> ByteBuffer.allocateDirect(sizeBytes);
                };
        Backing backing =
                switch (this) {
                    case BYTE_ARRAY -> Backing.of(bytes.array(), tracking);
                    case NATIVE -> Backing.ofNative(MemoryUtil.memAddress(bytes), sizeBytes, tracking);
                    default -> Backing.of(bytes.duplicate().position(1).limit(2), tracking);
                };
        return new Ram((HostMemory) backing, bytes, null, null);
    }
}
