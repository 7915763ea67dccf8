package dev.drawbridge.spi.device;

import dev.drawbridge.Format;
import dev.drawbridge.Texture;

/**
 * Describes an image. All with one sample can be copied; all can be cleared and, as far as the format allows, sampled.
 *
 * @param compression {@code PLAIN}, or with {@link Feature#COMPRESSED_TEXTURES} one of the BC encodings
 * @param layers for a volume, its depth
 * @param target whether it can be an attachment
 * @param storage whether it can be a storage image
 * @param samples 1, 2 or 4. Only 4 are on every device, so an image with 2 has 4, of which draws touch the first and the last. With more than
 *     one, 24-bit depth is held in floats, since a shader cannot read it exactly otherwise
 */
public record ImageShape(
        Format format,
        Texture.Encoding compression,
        Texture.Kind kind,
        int width,
        int height,
        int levels,
        int layers,
        boolean target,
        boolean storage,
        int samples) {

    /** Describes an image with one sample. */
    public ImageShape(
            Format format,
            Texture.Encoding compression,
            Texture.Kind kind,
            int width,
            int height,
            int levels,
            int layers,
            boolean target,
            boolean storage) {
        this(format, compression, kind, width, height, levels, layers, target, storage, 1);
    }

    /** Describes an image with one level and one layer. */
    public static ImageShape flat(Format format, int width, int height, boolean target, boolean storage) {
        return new ImageShape(format, Texture.Encoding.PLAIN, Texture.Kind.FLAT, width, height, 1, 1, target, storage);
    }

    public ImageShape scaled(int scale) {
        return new ImageShape(
                format, compression, kind, width * scale, height * scale, levels, layers, target, storage, samples);
    }

    public ImageShape withSamples(int count) {
        return new ImageShape(format, compression, kind, width, height, levels, layers, target, storage, count);
    }
}
