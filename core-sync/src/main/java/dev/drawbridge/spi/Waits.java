package dev.drawbridge.spi;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;

/** Counts the waits for batches that are not known to be complete. For any thread. */
public final class Waits {
    private final AtomicLong completeTicket = new AtomicLong();
    private final AtomicLong count = new AtomicLong();

    /** Takes a lock; false on time-out. Like a wait for the device, it cannot be interrupted. */
    public static boolean lock(Lock lock, long timeoutNanos) {
        boolean interrupted = Thread.interrupted();
        try {
            return lock.tryLock(timeoutNanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException later) {
            interrupted = true;
            return lock(lock, timeoutNanos);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A look with no time to wait is not counted. */
    public void begin(long ticket, long timeoutNanos) {
        if (timeoutNanos > 0 && ticket > completeTicket.get()) {
            count.incrementAndGet();
        }
    }

    public void noteComplete(long ticket) {
        if (ticket > completeTicket.get()) {
            completeTicket.accumulateAndGet(ticket, Math::max);
        }
    }

    public long completeTicket() {
        return completeTicket.get();
    }

    public long count() {
        return count.get();
    }
}
