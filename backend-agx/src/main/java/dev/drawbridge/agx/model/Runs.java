package dev.drawbridge.agx.model;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.LongPredicate;

/** A value for every position, kept as runs of equal values. */
final class Runs {

    @FunctionalInterface
    interface Visitor {
        void visit(long start, long end, long value);
    }

    /** Each run lasts until the next starts; the last never ends. */
    private long[] starts = new long[4];

    private long[] values = new long[4];
    private int size = 1;

    Runs(long everywhere) {
        starts[0] = Long.MIN_VALUE;
        values[0] = everywhere;
    }

    void set(long start, long end, long value) {
        if (start >= end) {
            return;
        }
        int first = runAt(start);
        int last = runAt(end);
        long after = values[last];
        int kept = starts[first] == start ? first : first + 1;
        boolean joinsBefore = kept > 0 && values[kept - 1] == value;
        int tail = kept + (joinsBefore ? 0 : 1) + (after == value ? 0 : 1);
        int tailSize = size - last - 1;
        starts = LongArrays.grow(starts, tail + tailSize);
        values = LongArrays.grow(values, tail + tailSize);
        System.arraycopy(starts, last + 1, starts, tail, tailSize);
        System.arraycopy(values, last + 1, values, tail, tailSize);
        size = tail + tailSize;
        if (!joinsBefore) {
            starts[kept] = start;
            values[kept] = value;
        }
        if (after != value) {
            starts[tail - 1] = end;
            values[tail - 1] = after;
        }
    }

    /** Visits the runs of a range in order. The visitor may change what it has been shown. */
    void forEach(long start, long end, Visitor visitor) {
        for (long at = start; at < end; ) {
            int run = runAt(at);
            long runEnd = run + 1 < size ? Math.min(end, starts[run + 1]) : end;
            visitor.visit(at, runEnd, values[run]);
            at = runEnd;
        }
    }

    void copyTo(Runs other, long start, long end) {
        forEach(start, end, other::set);
    }

    boolean anyMatch(long start, long end, LongPredicate test) {
        for (int run = runAt(start); run < size && starts[run] < end; run++) {
            if (test.test(values[run])) {
                return true;
            }
        }
        return false;
    }

    /** Returns the first position in a range where the two differ, or the range's end. */
    long mismatch(Runs other, long start, long end) {
        int mine = runAt(start);
        int theirs = other.runAt(start);
        long at = start;
        while (at < end && values[mine] == other.values[theirs]) {
            long myEnd = endOf(mine);
            long theirEnd = other.endOf(theirs);
            at = Math.min(myEnd, theirEnd);
            mine += at == myEnd ? 1 : 0;
            theirs += at == theirEnd ? 1 : 0;
        }
        return Math.min(at, end);
    }

    private long endOf(int run) {
        return run + 1 < size ? starts[run + 1] : Long.MAX_VALUE;
    }

    private int runAt(long position) {
        int found = Arrays.binarySearch(starts, 0, size, position);
        return found >= 0 ? found : -found - 2;
    }
}
