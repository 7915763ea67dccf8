package dev.drawbridge.plan;

import dev.drawbridge.spi.Rects;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** Pixel rectangles; the second number of each part is unused. Past a limit it grows beyond what was added. */
public final class Region extends Footprint {
    /** Bounds the cost of a question. */
    public static final int MAX_RECTS = 256;

    private long hull = Rects.EMPTY;

    public void add(long rect) {
        if (rect == Rects.EMPTY || (length > 0 && Rects.contains(parts[length - 2], rect))) {
            return;
        }
        if (Rects.contains(rect, hull)) {
            length = 0;
        } else if (size() == MAX_RECTS) {
            joinPairs();
        }
        hull = Rects.hull(hull, rect);
        append(rect, 0);
    }

    /** Becomes exactly these rectangles, however many, for a region that is asked little. Nothing may be added until it is cleared. */
    public void set(LongArrayList rects, long theirHull) {
        parts = LongArrays.grow(parts, 2 * rects.size());
        length = 2 * rects.size();
        hull = theirHull;
        for (int i = 0; i < rects.size(); i++) {
            parts[2 * i] = rects.getLong(i);
        }
    }

    public boolean meets(long rect) {
        if (Rects.overlap(hull, rect)) {
            for (int at = length - 2; at >= 0; at -= 2) {
                if (Rects.overlap(parts[at], rect)) {
                    return true;
                }
            }
        }
        return false;
    }

    public int size() {
        return length / 2;
    }

    public long rect(int index) {
        return parts[index * 2];
    }

    public long hull() {
        return hull;
    }

    @Override
    public void clear() {
        super.clear();
        hull = Rects.EMPTY;
    }

    @Override
    void add(long rect, long unused) {
        add(rect);
    }

    @Override
    boolean meets(long rect, long unused) {
        return meets(rect);
    }

    /** Primitives that follow each other tend to lie together. */
    private void joinPairs() {
        for (int at = 0; at < length; at += 4) {
            parts[at / 2] = Rects.hull(parts[at], parts[at + 2]);
        }
        length /= 2;
    }
}
