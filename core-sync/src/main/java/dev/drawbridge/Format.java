package dev.drawbridge;

/**
 * How a texel lies in guest memory. Channels are named from the lowest bits of the lowest byte upwards, so
 * {@link #R5G6B5_UNORM} has red in bits 0 to 4: the reverse of Vulkan's packed format of that name.
 */
public enum Format {
    R8_UNORM(1),
    R8_SNORM(1),
    R8_UINT(1),
    R8_SINT(1),
    RG8_UNORM(2),
    RG8_SNORM(2),
    RG8_UINT(2),
    RG8_SINT(2),
    RGBA8_UNORM(4),
    RGBA8_SNORM(4),
    RGBA8_UINT(4),
    RGBA8_SINT(4),
    BGRA8_UNORM(4),
    R5G6B5_UNORM(2),
    B5G6R5_UNORM(2),
    R5G5B5A1_UNORM(2),
    B5G5R5A1_UNORM(2),
    RGBA4_UNORM(2),
    BGRA4_UNORM(2),
    RGB10A2_UNORM(4),
    RG11B10_FLOAT(4),
    R16_UNORM(2),
    R16_UINT(2),
    R16_SINT(2),
    R16_FLOAT(2),
    RG16_UNORM(4),
    RG16_UINT(4),
    RG16_SINT(4),
    RG16_FLOAT(4),
    RGBA16_UNORM(8),
    RGBA16_UINT(8),
    RGBA16_SINT(8),
    RGBA16_FLOAT(8),
    R32_UINT(4),
    R32_SINT(4),
    R32_FLOAT(4),
    RG32_UINT(8),
    RG32_SINT(8),
    RG32_FLOAT(8),
    RGBA32_UINT(16),
    RGBA32_SINT(16),
    RGBA32_FLOAT(16),
    D16_UNORM(2, 16),
    D32_FLOAT(4, 32),
    /** Depth in bits 0 to 23, stencil above it. */
    D24_S8(4, 24),
    /** Stencil in bits 0 to 7, depth above it. */
    S8_D24(4, 24),
    /** Colours are stored on the sRGB curve, and alpha is not. Shaders, blending, filtering and clears work on linear values. */
    RGBA8_SRGB(4),
    BGRA8_SRGB(4),
    R16_SNORM(2),
    RG16_SNORM(4),
    RGBA16_SNORM(8),
    /** A float of depth, a byte of stencil, and three bytes that are unspecified once the surface has been a target. */
    D32_FLOAT_S8(8, 32);

    private final int texelBytes;
    private final int depthBits;

    Format(int texelBytes) {
        this(texelBytes, 0);
    }

    /** What depth leaves of a texel holds stencil. */
    Format(int texelBytes, int depthBits) {
        this.texelBytes = texelBytes;
        this.depthBits = depthBits;
    }

    public int texelBytes() {
        return texelBytes;
    }

    public boolean hasDepth() {
        return depthBits != 0;
    }

    public boolean hasStencil() {
        return hasDepth() && depthBits < texelBytes * Byte.SIZE;
    }
}
