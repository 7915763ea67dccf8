package dev.drawbridge.pixels;

import dev.drawbridge.Format;
import dev.drawbridge.Texture;

/** BC1, BC2 and BC3, from the Khronos Data Format specification. */
final class Blocks {
    private static final Packing END = Packing.of(Format.B5G6R5_UNORM);

    private Blocks() {}

    /** Decodes one of the sixteen texels, counted by rows, of the block at an index. */
    static double[] texel(Texture.Encoding encoding, byte[] bytes, int at, int texel) {
        double[] color =
                color(bytes, encoding == Texture.Encoding.BC1 ? at : at + 8, texel, encoding == Texture.Encoding.BC1);
        if (encoding != Texture.Encoding.BC1) {
            color[3] =
                    encoding == Texture.Encoding.BC2 ? bits(bytes, at, 4 * texel, 4) / 15.0 : alpha(bytes, at, texel);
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

    private static double alpha(byte[] bytes, int at, int texel) {
        double first = bits(bytes, at, 0, 8) / 255.0;
        double second = bits(bytes, at, 8, 8) / 255.0;
        int code = bits(bytes, at, 16 + 3 * texel, 3);
        if (code < 2) {
            return code == 0 ? first : second;
        } else if (first > second) {
            return ((8 - code) * first + (code - 1) * second) / 7;
        }
        return code == 6 ? 0 : code == 7 ? 1 : ((6 - code) * first + (code - 1) * second) / 5;
    }

    static int bits(byte[] bytes, int at, int offset, int count) {
        return (int) new Field(0, offset, count, Field.Kind.UINT).read(bytes, at);
    }
}
