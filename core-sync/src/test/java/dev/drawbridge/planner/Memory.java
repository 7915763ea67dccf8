package dev.drawbridge.planner;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes of a buffer, or of all imports. The GPU sees its own writes at once, and the CPU when their batch is complete. */
final class Memory {
    /** What the CPU sees. */
    final ByteBuffer bytes;

    /** By offset: the last byte that an unfinished batch wrote, with its ticket above it. */
    private final Int2LongOpenHashMap ahead = new Int2LongOpenHashMap();

    Memory(ByteBuffer bytes) {
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    int read(int offset) {
        long written = ahead.isEmpty() ? 0 : ahead.get(offset);
        return (written == 0 ? bytes.get(offset) : (int) written) & 0xFF;
    }

    /** Returns what makes the write visible to the CPU. */
    Runnable write(int offset, byte[] values, long ticket) {
        for (int i = 0; i < values.length; i++) {
            ahead.put(offset + i, ticket << Byte.SIZE | (values[i] & 0xFF));
        }
        return () -> {
            bytes.put(offset, values);
            for (int at = offset; at < offset + values.length; at++) {
                if (ahead.get(at) >> Byte.SIZE == ticket) {
                    ahead.remove(at);
                }
            }
        };
    }
}
