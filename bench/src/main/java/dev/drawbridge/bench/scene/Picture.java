package dev.drawbridge.bench.scene;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.examples.psp.chip.PixelFormat;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Immutable rows of 24-bit pixels. */
public final class Picture {
    private final int width;
    private final int[] rgb;
    private final List<Surface> sources;

    /** Takes the pixels row by row as {@code 0xRRGGBB}. */
    public Picture(int width, IntStream rgb) {
        this(width, rgb, List.of());
    }

    /** Takes the pixels of a surface row by row as {@code 0xRRGGBB}. */
    public Picture(Surface source, int[] rgb) {
        this(source.width(), Arrays.stream(rgb), List.of(source));
    }

    private Picture(int width, IntStream rgb, List<Surface> sources) {
        this.width = width;
        this.rgb = rgb.toArray();
        this.sources = sources;
    }

    /** Shows a surface's packed little-endian texels. One row of words is a checksum: it gets a grey row for each byte. */
    public static Picture of(Surface surface, ByteBuffer texels) {
        int width = surface.width();
        IntStream rgb = surface.format() == Format.R32_UINT && surface.height() == 1
                ? IntStream.range(0, Integer.BYTES * width)
                        .map(i -> grey(texels.get(i % width * Integer.BYTES + i / width)))
                : IntStream.range(0, width * surface.height())
                        .map(i -> toRgb(
                                surface.format(), texels, i * surface.format().texelBytes()));
        return new Picture(width, rgb, List.of(surface));
    }

    private static int toRgb(Format format, ByteBuffer texels, int at) {
        return switch (format) {
            case RGBA8_UNORM, RGBA8_SRGB, RGBA8_UINT -> Integer.reverseBytes(texels.getInt(at)) >>> 8;
            case BGRA8_UNORM, BGRA8_SRGB -> texels.getInt(at) & 0xFF_FFFF;
            case B5G6R5_UNORM -> widen(texels.getChar(at) >> 11, texels.getChar(at) >> 6, texels.getChar(at));
            case B5G5R5A1_UNORM -> widen(texels.getChar(at) >> 10, texels.getChar(at) >> 5, texels.getChar(at));
            // As on the PlayStation.
            case R16_UINT -> widen(texels.getChar(at), texels.getChar(at) >> 5, texels.getChar(at) >> 10);
            // As on the PSP.
            case R5G6B5_UNORM -> PixelFormat.RGB565.toRgb(texels.getChar(at));
            case R5G5B5A1_UNORM -> PixelFormat.RGBA5551.toRgb(texels.getChar(at));
            case RGBA4_UNORM -> PixelFormat.RGBA4444.toRgb(texels.getChar(at));
            default -> grey(texels.get(at));
        };
    }

    /** Takes the low 5 bits of each channel, times 8. */
    private static int widen(int red, int green, int blue) {
        return (red & 31) << 19 | (green & 31) << 11 | (blue & 31) << 3;
    }

    private static int grey(byte level) {
        return Byte.toUnsignedInt(level) * 0x01_0101;
    }

    /** Puts another picture of the same width under this one. */
    public Picture above(Picture other) {
        return new Picture(
                width,
                IntStream.concat(Arrays.stream(rgb), Arrays.stream(other.rgb)),
                Stream.concat(sources.stream(), other.sources.stream()).toList());
    }

    /** Returns the surfaces that it shows, from the top down. */
    public List<Surface> sources() {
        return sources;
    }

    /** Counts the pixels that differ from those of another picture of the same size. */
    public long differingPixels(Picture other) {
        if (width != other.width || rgb.length != other.rgb.length) {
            throw new IllegalArgumentException("the pictures differ in size");
        }
        return IntStream.range(0, rgb.length)
                .filter(i -> rgb[i] != other.rgb[i])
                .count();
    }

    /** Returns a hash of the pixels, for comparing pictures that were made in different processes. */
    public int checksum() {
        return Arrays.hashCode(rgb);
    }

    public BufferedImage toImage() {
        BufferedImage image = new BufferedImage(width, rgb.length / width, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, image.getHeight(), rgb, 0, width);
        return image;
    }
}
