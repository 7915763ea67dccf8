package dev.drawbridge.plan;

/** What a draw needs beyond its state, where the device's depth or the render scale would change how it is rasterised. */
public enum Raster {
    PLAIN,
    /** The shader adds the constant depth bias, since a device's steps shrink with a float's. */
    BIASED,
    /** The shader multiplies their size by the render scale. */
    SCALED_POINTS,
    /** The device has no wide lines. They move by half a host pixel, onto the samples that guest memory gets. */
    THIN_LINES
}
