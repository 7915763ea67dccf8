package dev.drawbridge.spi.device;

import dev.drawbridge.Format;
import dev.drawbridge.Texture;

/**
 * Describes an image. All can be copied and, as far as the format allows, sampled.
 *
 * @param compression {@code PLAIN}, or with {@link Feature#COMPRESSED_TEXTURES} one of the BC encodings
 * @param target whether it can be an attachment
 * @param storage whether it can be a storage image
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
        boolean storage) {
    /** Describes an image with one level and one layer. */
    public static ImageShape flat(Format format, int width, int height, boolean target, boolean storage) {
        return new ImageShape(format, Texture.Encoding.PLAIN, Texture.Kind.FLAT, width, height, 1, 1, target, storage);
    }

    public ImageShape scaled(int scale) {
        return new ImageShape(
                format, compression, kind, width * scale, height * scale, levels, layers, target, storage);
    }
}
