package dev.drawbridge.format;

import dev.drawbridge.Texture;

/** What the encodings of a {@link Texture} are made of. An <em>element</em> is a texel, an index or a block. */
public final class Encodings {
    private static final int BLOCK_SIDE = 4;

    private Encodings() {}

    public static boolean isCompressed(Texture.Encoding encoding) {
        return encoding == Texture.Encoding.BC1 || encoding == Texture.Encoding.BC2 || encoding == Texture.Encoding.BC3;
    }

    /** Returns 0 where there is no palette. */
    public static int paletteEntries(Texture.Encoding encoding) {
        return switch (encoding) {
            case INDEX4 -> 16;
            case INDEX8 -> 256;
            case PLAIN, BC1, BC2, BC3 -> 0;
        };
    }

    public static int elementBits(Texture texture) {
        return switch (texture.encoding()) {
            case PLAIN -> texture.format().texelBytes() * Byte.SIZE;
            case BC1 -> 64;
            case BC2, BC3 -> 128;
            case INDEX4 -> 4;
            case INDEX8 -> 8;
        };
    }

    /** Returns how many elements a side of this many texels takes. */
    public static int elements(Texture texture, int texels) {
        return isCompressed(texture.encoding()) ? (texels + BLOCK_SIDE - 1) / BLOCK_SIDE : texels;
    }
}
