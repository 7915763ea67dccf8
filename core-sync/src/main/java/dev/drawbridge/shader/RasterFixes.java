package dev.drawbridge.shader;

/**
 * What a variant does so that the device rasterises as the guest would.
 *
 * @param depthBits 16 or 24 if it rounds its depth to {@link dev.drawbridge.format.WideDepth} or {@link
 *     dev.drawbridge.format.FloatDepth}; else 0
 * @param biasesDepth whether it adds the constant depth bias itself, before it rounds
 * @param scalesPoints whether it multiplies the size of points by the render scale
 */
record RasterFixes(int depthBits, boolean biasesDepth, boolean scalesPoints) {
    static final RasterFixes NONE = new RasterFixes(0, false, false);

    RasterFixes rounding(int bits) {
        return new RasterFixes(bits, biasesDepth, scalesPoints);
    }

    RasterFixes biasing() {
        return new RasterFixes(depthBits, true, scalesPoints);
    }

    RasterFixes scalingPoints() {
        return new RasterFixes(depthBits, biasesDepth, true);
    }
}
