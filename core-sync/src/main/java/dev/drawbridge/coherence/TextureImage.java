package dev.drawbridge.coherence;

import dev.drawbridge.plan.Image;
import java.util.Arrays;

/** One image of a texture, decoded with one palette, and what it lacks. */
final class TextureImage {
    final Image image;
    PaletteValues palette;

    /** For each {@linkplain Strips strip} of each part, the columns that the image does not hold in their newest form. */
    private final long[] stale;

    private int staleStrips;
    long lastUse;

    TextureImage(Image image, int strips, PaletteValues palette) {
        this.image = image;
        this.palette = palette;
        stale = new long[strips];
        staleEverywhere();
    }

    boolean isComplete() {
        return staleStrips == 0;
    }

    boolean lacks(int strip, long columns) {
        return (stale[strip] & columns) != 0;
    }

    void outdate(int strip, long columns) {
        staleStrips += stale[strip] == 0 ? 1 : 0;
        stale[strip] |= columns;
    }

    void staleEverywhere() {
        Arrays.fill(stale, Strips.ALL_COLUMNS);
        staleStrips = stale.length;
    }

    /** Takes strips that were all stale. */
    void loaded(int first, int end) {
        Arrays.fill(stale, first, end, 0);
        staleStrips -= end - first;
    }
}
