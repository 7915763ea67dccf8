package dev.drawbridge.oracle;

import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;

/** A half-open rectangle of pixels. */
record Box(int left, int top, int right, int bottom) {
    static final Box EVERYTHING = new Box(0, 0, 4096, 4096);
    static final Box NOTHING = new Box(0, 0, 0, 0);

    static Box of(TextureSource source) {
        if (source instanceof Texture texture) {
            return new Box(0, 0, texture.width(0), texture.height(0));
        }
        Surface surface = (Surface) source;
        return new Box(0, 0, surface.width(), surface.height());
    }

    static Box pixel(int x, int y) {
        return new Box(x, y, x + 1, y + 1);
    }

    int width() {
        return right - left;
    }

    int height() {
        return bottom - top;
    }

    boolean isEmpty() {
        return right <= left || bottom <= top;
    }

    boolean contains(int x, int y) {
        return left <= x && x < right && top <= y && y < bottom;
    }

    Box intersect(Box other) {
        return new Box(
                Math.max(left, other.left),
                Math.max(top, other.top),
                Math.min(right, other.right),
                Math.min(bottom, other.bottom));
    }

    Box union(Box other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return new Box(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }

    @Override
    public String toString() {
        return equals(EVERYTHING) ? "everything" : "%dx%d at (%d, %d)".formatted(width(), height(), left, top);
    }
}
