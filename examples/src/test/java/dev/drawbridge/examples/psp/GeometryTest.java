package dev.drawbridge.examples.psp;

import static dev.drawbridge.examples.psp.Console.COLOR;
import static dev.drawbridge.examples.psp.Console.DEPTH;
import static dev.drawbridge.examples.psp.Console.FAN;
import static dev.drawbridge.examples.psp.Console.LINES;
import static dev.drawbridge.examples.psp.Console.LINE_STRIP;
import static dev.drawbridge.examples.psp.Console.NORMAL;
import static dev.drawbridge.examples.psp.Console.POINTS;
import static dev.drawbridge.examples.psp.Console.SIDE;
import static dev.drawbridge.examples.psp.Console.SPRITES;
import static dev.drawbridge.examples.psp.Console.STRIP;
import static dev.drawbridge.examples.psp.Console.THROUGH;
import static dev.drawbridge.examples.psp.Console.TRIANGLES;
import static dev.drawbridge.examples.psp.Console.XYZ;
import static dev.drawbridge.examples.psp.Console.packed;
import static dev.drawbridge.examples.psp.Console.words;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A unit of clip space is 16 pixels, and its origin is at pixel 16, 16. */
class GeometryTest {
    private static final int WHITE = 0xFF_FFFF;

    @AutoClose
    private final Console psp = new Console().set(0x55, WHITE);

    private void assertBox(int left, int top, int right, int bottom) {
        psp.assertPicture((x, y) -> x >= left && x < right && y >= top && y < bottom ? WHITE : 0);
    }

    /** Draws the square from 0 to 1/2. */
    private void square(double z) {
        psp.draw(STRIP, XYZ, 4, 0.0, 0.0, z, 0.5, 0.0, z, 0.0, 0.5, z, 0.5, 0.5, z);
    }

    @Test
    void drawsPointsAndLines() {
        psp.draw(POINTS, THROUGH | XYZ, 2, 1.0, 2.0, 0.0, 3.0, 2.0, 0.0);
        psp.draw(LINES, THROUGH | XYZ, 2, 4.0, 6.0, 0.0, 12.0, 6.0, 0.0);
        psp.draw(LINE_STRIP, THROUGH | XYZ, 3, 4.0, 10.0, 0.0, 12.0, 10.0, 0.0, 12.0, 20.0, 0.0);

        psp.assertPicture((x, y) -> {
            boolean isEnd = (x == 4 || x == 12) && (y == 6 || y == 10 || y == 20);
            boolean isDrawn = (y == 2 && (x == 1 || x == 3))
                    || ((y == 6 || y == 10) && x > 4 && x < 12)
                    || (x == 12 && y > 10 && y < 20);
            return isEnd ? -1 : isDrawn ? WHITE : 0;
        });
    }

    @Test
    void transformsByWorldThenViewThenProjection() {
        psp.matrix(0x3A, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0).matrix(0x3C, 1, 0, 0, 0, 1, 0, 0, 0, 1, -0.5, 0.25, 0);
        psp.matrix(0x3E, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2)
                .set(0x23, 1)
                .set(0xDE, 1);
        square(0.5);

        assertBox(12, 18, 20, 22);
        assertThat(psp.read(DEPTH + 2 * (19 * SIDE + 13), 2)).isEqualTo(32767 + 32767 / 4);
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 32})
    void readsIndicesAndDividesIntegersByAPowerOfTwo(int bits) {
        int[] vertices = bits == 8
                ? packed(8, 0, 0, 0, -128, -64, 0, 64, -64, 0, 64, 32, 0, -128, 32, 0)
                : packed(16, 0, 0, 0, -32768, -16384, 0, 16384, -16384, 0, 16384, 8192, 0, -32768, 8192, 0);
        psp.set(0x12, (bits == 8 ? 1 : 2) << 7 | (bits / 16 + 1) << 11).set(0x01, psp.data(vertices));
        psp.set(0x02, psp.data(packed(bits, 1, 2, 3, 3, 4, 1)));
        psp.set(0x04, TRIANGLES << 16 | 3).set(0x04, FAN << 16 | 3);

        assertBox(0, 8, 24, 20);
    }

    @Test
    void widensSixteenBitColors() {
        int[] colors = {0x0010 | 0x21 << 5 | 3 << 11, 0x0010 | 1 << 5 | 3 << 10, 0x0C81};
        for (int at = 0; at < colors.length; at++) {
            psp.set(0x12, THROUGH | (4 + at) << 2 | 2 << 7).set(0x01, psp.data(packed(16, colors[at], at, 0, 0)));
            psp.set(0x04, POINTS << 16 | 1);
        }
        assertThat(new int[] {psp.rgb(0, 0), psp.rgb(1, 0), psp.rgb(2, 0)})
                .containsExactly(0x18_8684, 0x18_0884, 0xCC_8811);
    }

    @Test
    void interpolatesColorOrTakesTheLastVertexs() {
        psp.draw(
                STRIP,
                THROUGH | COLOR | XYZ,
                4,
                0,
                0.0,
                0.0,
                0.0,
                128,
                32.0,
                0.0,
                0.0,
                0,
                0.0,
                8.0,
                0.0,
                128,
                32.0,
                8.0,
                0.0);
        psp.set(0x50, 0).set(0x1D, 1).set(0x9B, 1);
        psp.draw(
                STRIP,
                THROUGH | COLOR | XYZ,
                4,
                1,
                0.0,
                8.0,
                0.0,
                2,
                8.0,
                8.0,
                0.0,
                3,
                0.0,
                16.0,
                0.0,
                4,
                8.0,
                16.0,
                0.0);
        psp.draw(
                FAN,
                THROUGH | COLOR | XYZ,
                4,
                1,
                0.0,
                16.0,
                0.0,
                2,
                8.0,
                16.0,
                0.0,
                5,
                8.0,
                24.0,
                0.0,
                6,
                0.0,
                24.0,
                0.0);

        psp.assertNear(24, 4, 98, 0, 0);
        assertThat(new int[] {psp.rgb(1, 9), psp.rgb(6, 14), psp.rgb(6, 17), psp.rgb(1, 22)})
                .containsExactly(3, 4, 5, 6);
    }

    @Test
    void cullsTrianglesButNeverSprites() {
        psp.set(0x1D, 1).set(0x9B, 0);
        square(0);
        psp.draw(SPRITES, XYZ, 2, -1.0, -1.0, 0.0, -0.5, -0.5, 0.0);
        assertBox(0, 0, 8, 8);
    }

    @Test
    void formsASpritesCornersAfterTheTransform() {
        psp.matrix(0x3A, 1, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
        psp.draw(SPRITES, XYZ, 2, 0.0, 0.0, 0.0, 0.5, 0.25, 0.0);
        assertBox(16, 16, 24, 24);
    }

    @Test
    void dropsWholeTrianglesThatLeaveTheGridOrTheDepthRange() {
        psp.draw(TRIANGLES, XYZ, 3, -1.0, -1.0, 0.0, 129.0, 0.0, 0.0, -1.0, 1.0, 0.0);
        psp.draw(TRIANGLES, XYZ, 3, -1.0, -1.0, 0.0, 1.0, 0.0, 1.5, -1.0, 1.0, 0.0);
        psp.set(0x1C, 1);
        square(1.5);
        assertBox(0, 0, 0, 0);
    }

    @Test
    void withDepthClampOnlyTheNearPlaneClips() {
        psp.set(0x1C, 1).draw(STRIP, XYZ, 4, -1.0, 0.0, -2.0, 1.0, 0.0, 2.0, -1.0, 0.5, -2.0, 1.0, 0.5, 2.0);
        assertBox(8, 16, 32, 24);
    }

    @Test
    void dropsATriangleThatPassesFarToTheSideOfTheCamera() {
        // The near plane is at a distance of 1. Cut there, this wall's corners would be at x = 1600 or so.
        psp.set(0x1C, 1).matrix(0x3E, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0);
        psp.draw(TRIANGLES, XYZ, 3, 0.0, -50.0, -100.0, 0.0, 50.0, -100.0, 2000.0, 0.0, 20.0);
        assertBox(0, 0, 0, 0);
    }

    @Test
    void skinsByUpToEightBones() {
        psp.set(0x2A, 0);
        for (int bone = 0; bone < 6; bone++) {
            for (double element : new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1, bone / 4.0, bone == 5 ? -1 : 0, 0}) {
                psp.floats(0x2B, element);
            }
        }
        // Three quarters of bone 1 and one of bone 5 move it by 1/2, -1/4.
        psp.set(0x12, 1 << 9 | 5 << 14 | 1 << 7).set(0x01, psp.data(packed(8, 0, 96, 0, 0, 0, 32, -128, 0, 0)));
        psp.set(0x04, POINTS << 16 | 1);
        assertBox(8, 12, 9, 13);
    }

    @Test
    void sumsMorphTargets() {
        psp.floats(0x2C, 0.25, 0.5, 0.25);
        psp.draw(POINTS, COLOR | XYZ | 2 << 18, 1, 200, 1.0, 0.0, 0.0, 0x6400, 0.5, -1.0, 0.0, 40, 0.0, 1.0, 0.0);
        psp.assertPicture((x, y) -> x == 24 && y == 12 ? 0x323C : 0);
    }

    @Test
    void lightsEachVertex() {
        psp.set(0x17, 1).set(0x54, 10).set(0x55, 0x80_0000).set(0x5C, 0x40_0000);
        psp.set(0x56, 0xC8)
                .set(0x57, 0xC800)
                .floats(0x5B, 2)
                .set(0x1A, 1)
                .set(0x96, WHITE)
                .set(0x97, WHITE);
        // From (0.8, 0, 0.6): N.L is 0.6, and (N.H)^2 is 0.8.
        psp.set(0x61, 1).floats(0x69, 4, 0, 3).draw(POINTS, NORMAL | XYZ, 1, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0);
        psp.assertNear(16, 16, 10 + 120, 160, 32);
        // As a point 5 away, divided by 1 + 0.1 * 5 + 0.02 * 25.
        psp.set(0x61, 0x100).floats(0x81, 1, 0.1, 0.02).set(0x01, psp.data(words(0.0, 0.0, 1.0, 0.0, 0.0, 0.0)));
        psp.set(0x04, 1).assertNear(16, 16, 10 + 60, 0, 32);
        // As a spot along z, times 0.6 squared; and nothing outside its cone.
        psp.set(0x61, 0x200).floats(0x75, 0, 0, 1).floats(0x89, 2).floats(0x8D, 0.5);
        psp.draw(POINTS, NORMAL | XYZ, 1, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0).assertNear(16, 16, 10 + 22, 0, 32);
        psp.floats(0x8D, 0.7)
                .draw(POINTS, NORMAL | XYZ, 1, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0)
                .assertNear(16, 16, 10, 0, 32);
    }

    @Test
    void fogsByDistance() {
        psp.set(0x1F, 1).floats(0xCD, 0.75, 1).set(0xCF, 0x00_00FF);
        square(-0.5);
        psp.assertNear(20, 20, 255, 64, 64);
    }

    /** Control points a third of the screen apart, and red only in the second column. */
    private void patch(int register, int ends) {
        int[] points = IntStream.range(0, 16)
                .flatMap(at ->
                        IntStream.of(words(at % 4 == 1 ? 240 : 0, at % 4 * 0.5 - 0.75, (at >> 2) * 0.5 - 0.75, 0.0)))
                .toArray();
        psp.set(0x36, 0x1818).set(0x12, COLOR | XYZ).set(0x01, psp.data(points)).set(register, ends << 16 | 0x0404);
    }

    @Test
    void aBezierPatchReachesItsCorners() {
        patch(0x05, 0);
        psp.assertPicture((x, y) -> x < 4 || x >= 28 || y < 4 || y >= 28 ? 0 : -1);
        double t = (12 + 7.0 / 16 - 4) / 24;
        psp.assertNear(12, 27, (int) (240 * 3 * t * (1 - t) * (1 - t)), 0, 0);
    }

    @Test
    void aSplineReachesOnlyItsClampedEnds() {
        patch(0x06, 0b1100);
        psp.assertPicture((x, y) -> x < 12 || x >= 20 || y < 4 || y >= 28 ? 0 : -1);
        double t = (15 + 7.0 / 16 - 12) / 8;
        psp.assertNear(15, 4, (int) (240 * (3 * t * t * t - 6 * t * t + 4) / 6), 0, 0);
    }
}
