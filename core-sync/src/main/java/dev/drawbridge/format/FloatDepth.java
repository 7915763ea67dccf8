package dev.drawbridge.format;

/** 24-bit depth in an image of floats. Loads, clears and shaders all give the very same float for each value, as {@code depth.glsl} does. */
public final class FloatDepth {
    public static final int MAX_VALUE = (1 << 24) - 1;

    private FloatDepth() {}

    /** Rounds a depth from 0 to 1. */
    public static float round(float depth) {
        return ofValue((int) Math.round(depth * (double) MAX_VALUE));
    }

    static float ofValue(int value) {
        return value == 0 ? 0 : Math.nextUp(value * 0x1p-24f);
    }
}
