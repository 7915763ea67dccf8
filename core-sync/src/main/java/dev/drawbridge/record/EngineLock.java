package dev.drawbridge.record;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A reentrant lock with a side door for the recording thread. The door costs one memory fence where the lock costs two.
 *
 * <p>Each way in first says so and then looks at the other, so at least one of two threads sees the other.
 */
final class EngineLock {
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicBoolean brieflyHeld = new AtomicBoolean();

    // The caller's finally block unlocks. The wait is for nanoseconds, unless the other thread needs this core.
    @SuppressWarnings({"LockNotBeforeTry", "ThreadPriorityCheck"})
    void lock() {
        lock.lock();
        while (brieflyHeld.get()) {
            Thread.yield();
        }
    }

    void unlock() {
        lock.unlock();
    }

    /** For one thread only, and for work that neither waits nor locks. Returns false if the lock is held. */
    boolean tryBriefly() {
        brieflyHeld.set(true);
        if (lock.isLocked()) {
            endBriefly();
            return false;
        }
        return true;
    }

    void endBriefly() {
        brieflyHeld.setRelease(false);
    }
}
