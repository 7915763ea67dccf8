package dev.drawbridge.spi;

import dev.drawbridge.format.Limits;

/**
 * Half-open pixel rectangles packed in a {@code long}, so that they need no allocation.
 *
 * <pre>
 *  63      48 47      32 31      16 15       0
 * |  bottom  |  right   |   top    |   left   |
 * </pre>
 *
 * Edges are clamped to 0..{@link Limits#SURFACE_SIDE}, and every empty rectangle is {@link #EMPTY}.
 */
public final class Rects {
    public static final long EMPTY = 0;
    public static final long ALL = ofSize(0, 0, Limits.SURFACE_SIDE, Limits.SURFACE_SIDE);

    private Rects() {}

    public static long ofSize(int x, int y, int width, int height) {
        return ofEdges(x, y, (long) x + width, (long) y + height);
    }

    public static long ofEdges(long left, long top, long right, long bottom) {
        return pack(clamp(left), clamp(top), clamp(right), clamp(bottom));
    }

    public static int left(long rect) {
        return (int) rect & 0xFFFF;
    }

    public static int top(long rect) {
        return (int) rect >>> 16;
    }

    public static int right(long rect) {
        return (int) (rect >>> 32) & 0xFFFF;
    }

    public static int bottom(long rect) {
        return (int) (rect >>> 48);
    }

    public static int width(long rect) {
        return right(rect) - left(rect);
    }

    public static int height(long rect) {
        return bottom(rect) - top(rect);
    }

    public static boolean overlap(long a, long b) {
        return left(a) < right(b) && left(b) < right(a) && top(a) < bottom(b) && top(b) < bottom(a);
    }

    public static boolean contains(long outer, long inner) {
        return outer == inner
                || inner == EMPTY
                || (left(outer) <= left(inner)
                        && top(outer) <= top(inner)
                        && right(inner) <= right(outer)
                        && bottom(inner) <= bottom(outer));
    }

    public static long intersection(long a, long b) {
        return pack(
                Math.max(left(a), left(b)),
                Math.max(top(a), top(b)),
                Math.min(right(a), right(b)),
                Math.min(bottom(a), bottom(b)));
    }

    /** Returns the smallest rectangle that contains both. */
    public static long hull(long a, long b) {
        if (a == EMPTY || b == EMPTY) {
            return a | b;
        }
        return pack(
                Math.min(left(a), left(b)),
                Math.min(top(a), top(b)),
                Math.max(right(a), right(b)),
                Math.max(bottom(a), bottom(b)));
    }

    /** Writes the intersections of some rectangles with one more to another array, and returns their hull. */
    public static long clip(long[] rects, int count, long limit, long[] clipped) {
        int left = Limits.SURFACE_SIDE;
        int top = Limits.SURFACE_SIDE;
        int right = 0;
        int bottom = 0;
        for (int i = 0; i < count; i++) {
            long rect = contains(limit, rects[i]) ? rects[i] : intersection(limit, rects[i]);
            clipped[i] = rect;
            if (rect != EMPTY) {
                left = Math.min(left, left(rect));
                top = Math.min(top, top(rect));
                right = Math.max(right, right(rect));
                bottom = Math.max(bottom, bottom(rect));
            }
        }
        return pack(left, top, right, bottom);
    }

    private static long pack(long left, long top, long right, long bottom) {
        return left < right && top < bottom ? left | top << 16 | right << 32 | bottom << 48 : EMPTY;
    }

    private static long clamp(long edge) {
        return Math.max(0, Math.min(Limits.SURFACE_SIDE, edge));
    }
}
