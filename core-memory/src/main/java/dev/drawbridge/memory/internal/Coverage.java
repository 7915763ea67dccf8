package dev.drawbridge.memory.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one backing is mapped. Guarded by the lock of the registry that has claimed it.
 *
 * <p>A mapping's <em>base</em> is the guest address that it implies for offset 0. While all mappings have one base, as
 * for a flat guest space or a backing mapped once, they cannot alias, and nothing needs to be counted.
 */
final class Coverage {
    /** Null while all mappings have {@link #sharedBase}. */
    private @Nullable MappingCounts counts;

    /** Kept for as long as {@link #counts} is. */
    private @Nullable RangesByOffset ranges;

    // That base, and the hull of the offsets mapped with it.
    private long sharedBase;
    private long sharedStart;
    private long sharedEnd;

    private @Nullable Object claimant;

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
            counts = null;
            ranges = null;
            sharedEnd = 0;
        }
        return holders == 0;
    }

    /** For any thread. */
    boolean isHeld() {
        return held;
    }

    /** Returns the bytes that are mapped, each counted once for every mapping after its first. */
    long aliasedBytes() {
        return counts == null ? 0 : counts.aliasedBytes();
    }

    /** Tells whether these bytes may once have been mapped with offset 0 at another guest address than {@code base}. */
    boolean mayHaveMoved(long start, long end, long base) {
        return start < formerEnd && formerStart < end && (formerBasesDiffer || base != formerBase);
    }

    /** Adds a range that {@code others} does not hold yet. */
    void add(Range range, SpanTree<Range> others) {
        long start = range.backingOffset();
        long end = start + range.bytes();
        long base = range.address() - start;
        if (counts == null && (sharedEnd == 0 || base == sharedBase)) {
            sharedBase = base;
            sharedStart = sharedEnd == 0 ? start : Math.min(sharedStart, start);
            sharedEnd = Math.max(sharedEnd, end);
            return;
        }
        if (counts == null) {
            counts = countShared(range.backing(), others);
        }
        counts.add(start, end);
        enter(range);
    }

    /** A range has joined the lease. */
    void enter(Range range) {
        if (ranges != null) {
            ranges.add(range);
        }
    }

    void leave(Range range) {
        if (ranges != null) {
            ranges.remove(range);
        }
    }

    /** Returns the ranges that show some bytes; none if no byte is mapped twice. */
    List<Range> aliasesOf(long start, long end) {
        return ranges == null || aliasedBytes() == 0 ? List.of() : ranges.showing(start, end);
    }

    /** Removes one mapping, and tells {@code vacated} which bytes have none left. */
    void remove(long start, long end, long base, SpanSink vacated) {
        formerBasesDiffer |= formerEnd != 0 && base != formerBase;
        formerBase = base;
        formerStart = Math.min(formerStart, start);
        formerEnd = Math.max(formerEnd, end);
        if (counts == null) {
            vacated.accept(start, end);
        } else {
            counts.remove(start, end, vacated);
        }
    }

    /** Runs once, when a second base appears. */
    private MappingCounts countShared(HostMemory backing, SpanTree<Range> others) {
        MappingCounts found = new MappingCounts();
        ranges = new RangesByOffset();
        long from = sharedBase + sharedStart;
        long to = sharedBase + sharedEnd;
        // No mapping wraps, but two with one base may lie at either end of the address space.
        boolean wraps = Addresses.below(to, from);
        others.forEachIn(wraps ? 0 : from, wraps ? Addresses.TOP : to, range -> {
            if (range.backing().equals(backing)) {
                found.add(range.backingOffset(), range.offsetOf(range.end()));
                enter(range);
            }
        });
        return found;
    }
}
