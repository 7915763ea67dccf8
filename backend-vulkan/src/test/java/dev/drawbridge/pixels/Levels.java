package dev.drawbridge.pixels;

import dev.drawbridge.Format;
import dev.drawbridge.Texture;
import java.util.stream.IntStream;

/** How the levels of a texture lie in guest memory, and the texels that they hold. */
record Levels(Texture.Encoding encoding, Format format, Order order, int width, int height, long paletteAddress) {
    /** Where in an index of 16 or 32 bits the 8 that count start. */
    private static final int WIDE_SHIFT = 5;

    static Levels plain(Format format, int width, int height) {
        return new Levels(Texture.Encoding.PLAIN, format, Order.LINEAR, width, height, 0);
    }

    Texture at(long address) {
        Texture texture =
                switch (encoding) {
                    case CUSTOM -> throw new IllegalArgumentException("TexelDecoderTest has these");
                    case PLAIN -> Texture.of(address, format, width, height);
                    case BC1, BC2, BC3, BC4, BC4_SIGNED, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, BC7 ->
                        Texture.compressed(address, encoding, width, height);
                    case INDEX4, INDEX8 -> Texture.indexed(address, encoding, width, height, paletteAddress, format);
                    case INDEX16, INDEX32 ->
                        Texture.indexed(address, encoding, width, height, paletteAddress, format)
                                .withIndexBits(WIDE_SHIFT, 0xFF, 0);
                };
        return texture.withTiling(order.tiling());
    }

    boolean hasBlocks() {
        return encoding.name().startsWith("BC");
    }

    int rowBytes(int level) {
        return (order.elementsInARow(elements(width, level), elements(height, level)) * elementBits() + 7) / 8;
    }

    int rows(int level) {
        return order.row(elements(height, level) - 1) + 1;
    }

    /** Returns where a level starts if there are no gaps. */
    int offset(int level) {
        return IntStream.range(0, level)
                .map(before -> rows(before) * rowBytes(before))
                .sum();
    }

    /** Returns what a level holds now, in a texture with no gaps that starts at an address. */
    Pixels texels(Console console, long address, int level) {
        return texels(console, address + offset(level), rowBytes(level), level);
    }

    Pixels texels(Console console, long levelAddress, int pitchBytes, int level) {
        byte[] bytes = console.read(levelAddress, (long) rows(level) * pitchBytes);
        Packing packing = Packing.of(format);
        byte[] palette = paletteAddress == 0 ? null : console.read(paletteAddress, 256L * packing.bytes());
        int side = hasBlocks() ? 4 : 1;
        return (x, y) -> {
            int bit = 8 * order.row(y / side) * pitchBytes
                    + elementBits()
                            * order.placeInRow(x / side, y / side, elements(width, level), elements(height, level));
            return switch (encoding) {
                case CUSTOM -> throw new IllegalArgumentException("TexelDecoderTest has these");
                case PLAIN -> packing.decode(bytes, bit / 8);
                case BC1, BC2, BC3, BC4, BC4_SIGNED, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, BC7 ->
                    Blocks.texel(encoding, bytes, bit / 8, y % 4 * 4 + x % 4);
                case INDEX4, INDEX8 ->
                    packing.decode(palette, Blocks.bits(bytes, 0, bit, elementBits()) * packing.bytes());
                case INDEX16, INDEX32 ->
                    packing.decode(palette, Blocks.bits(bytes, 0, bit + WIDE_SHIFT, 8) * packing.bytes());
            };
        };
    }

    private int elements(int side, int level) {
        int texels = Math.max(1, side >> level);
        return hasBlocks() ? (texels + 3) / 4 : texels;
    }

    private int elementBits() {
        return switch (encoding) {
            case CUSTOM -> throw new IllegalArgumentException("TexelDecoderTest has these");
            case PLAIN -> 8 * Packing.of(format).bytes();
            case BC1, BC4, BC4_SIGNED -> 64;
            case BC2, BC3, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, BC7 -> 128;
            case INDEX4 -> 4;
            case INDEX8 -> 8;
            case INDEX16 -> 16;
            case INDEX32 -> 32;
        };
    }
}
