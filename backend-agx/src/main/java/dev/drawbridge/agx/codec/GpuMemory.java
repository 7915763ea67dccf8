package dev.drawbridge.agx.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.TreeMap;

/** The blocks that streams lie in, by GPU address. */
public final class GpuMemory {
    private final TreeMap<Long, ByteBuffer> blocks = new TreeMap<>();

    public void add(long address, ByteBuffer bytes) {
        blocks.put(address, bytes.duplicate().clear().order(ByteOrder.LITTLE_ENDIAN));
    }

    /** Returns the word that lies {@code index} words behind an address. */
    int word(long address, int index) {
        long at = address + (long) index * Integer.BYTES;
        Map.Entry<Long, ByteBuffer> block = blocks.floorEntry(at);
        if (block == null || at - block.getKey() > block.getValue().capacity() - Integer.BYTES) {
            throw new DamagedStreamException(address, "it leaves allocated memory at 0x%x".formatted(at));
        }
        return block.getValue().getInt((int) (at - block.getKey()));
    }
}
