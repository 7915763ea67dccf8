package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Says whether some bytes of one backing may have changed since a moment. Time is counted in writes to bytes that are watched. */
final class WriteClock {
    private static final AtomicLong IDS = new AtomicLong();
    private static final int PAGE_SHIFT = 10;

    /** A large range is asked about by blocks, and by pages only in those that have been written. */
    private static final int BLOCK_SHIFT = 16;

    final long id = IDS.incrementAndGet();
    private final ByteSet watched = new ByteSet();
    private final Long2LongOpenHashMap pageWritten = new Long2LongOpenHashMap();
    private final Long2LongOpenHashMap blockWritten = new Long2LongOpenHashMap();
    private long now;
    private long ticket;
    private long lastAsked;
    private long endOfEarlierTicket;

    /** Returns the moment at which it was last asked in a batch before the open one. */
    long before(long openTicket) {
        if (ticket != openTicket) {
            ticket = openTicket;
            endOfEarlierTicket = lastAsked;
        }
        lastAsked = now;
        return endOfEarlierTicket;
    }

    /** Returns the present moment. */
    long watch(long start, long end) {
        watched.add(start, end);
        return now;
    }

    long now() {
        return now;
    }

    void written(long start, long end) {
        long at = watched.nextSet(start, end);
        if (at < end) {
            now++;
            for (; at < end; at = watched.nextSet(((at >> PAGE_SHIFT) + 1) << PAGE_SHIFT, end)) {
                pageWritten.put(at >> PAGE_SHIFT, now);
                blockWritten.put(at >> BLOCK_SHIFT, now);
            }
            watched.remove(start, end);
        }
    }

    /** Takes bytes that have been watched from that moment on. */
    boolean isUnchangedSince(long moment, long start, long end) {
        for (long at = start; moment != now && at < end; ) {
            int shift = blockWritten.get(at >> BLOCK_SHIFT) > moment ? PAGE_SHIFT : BLOCK_SHIFT;
            if (shift == PAGE_SHIFT && pageWritten.get(at >> PAGE_SHIFT) > moment) {
                return false;
            }
            at = ((at >> shift) + 1) << shift;
        }
        return true;
    }
}
