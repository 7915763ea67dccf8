package dev.drawbridge.coherence;

import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.function.IntFunction;

/** Lends buffers of one kind, in sizes that are powers of two, and takes them back when their batch is complete. */
final class BufferPool {
    private static final int MIN_BYTES = 256;
    private static final long MAX_IDLE_BYTES = 64 << 20;

    private final IntFunction<Buffer> maker;
    private final Batches batches;

    private final Int2ObjectOpenHashMap<ArrayDeque<Buffer>> idleBySize = new Int2ObjectOpenHashMap<>();
    private long idleBytes;
    private final ArrayDeque<Buffer> returning = new ArrayDeque<>();
    private final LongArrayList returningTickets = new LongArrayList();

    /** The maker is given a size. */
    BufferPool(Batches batches, IntFunction<Buffer> maker) {
        this.maker = maker;
        this.batches = batches;
    }

    Buffer take(int minBytes) {
        int bytes = HashCommon.nextPowerOfTwo(Math.max(MIN_BYTES, minBytes));
        ArrayDeque<Buffer> idle = idle(bytes);
        if (idle.isEmpty()) {
            reclaim(batches.poll());
        }
        if (idle.isEmpty()) {
            return maker.apply(bytes);
        }
        idleBytes -= bytes;
        return idle.removeLast();
    }

    /** Lends a buffer until the open batch is complete. */
    Buffer takeForBatch(int minBytes) {
        Buffer buffer = take(minBytes);
        giveBack(buffer);
        batches.hold(buffer.bytes);
        return buffer;
    }

    /** Takes back a buffer that the open batch may still use. */
    void giveBack(Buffer buffer) {
        returning.add(buffer);
        returningTickets.add(batches.open());
    }

    void reclaim(long completedTicket) {
        int count = 0;
        for (; count < returningTickets.size() && returningTickets.getLong(count) <= completedTicket; count++) {
            Buffer buffer = returning.remove();
            if (idleBytes + buffer.bytes > MAX_IDLE_BYTES) {
                buffer.destroy();
            } else {
                idle((int) buffer.bytes).add(buffer);
                idleBytes += buffer.bytes;
            }
        }
        if (count > 0) {
            returningTickets.removeElements(0, count);
        }
    }

    private ArrayDeque<Buffer> idle(int bytes) {
        return idleBySize.computeIfAbsent(bytes, unused -> new ArrayDeque<>());
    }

    /** Every buffer has been given back. */
    void close() {
        reclaim(Long.MAX_VALUE);
        trim();
    }

    void trim() {
        idleBytes = 0;
        idleBySize.values().forEach(idle -> idle.forEach(Buffer::destroy));
        idleBySize.clear();
    }
}
