package dev.drawbridge.memory.internal;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the times that a page with no uncollected report got one, over all the backings of an address space. Further
 * reports to that page cost nothing here, since nobody takes it for clean until it has been collected.
 *
 * <p>A reporter that finds the page marked returns at once, while the one that marked it may not have counted yet. So
 * marking is bracketed by {@link #begin} and {@link #end}, and the epoch never repeats while a bracket is open.
 */
final class ReportEpoch {
    private static final int OPEN_BITS = 20;
    private static final long OPEN_MASK = (1L << OPEN_BITS) - 1;

    /** The brackets that have ended, above those that are open. */
    private final AtomicLong brackets = new AtomicLong();

    /** The client's own share of the epoch. */
    private long skipped = 1;

    void begin() {
        brackets.incrementAndGet();
    }

    void end() {
        brackets.addAndGet(OPEN_MASK);
    }

    /** For the client. */
    long get() {
        long now = brackets.get();
        if ((now & OPEN_MASK) != 0) {
            skip();
        }
        return (now >>> OPEN_BITS) + skipped;
    }

    /** For the client. */
    void skip() {
        skipped++;
    }
}
