package dev.drawbridge.format;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Format;
import dev.drawbridge.TexelDecoder;
import dev.drawbridge.Texture;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the encodings of a {@link Texture} are made of. An <em>element</em> is a texel, an index or a block. */
public final class Encodings {
    private static final int BLOCK_SIDE = 4;

    private Encodings() {}

    public static boolean isCompressed(Texture.Encoding encoding) {
        return blockFormat(encoding) != null;
    }

    /** Returns the format that a BC encoding is decoded to, and null for any other. */
    public static @Nullable Format blockFormat(Texture.Encoding encoding) {
        return switch (encoding) {
            case BC1, BC2, BC3, BC7 -> Format.RGBA8_UNORM;
            case BC4 -> Format.R8_UNORM;
            case BC4_SIGNED -> Format.R8_SNORM;
            case BC5 -> Format.RG8_UNORM;
            case BC5_SIGNED -> Format.RG8_SNORM;
            case BC6H, BC6H_SIGNED -> Format.RGBA16_FLOAT;
            case PLAIN, INDEX4, INDEX8, INDEX16, INDEX32, CUSTOM -> null;
        };
    }

    /** Returns the last palette entry that an index can name as it is, or 0 where there is no palette. */
    public static int largestEntry(Texture.Encoding encoding) {
        return switch (encoding) {
            case INDEX4 -> 0xF;
            case INDEX8 -> 0xFF;
            case INDEX16, INDEX32 -> Limits.PALETTE_ENTRIES - 1;
            default -> 0;
        };
    }

    /** Returns the offset in the palette of the first byte that a texture can use. */
    public static int paletteStart(Texture texture) {
        return (int)
                Swaps.roundDown((long) texture.indexStart() * texture.format().texelBytes(), texture.paletteSwap());
    }

    /** Returns how many bytes it can use from there on; 0 where there is no palette. */
    public static int paletteBytes(Texture texture) {
        long entries = (texture.indexMask() | texture.indexStart())
                + (texture.levels() - 1L) * texture.levelPaletteEntries()
                + 1;
        return largestEntry(texture.encoding()) == 0
                ? 0
                : (int) Swaps.roundUp(entries * texture.format().texelBytes(), texture.paletteSwap())
                        - paletteStart(texture);
    }

    public static int elementBits(Texture texture) {
        return switch (texture.encoding()) {
            case PLAIN -> texture.format().texelBytes() * Byte.SIZE;
            case BC1, BC4, BC4_SIGNED -> 64;
            case BC2, BC3, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, BC7 -> 128;
            case INDEX4 -> 4;
            case INDEX8 -> 8;
            case INDEX16 -> 16;
            case INDEX32 -> 32;
            case CUSTOM -> Objects.requireNonNull(texture.decoder()).blockBytes() * Byte.SIZE;
        };
    }

    /** Is 1 for elements that share a byte. */
    public static int elementBytes(Texture texture) {
        return Math.max(1, elementBits(texture) / Byte.SIZE);
    }

    /** Returns how many bytes of an element have a position. The caller's decoder finds its own. */
    public static int orderedBytes(Texture texture) {
        return texture.decoder() == null ? elementBytes(texture) : 0;
    }

    /** Counts texels. */
    public static int elementWidth(Texture texture) {
        TexelDecoder decoder = texture.decoder();
        return decoder != null ? decoder.blockWidth() : isCompressed(texture.encoding()) ? BLOCK_SIDE : 1;
    }

    public static int elementHeight(Texture texture) {
        TexelDecoder decoder = texture.decoder();
        return decoder != null ? decoder.blockHeight() : elementWidth(texture);
    }

    public static boolean hasUsualByteOrder(Texture texture) {
        return texture.swap() == ByteSwap.NONE
                && IntStream.range(0, orderedBytes(texture)).allMatch(at -> texture.bytePosition(at) == at);
    }

    /** Returns how many levels halving gives, down to one texel. */
    public static int fullLevels(Texture texture) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(longestSide(texture));
    }

    public static int longestSide(Texture texture) {
        int depth = texture.kind() == Texture.Kind.VOLUME ? texture.layers() : 1;
        return Math.max(depth, Math.max(texture.width(0), texture.height(0)));
    }
}
