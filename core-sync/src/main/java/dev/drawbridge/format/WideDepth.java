package dev.drawbridge.format;

import dev.drawbridge.Format;

/**
 * 16-bit depth in an image that has a stencil. Few devices have such a format, so it takes one of 24 bits, and uses only the
 * values whose low byte repeats their high byte. Loads, clears and shaders all give the very same float for each.
 */
public final class WideDepth {
    public static final Format FORMAT = Format.D24_S8;

    /** One step of 16-bit depth, in steps of the image. */
    public static final int STEP = 1 << 8;

    private WideDepth() {}

    /** Rounds a depth from 0 to 1, as {@code db_depth16} in {@code depth.glsl} does. */
    public static float of(float depth) {
        int narrow = (int) Math.rint(depth * 65_535f);
        return FloatDepth.ofValue(narrow << 8 | narrow >> 8);
    }
}
