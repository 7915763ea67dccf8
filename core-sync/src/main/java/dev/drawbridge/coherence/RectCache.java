package dev.drawbridge.coherence;

import dev.drawbridge.plan.Region;
import dev.drawbridge.spi.Rects;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** A few rectangles of which something is known to hold. Forgetting one is always safe. */
final class RectCache {
    private static final int CAPACITY = 32;

    private long[] rects = new long[1];
    private int size;

    boolean contains(long rect) {
        for (int i = size - 1; i >= 0; i--) {
            if (Rects.contains(rects[i], rect)) {
                return true;
            }
        }
        return false;
    }

    void add(long rect) {
        if (size == CAPACITY) {
            System.arraycopy(rects, 1, rects, 0, --size);
        }
        rects = LongArrays.grow(rects, size + 1);
        rects[size++] = rect;
    }

    void removeOverlapping(long rect) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (!Rects.overlap(rects[i], rect)) {
                rects[kept++] = rects[i];
            }
        }
        size = kept;
    }

    void removeOverlapping(Region pixels) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (!pixels.meets(rects[i])) {
                rects[kept++] = rects[i];
            }
        }
        size = kept;
    }
}
