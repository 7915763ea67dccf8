package dev.drawbridge.bench.scene;

/** Colours as {@code 0xRRGGBB}, the same on every JVM. */
final class Colors {
    private Colors() {}

    /** Returns a bright colour that goes once round the hues as the argument goes from 0 to 1. */
    static int hue(double turns) {
        int rgb = 0;
        for (int channel = 0; channel < 3; channel++) {
            rgb = rgb << 8 | (int) (150 + 100 * StrictMath.cos(2 * Math.PI * (turns - channel / 3.0)));
        }
        return rgb;
    }

    static int mix(int from, int to, double share) {
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            rgb |= (int) ((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share) << shift;
        }
        return rgb;
    }
}
