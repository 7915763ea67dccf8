package dev.drawbridge.pixels;

import dev.drawbridge.Format;
import dev.drawbridge.Texture;

/** BC1 to BC5, and one mode each of BC6H and BC7, from the Khronos Data Format specification. */
final class Blocks {
    private static final Packing END = Packing.of(Format.B5G6R5_UNORM);
    private static final int[] WEIGHTS = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};

    private Blocks() {}

    /** Decodes one of the sixteen texels, counted by rows, of the block at an index. */
    static double[] texel(Texture.Encoding encoding, byte[] bytes, int at, int texel) {
        boolean signed = encoding.name().endsWith("SIGNED");
        return switch (encoding) {
            case BC4, BC4_SIGNED -> Pixels.of(channel(bytes, at, texel, signed), 0, 0, 1);
            case BC5, BC5_SIGNED ->
                Pixels.of(channel(bytes, at, texel, signed), channel(bytes, at + 8, texel, signed), 0, 1);
            case BC6H, BC6H_SIGNED -> plainBc6h(bytes, at, texel, signed);
            case BC7 -> plainBc7(bytes, at, texel);
            default -> dxt(encoding, bytes, at, texel);
        };
    }

    /** Knows only the mode whose first five bits are 3: two endpoints of 10 bits. */
    private static double[] plainBc6h(byte[] bytes, int at, int texel, boolean signed) {
        Field half = new Field(0, 0, 16, Field.Kind.FLOAT);
        double[] color = {0, 0, 0, 1};
        for (int channel = 0; channel < 3; channel++) {
            int mixed = mixed(
                    bytes,
                    at,
                    texel,
                    widened(bits(bytes, at, 5 + 10 * channel, 10), signed),
                    widened(bits(bytes, at, 35 + 10 * channel, 10), signed));
            color[channel] = Math.signum(mixed) * half.value(Math.abs(mixed) * 31L / (signed ? 32 : 64));
        }
        return color;
    }

    private static int widened(int code, boolean signed) {
        int value = signed && code >= 512 ? code - 1024 : code;
        int size = Math.abs(value) >= (signed ? 511 : 1023) ? (signed ? 0x7FFF : 0xFFFF) : 64 * Math.abs(value) + 32;
        return Integer.signum(value) * size;
    }

    /** Knows only mode 6, whose first seven bits are 64: two endpoints of 7 bits, each with a low bit. */
    private static double[] plainBc7(byte[] bytes, int at, int texel) {
        double[] color = new double[4];
        for (int channel = 0; channel < 4; channel++) {
            int first = 2 * bits(bytes, at, 7 + 14 * channel, 7) + bits(bytes, at, 63, 1);
            int second = 2 * bits(bytes, at, 14 + 14 * channel, 7) + bits(bytes, at, 64, 1);
            color[channel] = mixed(bytes, at, texel, first, second) / 255.0;
        }
        return color;
    }

    private static int mixed(byte[] bytes, int at, int texel, int first, int second) {
        int weight = WEIGHTS[texel == 0 ? bits(bytes, at, 65, 3) : bits(bytes, at, 64 + 4 * texel, 4)];
        return Math.floorDiv((64 - weight) * first + weight * second + 32, 64);
    }

    private static double[] dxt(Texture.Encoding encoding, byte[] bytes, int at, int texel) {
        double[] color =
                color(bytes, encoding == Texture.Encoding.BC1 ? at : at + 8, texel, encoding == Texture.Encoding.BC1);
        if (encoding != Texture.Encoding.BC1) {
            color[3] = encoding == Texture.Encoding.BC2
                    ? bits(bytes, at, 4 * texel, 4) / 15.0
                    : channel(bytes, at, texel, false);
        }
        return color;
    }

    private static double[] color(byte[] bytes, int at, int texel, boolean mayBeTransparent) {
        double[] first = END.decode(bytes, at);
        double[] second = END.decode(bytes, at + 2);
        boolean threeColors = mayBeTransparent && bits(bytes, at, 0, 16) <= bits(bytes, at, 16, 16);
        return switch (bits(bytes, at, 32 + 2 * texel, 2)) {
            case 0 -> first;
            case 1 -> second;
            case 2 -> Pixels.mix(first, second, threeColors ? 1 / 2.0 : 1 / 3.0);
            default -> threeColors ? new double[4] : Pixels.mix(first, second, 2 / 3.0);
        };
    }

    private static double channel(byte[] bytes, int at, int texel, boolean signed) {
        Field end = new Field(0, 0, 8, signed ? Field.Kind.SNORM : Field.Kind.UNORM);
        double first = end.value(end.read(bytes, at));
        double second = end.value(end.read(bytes, at + 1));
        int code = bits(bytes, at, 16 + 3 * texel, 3);
        if (code < 2) {
            return code == 0 ? first : second;
        } else if (first > second) {
            return ((8 - code) * first + (code - 1) * second) / 7;
        }
        return code == 6 ? (signed ? -1 : 0) : code == 7 ? 1 : ((6 - code) * first + (code - 1) * second) / 5;
    }

    static int bits(byte[] bytes, int at, int offset, int count) {
        return (int) new Field(0, offset, count, Field.Kind.UINT).read(bytes, at);
    }
}
