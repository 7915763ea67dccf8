package dev.drawbridge.memory.internal;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How often each byte of one backing is mapped. Guarded by the lock of the registry that has claimed it. */
final class Coverage {
    /** A step function: from each key up to the next, that many mappings. Neighbouring steps differ. */
    private final TreeMap<Long, Integer> steps = new TreeMap<>();

    private @Nullable Object claimant;
    private long aliasedBytes;

    /** The ranges that refer to the backing, those that await their release included. */
    private int holders;

    private volatile boolean held;

    // The hull of all that was ever unmapped, and the guest address of offset 0 if all those mappings agreed on it.
    private long formerStart = Long.MAX_VALUE;
    private long formerEnd;
    private long formerBase;
    private boolean formerBasesDiffer;

    /** Returns false if another registry has the backing. */
    synchronized boolean claim(Object registry) {
        if (claimant == null) {
            claimant = registry;
        }
        return claimant.equals(registry);
    }

    synchronized void unclaim() {
        claimant = null;
    }

    void hold() {
        if (holders++ == 0) {
            held = true;
        }
    }

    /** Returns true if that was the last holder. */
    boolean letGo() {
        if (--holders == 0) {
            held = false;
        }
        return holders == 0;
    }

    /** For any thread. */
    boolean isHeld() {
        return held;
    }

    /** Returns the bytes that are mapped, each counted once for every mapping after its first. */
    long aliasedBytes() {
        return aliasedBytes;
    }

    /** Tells whether these bytes may once have been mapped with offset 0 at another guest address than {@code base}. */
    boolean mayHaveMoved(long start, long end, long base) {
        return start < formerEnd && formerStart < end && (formerBasesDiffer || base != formerBase);
    }

    void add(long start, long end) {
        shift(start, end, 1, (from, to) -> {});
    }

    /** Removes one mapping, and tells {@code vacated} which bytes have none left. */
    void remove(long start, long end, long base, SpanSink vacated) {
        formerBasesDiffer |= formerEnd != 0 && base != formerBase;
        formerBase = base;
        formerStart = Math.min(formerStart, start);
        formerEnd = Math.max(formerEnd, end);
        shift(start, end, -1, vacated);
    }

    private void shift(long start, long end, int delta, SpanSink vacated) {
        int before = countAt(start - 1);
        int count = steps.getOrDefault(start, before);
        setStep(start, count + delta, before);
        for (long at = start; ; ) {
            Map.Entry<Long, Integer> next = steps.higherEntry(at);
            long stop = next == null ? end : Math.min(end, next.getKey());
            if (Math.max(count, count + delta) > 1) {
                aliasedBytes += delta * (stop - at);
            } else if (delta < 0) {
                vacated.accept(at, stop);
            }
            if (next == null || stop == end) {
                setStep(end, next != null && next.getKey() == end ? next.getValue() : count, count + delta);
                return;
            }
            at = stop;
            count = next.getValue();
            steps.put(at, count + delta);
        }
    }

    private void setStep(long offset, int count, int countBefore) {
        if (count == countBefore) {
            steps.remove(offset);
        } else {
            steps.put(offset, count);
        }
    }

    private int countAt(long offset) {
        Map.Entry<Long, Integer> step = steps.floorEntry(offset);
        return step == null ? 0 : step.getValue();
    }
}
