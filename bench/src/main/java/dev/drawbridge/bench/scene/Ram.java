package dev.drawbridge.bench.scene;

import dev.drawbridge.memory.Backing;
import java.nio.ByteBuffer;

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
            public void store(long offset, ByteBuffer data) {
                bytes.put((int) offset, data, data.position(), data.remaining());
            }
        };
    }

    Backing backing();

    /** Copies data in, before the memory is mapped. */
    void store(long offset, ByteBuffer data);
}
