package dev.drawbridge;

/** Something that not every device has; see {@link DeviceInfo#supports(DeviceFeature)}. A command that needs it there is refused. */
public enum DeviceFeature {
    /** {@link Sampler#withCompare}. */
    DEPTH_COMPARISON,
    /** {@link Sampler#withBorder} with a colour other than transparent black, opaque black or opaque white. */
    ANY_BORDER_COLOR,
    /** {@link Sampler.Wrap#MIRROR_ONCE}. */
    MIRROR_ONCE,
    /** {@link Sampler#withLodBias}. A bias in the shader needs nothing. */
    LOD_BIAS,
    /** {@link Sampler#withAnisotropy} has an effect. It is never refused. */
    ANISOTROPY,
    /** {@link Sampler#withSwizzle}. */
    SWIZZLE,
    /** Depth is clamped where it would be clipped. */
    DEPTH_CLAMP,
    /** Blending with a second colour. */
    SECOND_COLOR,
    /** {@link Recorder#occlusionQuery}. */
    OCCLUSION_QUERIES,
    /** A {@link Recorder#lineWidth} other than 1. */
    WIDE_LINES,
    /** {@link PolygonMode#LINE}. */
    POLYGON_LINES,
    /** {@link PolygonMode#POINT}. */
    POLYGON_POINTS,
    /** Indirect draws and {@link Recorder#drawOnlyIf}. */
    INDIRECT_DRAWS
}
