package dev.drawbridge.memory.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * Counts the times that a page with no uncollected report got one, over all the backings of an address space. Further
 * reports to that page cost nothing here, since nobody takes it for clean until it has been collected.
 *
 * <p>A reporter that finds the page marked returns at once, while the one that marked it may not have counted yet. So
 * marking is bracketed by {@link #begin} and {@link #end}, and the epoch never repeats while a bracket is open.
 */
public final class ReportEpoch {
    private static final AtomicLongFieldUpdater<ReportEpoch> BRACKETS =
            AtomicLongFieldUpdater.newUpdater(ReportEpoch.class, "brackets");
    private static final int OPEN_BITS = 20;
    private static final long OPEN_MASK = (1L << OPEN_BITS) - 1;

    /** Hooks keep storing to the signal, so it lies in the middle of an array, away from all else. */
    static final int SIGNAL_INDEX = 64;

    private static final VarHandle SIGNAL = MethodHandles.arrayElementVarHandle(byte[].class);

    private final byte[] hookSignal = new byte[2 * SIGNAL_INDEX];

    /** The brackets that have ended, above those that are open. */
    private volatile long brackets;

    /** The client's own share of the epoch. */
    private long skipped = 1;

    ReportEpoch() {}

    void begin() {
        BRACKETS.incrementAndGet(this);
    }

    void end() {
        BRACKETS.addAndGet(this, OPEN_MASK);
    }

    /** Returns the array in which hooks say that they have marked a store. */
    byte[] hookSignal() {
        return hookSignal;
    }

    /** Counts the stores that hooks have marked. For the client. */
    void countHookedStores() {
        if ((byte) SIGNAL.getAcquire(hookSignal, SIGNAL_INDEX) != 0) {
            byte unused = (byte) SIGNAL.getAndSet(hookSignal, SIGNAL_INDEX, (byte) 0);
            advance();
        }
    }

    /** For the client. */
    public long get() {
        long now = brackets;
        if ((now & OPEN_MASK) != 0) {
            advance();
        }
        return (now >>> OPEN_BITS) + skipped;
    }

    /** Lets the client mark changes of its own in the same number. */
    public void advance() {
        skipped++;
    }
}
