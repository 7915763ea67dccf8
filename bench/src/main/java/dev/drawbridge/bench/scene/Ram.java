package dev.drawbridge.bench.scene;

import dev.drawbridge.memory.Backing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Host memory for a scene to fill and map. */
public interface Ram {

    static Ram onHeap(int sizeBytes) {
        ByteBuffer bytes = ByteBuffer.allocate(sizeBytes);
        Backing backing = Backing.of(bytes);
        return new Ram() {
            @Override
            public Backing backing() {
                return backing;
            }

            @Override
            public ByteBuffer bytes(long offset, int size) {
                return bytes.slice((int) offset, size).order(ByteOrder.LITTLE_ENDIAN);
            }
        };
    }

    Backing backing();

    /** Returns a little-endian view. Stores through it are not reported. */
    ByteBuffer bytes(long offset, int size);

    /** Copies data in, before the memory is mapped. */
    default void store(long offset, ByteBuffer data) {
        bytes(offset, data.remaining()).put(data.duplicate());
    }
}
