package dev.drawbridge.examples.psp;

import static dev.drawbridge.examples.psp.Console.COLOR;
import static dev.drawbridge.examples.psp.Console.FRAME;
import static dev.drawbridge.examples.psp.Console.NORMAL;
import static dev.drawbridge.examples.psp.Console.POINTS;
import static dev.drawbridge.examples.psp.Console.SIDE;
import static dev.drawbridge.examples.psp.Console.SPRITES;
import static dev.drawbridge.examples.psp.Console.THROUGH;
import static dev.drawbridge.examples.psp.Console.UV;
import static dev.drawbridge.examples.psp.Console.XYZ;
import static dev.drawbridge.examples.psp.Console.packed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TexturesTest {
    private static final int[] TEXEL_BITS = {16, 16, 16, 32, 4, 8, 16, 32};

    @AutoClose
    private final Console psp = new Console();

    private static int bitsAt(int[] words, int firstBit, int count) {
        return (words[firstBit / 32] >>> (firstBit % 32)) & (-1 >>> (32 - count));
    }

    @ParameterizedTest
    @CsvSource({
        // format, swizzled, stride, palette register
        "0, 0, 32, 0",
        "1, 1, 64, 0",
        "2, 0, 40, 0",
        "3, 1, 32, 0",
        "3, 0, 12, 0",
        "1, 1, 16, 0",
        "4, 1, 32, 0x03FF03",
        "4, 0, 64, 0x01FF01",
        "4, 0, 32, 0x000607",
        "5, 1, 32, 0x00FF00",
        "5, 0, 0, 0x10FF02",
        "5, 0, 32, 0x020F13",
        "6, 0, 32, 0x00FF17",
        "7, 1, 32, 0x007F61"
    })
    void decodesEveryTexel(int format, int swizzled, int stride, int paletteMode) {
        Random random = new Random(format);
        int[] texels = random.ints(2048).toArray();
        int[] palette = random.ints(256).toArray();
        psp.set(0xC3, format).set(0xC2, swizzled).set(0xC5, paletteMode).loadPalette(psp.data(palette), 32);
        psp.texture(0, psp.data(texels), stride, 5, 5).showTexels(SIDE, SIDE);

        int bits = TEXEL_BITS[format];
        int rowBits = Math.max(128, stride * bits / 128 * 128);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                int inRow = x * bits;
                int at = swizzled == 0
                        ? y * rowBits + inRow
                        : y / 8 * 8 * rowBits + inRow / 128 * 1024 + y % 8 * 128 + inRow % 128;
                int texel = bitsAt(texels, at, bits);
                int stored = format < 4 ? format : paletteMode & 3;
                if (format >= 4) {
                    int entry =
                            ((texel >>> (paletteMode >> 2 & 31)) & paletteMode >> 8 & 0xFF) | (paletteMode >> 16) * 16;
                    texel = bitsAt(palette, entry * TEXEL_BITS[stored] % 8192, TEXEL_BITS[stored]);
                }
                int[] color = PixelModel.unpack(texel, stored);
                psp.assertNear(x, y, color[0], color[1], color[2]);
            }
        }
    }

    @Test
    void aPaletteIsCopiedWhenItIsLoadedAndAShortLoadLeavesTheRest() {
        int first = psp.data(IntStream.range(100, 116).toArray());
        psp.set(0xC3, 4)
                .set(0xC5, 0xFF03)
                .texture(0, psp.data(0x0000_00F1, 0, 0, 0), 32, 1, 0)
                .loadPalette(first, 2);
        assertThat(psp.showTexels(2, 1).rgb(0, 0)).isEqualTo(101);

        psp.store(first + 4, 55);
        assertThat(psp.sprite(0, 0, 2, 1, 0).showTexels(2, 1).rgb(0, 0)).isEqualTo(101);

        psp.loadPalette(psp.data(IntStream.range(200, 216).toArray()), 1).showTexels(2, 1);
        assertThat(new int[] {psp.rgb(0, 0), psp.rgb(1, 0)}).containsExactly(201, 115);
    }

    /** The top row has the four codes, between a red of 31 and a blue of 15. Alpha shows through blending over black. */
    @ParameterizedTest
    @ValueSource(ints = {8, 9, 10})
    void decodesDxtBlocks(int format) {
        int alphas = format == 9 ? 0x48CF : 0 | 1 << 3 | 2 << 6 | 7 << 9;
        psp.set(0xC3, format).texture(0, psp.data(0xE4, 0x000F_F800, alphas, 0x28F0_0000), 4, 2, 2);
        psp.set(0x21, 1).set(0xDF, 0x32).showTexels(4, 4);

        int[][] colors = {{248, 0}, {0, 120}, {165, 40}, {82, 80}};
        int[] alpha = format == 8
                ? new int[] {255, 255, 255, 255}
                : format == 9 ? new int[] {240, 192, 128, 64} : new int[] {240, 40, 211, 68};
        for (int x = 0; x < 4; x++) {
            psp.assertNear(x, 0, colors[x][0] * alpha[x] / 255, 0, colors[x][1] * alpha[x] / 255);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 4})
    void wrapsClampsAndFiltersInSixteenths(int stride) {
        psp.set(0xC3, 3)
                .texture(0, psp.data(0, 160, 0, 0, 0, 0, 0, 80), stride, 3, 0)
                .set(0xC6, 0x101);
        // Each pixel is a quarter of a texel further on, from 1/8 before the edge.
        Number[] sprite = {-0.25, 0.0, -1, 0.0, 0.0, 0.0, 1.75, 1.0, -1, 8.0, 1.0, 0.0};
        psp.draw(SPRITES, THROUGH | UV | COLOR | XYZ, 2, sprite);
        psp.assertNear(0, 0, 80 * 5 / 8, 0, 0);
        psp.assertNear(5, 0, 160 * 5 / 8, 0, 0);
        psp.set(0xC7, 1).draw(SPRITES, THROUGH | UV | COLOR | XYZ, 2, sprite).assertNear(0, 0, 0, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void choosesAndMixesLevels(boolean halves) {
        psp.set(0xC3, 3).set(0xC2, 2 << 16).set(0xC6, 6);
        for (int level = 0; level < 3; level++) {
            int red = 40 + 80 * level;
            int size = halves ? 4 - level : 4;
            psp.texture(level, psp.data(IntStream.generate(() -> red).limit(256).toArray()), 16, size, size);
        }
        psp.set(0xC8, 0x14_0001).showTexels(1, 1).assertNear(0, 0, 140, 0, 0);
        psp.set(0xC8, 0)
                .draw(
                        SPRITES,
                        THROUGH | UV | COLOR | XYZ,
                        2,
                        0.0,
                        0.0,
                        -1,
                        0.0,
                        0.0,
                        0.0,
                        16.0,
                        16.0,
                        -1,
                        4.0,
                        4.0,
                        0.0);
        psp.assertNear(1, 1, 200, 0, 0);
    }

    /** The vertex is 200, 100, 0, and the texel 100, 200, 40 with an alpha of a quarter. */
    @ParameterizedTest
    @CsvSource({
        "0x00000, 78, 78, 0",
        "0x10000, 157, 157, 0",
        "0x00101, 175, 125, 10",
        "0x00001, 100, 200, 40",
        "0x00002, 122, 222, 40",
        "0x00004, 255, 255, 40"
    })
    void combinesTexelAndColor(int function, int red, int green, int blue) {
        psp.set(0xC3, 3)
                .texture(0, psp.data(0x4028_C864), 4, 0, 0)
                .set(0xC9, function)
                .set(0xCA, 0xFF_FF00);
        psp.sprite(0, 0, 1, 1, 0xFF00_64C8).assertNear(0, 0, red, green, blue);
    }

    @Test
    void turnsASpritesTextureIfJustOneAxisRunsBackwards() {
        psp.set(0xC3, 3).texture(0, psp.data(1, 2, 0, 0, 3, 4, 0, 0), 4, 1, 1);
        psp.draw(SPRITES, THROUGH | UV | COLOR | XYZ, 2, 0.0, 0.0, -1, 2.0, 0.0, 0.0, 2.0, 2.0, -1, 0.0, 2.0, 0.0);
        assertThat(new int[] {psp.rgb(1, 0), psp.rgb(1, 1), psp.rgb(0, 0), psp.rgb(0, 1)})
                .containsExactly(1, 2, 3, 4);
    }

    @Test
    void makesCoordinatesByScaleByMatrixAndFromLights() {
        psp.set(0xC3, 3).texture(0, psp.data(IntStream.range(0, 64).toArray()), 8, 3, 3);
        psp.floats(0x48, 0.5, 2, 0.3, 0.05).set(0x12, 1 | NORMAL | XYZ);
        int vertex = psp.data(Console.words(packed(8, 64, 32)[0], 0.6, 0.0, 0.8, 0.0, 0.0, 0.0));
        assertThat(psp.set(0x01, vertex).set(0x04, POINTS << 16 | 1).rgb(16, 16))
                .isEqualTo(4 * 8 + 4);

        psp.set(0xC0, 0x301).matrix(0x40, 1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 2);
        assertThat(psp.set(0x01, vertex).set(0x04, 1).rgb(16, 16)).isEqualTo(6 * 8 + 2);

        psp.set(0xC0, 2).set(0xC1, 0x100).floats(0x63, -3, 0, 0, 0, 0, 5);
        assertThat(psp.set(0x01, vertex).set(0x04, 1).rgb(16, 16)).isEqualTo(7 * 8 + 1);
    }

    @Test
    void toleratesTexturesAndLevelsThatTheGameLeftAtAddressZero() {
        assertThat(psp.set(0x1E, 1).sprite(0, 0, 1, 1, 7).rgb(0, 0)).isEqualTo(7);
        psp.set(0xC3, 3).set(0xC2, 1 << 16).set(0xC6, 4).texture(0, psp.data(9, 9, 9, 9), 4, 1, 0);
        assertThat(psp.showTexels(1, 1).rgb(0, 0)).isEqualTo(9);
    }

    @Test
    void samplesWhatWasDrawnAsALargerTexture() {
        psp.set(0x9C, 0x8_0000)
                .set(0xD5, 15 << 10 | 31)
                .sprite(2, 3, 9, 7, 0x12_3456)
                .set(0x9C, 0)
                .set(0xD5, 31 << 10 | 31);
        psp.store(FRAME + 0x8_0000 + 4 * SIDE * 20, 77);
        psp.set(0xC3, 3).texture(0, FRAME + 0x8_0000, SIDE, 5, 6).showTexels(SIDE, 16);
        psp.assertPicture((x, y) -> x >= 2 && x < 9 && y >= 3 && y < 7 ? 0x12_3456 : 0);
        assertThat(psp.showTexels(SIDE, SIDE).rgb(0, 20))
                .as("below what was drawn")
                .isEqualTo(77);
    }
}
