package dev.drawbridge.examples.psp.chip;

import dev.drawbridge.Format;

/** The formats of frame buffers, palettes and plain textures, in the order of their codes. Red is lowest. */
public enum PixelFormat {
    RGB565(Format.R5G6B5_UNORM, 5, 6, 5, 0),
    RGBA5551(Format.R5G5B5A1_UNORM, 5, 5, 5, 1),
    RGBA4444(Format.RGBA4_UNORM, 4, 4, 4, 4),
    RGBA8888(Format.RGBA8_UNORM, 8, 8, 8, 8);

    public static final int ALPHA = 3;

    private static final PixelFormat[] BY_CODE = values();

    public final Format format;
    public final int bytes;
    private final int bitsOfChannels;

    PixelFormat(Format format, int red, int green, int blue, int alpha) {
        this.format = format;
        this.bytes = format.texelBytes();
        this.bitsOfChannels = red | green << 8 | blue << 16 | alpha << 24;
    }

    public static PixelFormat of(int code) {
        return BY_CODE[code & 3];
    }

    /** NVIDIA and Apple GPUs cannot draw to 4-bit channels, so the shader packs those. */
    public Format targetFormat() {
        return this == RGBA4444 ? Format.R16_UINT : format;
    }

    public int bits(int channel) {
        return bitsOfChannels >> (8 * channel) & 0xFF;
    }

    /** Returns a pixel as the screen shows it, as 0xRRGGBB: each channel's bits are repeated to fill 8. */
    public int toRgb(int pixel) {
        int rgb = 0;
        for (int channel = 0, shift = 0; channel < ALPHA; shift += bits(channel), channel++) {
            int top = pixel >> shift << (8 - bits(channel)) & 0xFF;
            rgb = rgb << 8 | top | top >> bits(channel);
        }
        return rgb;
    }

    /** Returns the bits of an 8-bit channel that this format stores. */
    public int storedBits(int channel) {
        return 0xFF00 >> bits(channel) & 0xFF;
    }
}
