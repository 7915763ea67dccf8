package dev.drawbridge.format;

import dev.drawbridge.Format;

/** The channels of the colour formats that hold integers or normalised integers. */
public final class Channels {
    private static final int GREEN = 1;
    private static final int ALPHA = 3;

    private Channels() {}

    /** Says whether a texel is whole numbers, or fractions from 0 to 1, so that its bits have a meaning of their own. */
    public static boolean areBits(Format format) {
        return Scalar.of(format) != Scalar.FLOAT
                || (!format.hasDepth() && format.name().endsWith("_UNORM"));
    }

    /** Returns the width of red, green, blue or alpha. One that the format lacks counts as wide as red. */
    public static int bits(Format format, int channel) {
        return switch (format) {
            case R5G6B5_UNORM, B5G6R5_UNORM -> channel == GREEN ? 6 : 5;
            case R5G5B5A1_UNORM, B5G5R5A1_UNORM -> channel == ALPHA ? 1 : 5;
            case RGBA4_UNORM, BGRA4_UNORM -> 4;
            case RGB10A2_UNORM -> channel == ALPHA ? 2 : 10;
            case R16_UNORM,
                    R16_UINT,
                    R16_SINT,
                    RG16_UNORM,
                    RG16_UINT,
                    RG16_SINT,
                    RGBA16_UNORM,
                    RGBA16_UINT,
                    RGBA16_SINT -> 16;
            case R32_UINT, R32_SINT, RG32_UINT, RG32_SINT, RGBA32_UINT, RGBA32_SINT -> 32;
            default -> 8;
        };
    }

    /** Returns a value as a clear stores it. GPUs disagree on integers that do not fit a channel, so they are clamped. */
    public static int word(Format format, double value) {
        long values = 1L << bits(format, 0);
        return switch (Scalar.of(format)) {
            case FLOAT -> Float.floatToRawIntBits((float) value);
            case UINT -> (int) Math.max(0, Math.min(values - 1, (long) value));
            case SINT -> (int) Math.max(-values / 2, Math.min(values / 2 - 1, (long) value));
        };
    }
}
