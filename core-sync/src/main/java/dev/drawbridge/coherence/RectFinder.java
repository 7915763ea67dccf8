package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceLayout;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Covers some of a surface's bytes with a few rectangles. */
final class RectFinder {
    /** Beyond this many, one rectangle round them all is cheaper than a copy for each. */
    private static final int MAX_RECTS = 16;

    private final LongArrayList rects = new LongArrayList();
    private final LongArrayList parts = new LongArrayList();

    /** Returns rectangles over the set's bytes inside a rectangle, in a list that the next call uses again. */
    LongArrayList cover(ByteSet bytes, SurfaceLayout layout, long within) {
        rects.clear();
        long hull = Rects.EMPTY;
        boolean tooMany = false;
        long end = layout.end(within);
        for (long at = bytes.nextSet(layout.start(within), end); at < end; at = bytes.nextSet(at, end)) {
            long start = at;
            at = bytes.nextClear(start, end);
            parts.clear();
            layout.cover(start, at, within, parts);
            for (int i = 0; i < parts.size(); i++) {
                hull = Rects.hull(hull, parts.getLong(i));
                tooMany = tooMany || !add(parts.getLong(i));
            }
        }
        if (tooMany) {
            rects.clear();
            rects.add(hull);
        }
        return rects;
    }

    private boolean add(long run) {
        for (int i = rects.size() - 1; i >= 0; i--) {
            long rect = rects.getLong(i);
            boolean below = Rects.bottom(rect) == Rects.top(run)
                    && Rects.left(rect) == Rects.left(run)
                    && Rects.right(rect) == Rects.right(run);
            boolean beside = Rects.top(rect) == Rects.top(run)
                    && Rects.bottom(rect) == Rects.bottom(run)
                    && Rects.right(rect) == Rects.left(run);
            if (below || beside) {
                rects.set(i, Rects.hull(rect, run));
                return true;
            }
        }
        rects.add(run);
        return rects.size() <= MAX_RECTS;
    }
}
