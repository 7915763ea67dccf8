package dev.drawbridge.spi;

/** Maps {@linkplain Rects rectangles} between the pixels of a surface and the texels of its {@link dev.drawbridge.Surface#larger} one. */
public final class SampleGrid {
    private SampleGrid() {}

    public static long texels(long pixels, int samples) {
        if (samples == 1) {
            return pixels;
        }
        long rows = samples / 2;
        return Rects.ofEdges(
                2L * Rects.left(pixels),
                rows * Rects.top(pixels),
                2L * Rects.right(pixels),
                rows * Rects.bottom(pixels));
    }

    /** Returns the pixels that have a sample among some texels. There are 2 or 4 samples. */
    public static long pixels(long texels, int samples) {
        int rows = samples / 2;
        return Rects.ofEdges(
                Rects.left(texels) / 2,
                Rects.top(texels) / rows,
                (Rects.right(texels) + 1) / 2,
                (Rects.bottom(texels) + rows - 1) / rows);
    }
}
