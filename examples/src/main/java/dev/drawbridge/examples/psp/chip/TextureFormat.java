package dev.drawbridge.examples.psp.chip;

/** How texels are stored, in the order of the codes. */
public enum TextureFormat {
    RGB565(16),
    RGBA5551(16),
    RGBA4444(16),
    RGBA8888(32),
    INDEX4(4),
    INDEX8(8),
    INDEX16(16),
    INDEX32(32),
    DXT1(4),
    DXT3(8),
    DXT5(8);

    private static final TextureFormat[] BY_CODE = values();

    public final int texelBits;

    TextureFormat(int texelBits) {
        this.texelBits = texelBits;
    }

    /** The codes that mean nothing are taken as the last that does. */
    public static TextureFormat of(int code) {
        return BY_CODE[Math.min(code, BY_CODE.length - 1)];
    }

    public boolean isPlain() {
        return compareTo(INDEX4) < 0;
    }

    public boolean isIndexed() {
        return !isPlain() && !isCompressed();
    }

    public boolean isCompressed() {
        return compareTo(DXT1) >= 0;
    }
}
