package dev.drawbridge.record;

import dev.drawbridge.IndexType;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Pairs;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads a draw's indices on the CPU, to learn which vertices it consumes. */
final class IndexReader {
    private ByteBuffer guestIndices = ByteBuffer.allocate(0);

    /** Fills in the draw's vertex range, and its index values unless the engine can do without; false if there is nothing but restarts. */
    boolean read(Draw draw, Engine engine, boolean fetchesByIndex) {
        draw.rangeIsExact = true;
        BufferBinding indices = draw.indices;
        long known = indices.inline == null ? engine.knownIndexRange(draw) : Engine.UNKNOWN_RANGE;
        if (known != Engine.UNKNOWN_RANGE) {
            setRange(draw, Pairs.low(known), Pairs.high(known), fetchesByIndex);
            return true;
        }
        ByteBuffer bytes = indices.inline;
        int offset = (int) indices.consumedOffset;
        if (bytes == null) {
            bytes = room(indices.consumedBytes);
            offset = 0;
            engine.read(indices.span, bytes);
        }
        draw.indexValues = IntArrays.grow(draw.indexValues, draw.count, 0);
        decode(bytes, offset, draw.indexType, draw.indexValues, draw.count);
        return findRange(draw, engine, fetchesByIndex);
    }

    private ByteBuffer room(int bytes) {
        if (guestIndices.capacity() < bytes) {
            guestIndices = ByteBuffer.allocate(bytes + bytes / 2).order(ByteOrder.LITTLE_ENDIAN);
        }
        return guestIndices;
    }

    private static void decode(ByteBuffer bytes, int offset, IndexType type, int[] values, int count) {
        switch (type) {
            case UINT8 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = Byte.toUnsignedInt(bytes.get(offset + i));
                }
            }
            case UINT16 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = bytes.getChar(offset + i * Short.BYTES);
                }
            }
            case UINT32 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = bytes.getInt(offset + i * Integer.BYTES);
                }
            }
        }
    }

    private static boolean findRange(Draw draw, Engine engine, boolean fetchesByIndex) {
        int[] values = draw.indexValues;
        long restart = draw.primitiveRestart ? (1L << (draw.indexType.sizeBytes() * Byte.SIZE)) - 1 : -1;
        long min = Long.MAX_VALUE;
        long max = -1;
        for (int i = 0; i < draw.count; i++) {
            long index = Integer.toUnsignedLong(values[i]);
            if (index == restart) {
                values[i] = Draw.RESTART;
            } else {
                min = Math.min(min, index);
                max = Math.max(max, index);
            }
        }
        if (max < 0) {
            return false;
        }
        if (draw.indices.inline == null && max <= Integer.MAX_VALUE) {
            engine.noteIndexRange(draw, Pairs.of((int) min, (int) max));
        }
        setRange(draw, min, max, fetchesByIndex);
        return true;
    }

    private static void setRange(Draw draw, long min, long max, boolean fetchesByIndex) {
        draw.minVertex = 0;
        draw.maxVertex = 0;
        if (fetchesByIndex) {
            Limits.check("the highest index", max, 0, Integer.MAX_VALUE);
            draw.minVertex =
                    Limits.check("the lowest index plus the base vertex", min + draw.baseVertex, 0, Integer.MAX_VALUE);
            draw.maxVertex =
                    Limits.check("the highest index plus the base vertex", max + draw.baseVertex, 0, Integer.MAX_VALUE);
        }
    }
}
