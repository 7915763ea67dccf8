package dev.drawbridge.plan;

import dev.drawbridge.memory.internal.ByteSet;

/** Byte ranges. Most are added and never asked about, so adding only logs them, and a question builds the index. */
final class ByteRuns extends Footprint {
    private final ByteSet index = new ByteSet();
    private int indexedLength;
    private long lowest = Long.MAX_VALUE;
    private long highest;

    @Override
    void add(long start, long end) {
        lowest = Math.min(lowest, start);
        highest = Math.max(highest, end);
        int last = length - 2;
        if (last < 0 || start < parts[last] || start > parts[last + 1]) {
            append(start, end);
        } else if (end > parts[last + 1]) {
            parts[last + 1] = end;
            indexedLength = Math.min(indexedLength, last);
        }
    }

    @Override
    void takeAll(Footprint other) {
        if (!isEmpty()) {
            super.takeAll(other);
            return;
        }
        // A long pass has a run for each draw, so the logs change hands instead of being copied.
        ByteRuns runs = (ByteRuns) other;
        long[] spare = parts;
        parts = runs.parts;
        length = runs.length;
        lowest = runs.lowest;
        highest = runs.highest;
        runs.parts = spare;
        runs.clear();
    }

    @Override
    boolean meets(long start, long end) {
        if (start >= highest || end <= lowest) {
            return false;
        }
        // The last run may still grow, and indexing it each time would cost its whole length.
        int last = length - 2;
        if (start < parts[last + 1] && parts[last] < end) {
            return true;
        }
        for (; indexedLength < last; indexedLength += 2) {
            index.add(parts[indexedLength], parts[indexedLength + 1]);
        }
        return index.intersects(start, end);
    }

    @Override
    void clear() {
        super.clear();
        index.clear();
        indexedLength = 0;
        lowest = Long.MAX_VALUE;
        highest = 0;
    }
}
