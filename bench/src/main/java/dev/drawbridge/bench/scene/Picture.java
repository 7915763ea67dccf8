package dev.drawbridge.bench.scene;

import java.awt.image.BufferedImage;
import java.util.stream.IntStream;

/** Immutable rows of 24-bit pixels. */
public final class Picture {
    private final int width;
    private final int[] rgb;

    /** Takes the pixels row by row as {@code 0xRRGGBB}. */
    public Picture(int width, IntStream rgb) {
        this.width = width;
        this.rgb = rgb.toArray();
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

    public BufferedImage toImage() {
        BufferedImage image = new BufferedImage(width, rgb.length / width, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, image.getHeight(), rgb, 0, width);
        return image;
    }
}
