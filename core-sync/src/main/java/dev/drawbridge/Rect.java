package dev.drawbridge;

/** A rectangle of guest pixels, from its top left corner. */
public record Rect(int x, int y, int width, int height) {
    /** Returns all of a surface. */
    public static Rect of(Surface surface) {
        return new Rect(0, 0, surface.width(), surface.height());
    }
}
