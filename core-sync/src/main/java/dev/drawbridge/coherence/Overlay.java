package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.ByteBuffer;

/**
 * Bytes of one backing that transfers wrote, and whose values the host knew. The GPU owns them, so they cannot go to guest
 * memory yet; but commands take them as they take the CPU's bytes, with no copy or barrier on the GPU.
 */
final class Overlay {
    private static final int PAGE_BYTES = 4096;
    private static final int MAX_PAGES = 2048;

    /** The bytes whose newest value is here. All are owned. */
    final ByteSet held = new ByteSet();

    private final Long2ObjectOpenHashMap<byte[]> pages = new Long2ObjectOpenHashMap<>(0);

    boolean isFull() {
        return pages.size() >= MAX_PAGES;
    }

    void put(long start, long end, ByteBuffer data, int index) {
        for (long at = start; at < end; at = pageEnd(at, end)) {
            byte[] page = pages.computeIfAbsent(at / PAGE_BYTES, unused -> new byte[PAGE_BYTES]);
            data.get(index + (int) (at - start), page, (int) (at % PAGE_BYTES), (int) (pageEnd(at, end) - at));
        }
        held.add(start, end);
    }

    /** Writes what it holds of a range to a buffer, in which the range starts at an index. */
    void layOver(long start, long end, ByteBuffer into, int index) {
        for (long at = held.nextSet(start, end); at < end; ) {
            long pieceEnd = held.nextClear(at, pageEnd(at, end));
            into.put(index + (int) (at - start), pages.get(at / PAGE_BYTES), (int) (at % PAGE_BYTES), (int)
                    (pieceEnd - at));
            at = held.nextSet(pieceEnd, end);
        }
    }

    private static long pageEnd(long offset, long limit) {
        return Math.min(limit, (offset / PAGE_BYTES + 1) * PAGE_BYTES);
    }

    void clear() {
        held.clear();
        pages.clear();
    }
}
