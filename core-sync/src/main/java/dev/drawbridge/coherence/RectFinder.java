package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceLayout;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Covers some of a surface's bytes with a few rectangles. */
final class RectFinder {
    /** Beyond this many, one rectangle round them all is cheaper than a copy for each. */
    private static final int MAX_RECTS = 16;

    /** Tiles give their parts in an order in which many join only later. */
    private static final int MAX_UNJOINED_RECTS = 48;

    private final LongArrayList rects = new LongArrayList();
    private final LongArrayList parts = new LongArrayList();

    /** The runs of the rectangle at hand, once it pays to list them, and the first that has not been passed. */
    private final LongArrayList runs = new LongArrayList();

    private int nextRun;

    /** Returns rectangles over the set's bytes inside a rectangle, in a list that the next call uses again. */
    LongArrayList cover(ByteSet bytes, SurfaceLayout layout, long within) {
        rects.clear();
        runs.clear();
        long hull = Rects.EMPTY;
        long end = layout.end(within);
        // Between a rectangle's first byte and its last may lie all of a large tile.
        int missesLeft = Rects.height(within);
        for (long at = bytes.nextSet(layout.start(within), end); at < end; at = next(bytes, at, end)) {
            long start = at;
            at = bytes.nextClear(start, end);
            parts.clear();
            layout.cover(start, at, within, parts);
            for (int i = 0; i < parts.size(); i++) {
                hull = Rects.hull(hull, parts.getLong(i));
                if (rects.size() <= MAX_UNJOINED_RECTS) {
                    add(parts.getLong(i));
                }
            }
            if (parts.isEmpty() && --missesLeft == 0) {
                layout.runs(within, runs);
                nextRun = 0;
            }
        }
        if (rects.size() > MAX_RECTS) {
            rects.clear();
            rects.add(hull);
        }
        return rects;
    }

    /** Returns the set's next byte, but none outside the runs if they are listed. */
    private long next(ByteSet bytes, long from, long end) {
        if (runs.isEmpty()) {
            return bytes.nextSet(from, end);
        }
        for (; nextRun < runs.size(); nextRun += 2) {
            long limit = runs.getLong(nextRun + 1);
            long at = from < limit ? bytes.nextSet(Math.max(from, runs.getLong(nextRun)), limit) : limit;
            if (at < limit) {
                return at;
            }
        }
        return end;
    }

    private void add(long part) {
        long joined = part;
        for (int i = rects.size() - 1; i >= 0; i--) {
            if (shareASide(rects.getLong(i), joined)) {
                joined = Rects.hull(rects.removeLong(i), joined);
                i = rects.size();
            }
        }
        rects.add(joined);
    }

    private static boolean shareASide(long a, long b) {
        return (Rects.left(a) == Rects.left(b) && Rects.right(a) == Rects.right(b))
                ? Rects.bottom(a) == Rects.top(b) || Rects.bottom(b) == Rects.top(a)
                : Rects.top(a) == Rects.top(b)
                        && Rects.bottom(a) == Rects.bottom(b)
                        && (Rects.right(a) == Rects.left(b) || Rects.right(b) == Rects.left(a));
    }
}
