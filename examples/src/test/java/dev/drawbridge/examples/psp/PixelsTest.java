package dev.drawbridge.examples.psp;

import static dev.drawbridge.examples.psp.Console.COLOR;
import static dev.drawbridge.examples.psp.Console.DEPTH;
import static dev.drawbridge.examples.psp.Console.FRAME;
import static dev.drawbridge.examples.psp.Console.SIDE;
import static dev.drawbridge.examples.psp.Console.SPRITES;
import static dev.drawbridge.examples.psp.Console.THROUGH;
import static dev.drawbridge.examples.psp.Console.XYZ;
import static dev.drawbridge.examples.psp.Console.packed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws random colours over random pixels, and compares them with the {@link PixelModel}. */
class PixelsTest {
    @AutoClose
    private final Console psp = new Console();

    private final int[] registers = new int[256];

    /** Each is registers and their values, and takes another way through the example. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "D2=3 D3=701",
                "D2=1 D3=201 21=1 23=1",
                "D2=0 20=1 E2=1D0C E3=F3E2 E4=0C1D E5=E2F3",
                "D2=3 21=1 DF=32 23=1 DE=4 22=1 DB=FF4006",
                "D2=0 21=1 DF=2A6 E1=FF8040 27=1 D8=3 D9=1 DA=3",
                "D2=1 21=1 DF=32 24=1 DC=FF8001 DD=20000",
                "D2=3 21=1 DF=04 24=1 DC=1 DD=50000 E8=00FF00",
                "D2=3 24=1 DC=C08004 21=1 DF=32",
                "D2=3 24=1 DC=FF8007 DD=40103 23=1 DE=6",
                "D2=1 24=1 DC=1 DD=300 23=1 DE=5 E7=1",
                "D2=3 21=1 DF=400 20=1 E2=ADF8",
                "D2=2 21=1 DF=598 24=1 DC=1 DD=40000",
                "D2=3 28=1 E6=B E8=0FF03C E9=81 24=1 DC=FF5501 DD=20000"
            })
    void matchesTheModel(String state) {
        for (String assignment : state.split(" ", -1)) {
            registers[Integer.parseInt(assignment, 0, 2, 16)] = Integer.parseInt(assignment.substring(3), 16);
        }
        drawAndCompare(new Random(state.hashCode()), SIDE);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("drawbridge.pspStates", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void matchesItInRandomStates(int seed) {
        Random random = new Random(seed * 0x9E37_79B9L);
        for (int register : new int[] {0x20, 0x21, 0x23, 0x24, 0xE7}) {
            registers[register] = random.nextInt(2);
        }
        for (int register : new int[] {0x22, 0x27, 0x28}) {
            registers[register] = random.nextInt(6) / 5;
        }
        for (int register : new int[] {0xD9, 0xE0, 0xE1, 0xE2}) {
            registers[register] = random.nextInt(1 << 24);
        }
        registers[0xD2] = random.nextInt(4);
        registers[0xD3] = random.nextInt(8) << 8 | random.nextInt(10) / 9;
        registers[0xD8] = random.nextInt(4);
        registers[0xDA] = 1 << random.nextInt(24);
        registers[0xDB] = random.nextInt(1 << 16) << 8 | random.nextInt(8);
        registers[0xDC] = random.nextInt(1 << 16) << 8 | (random.nextBoolean() ? 1 : random.nextInt(8));
        registers[0xDD] =
                random.nextInt(6) << 16 | (random.nextBoolean() ? 0 : random.nextInt(6) << 8 | random.nextInt(6));
        registers[0xDE] = random.nextInt(8);
        registers[0xDF] = random.nextInt(6) << 8 | random.nextInt(11) << 4 | random.nextInt(11);
        registers[0xE6] = random.nextInt(16);
        registers[0xE8] = new int[] {0, 0, 0, 0xFF_00FF, random.nextInt(1 << 24)}[random.nextInt(5)];
        registers[0xE9] = new int[] {0, 0, 0, 0xFF, random.nextInt(256)}[random.nextInt(5)];
        drawAndCompare(random, random.nextBoolean() ? SIDE : 20);
    }

    /** Stencil and depth must be exact. The host's blending may round colours otherwise. */
    private void drawAndCompare(Random random, int pixels) {
        int format = registers[0xD2];
        int bytes = format == 3 ? 4 : 2;
        int[] stored = random.ints(pixels).toArray();
        int[] depths = random.ints(pixels, 40_000, 40_003).toArray();
        int[] colors = random.ints(pixels).toArray();
        psp.store(FRAME, packed(8 * bytes, stored));
        psp.store(DEPTH, packed(16, depths));
        IntStream.range(0, 256)
                .filter(at -> registers[at] != 0 || at == 0xD2)
                .forEach(at -> psp.set(at, registers[at]));
        Number[] sprites = IntStream.range(0, pixels)
                .mapToObj(x -> new Number[] {0, x + 0.0, 0.0, 0.0, colors[x], x + 1.0, 1.0, 40_001.0})
                .flatMap(Arrays::stream)
                .toArray(Number[]::new);
        psp.draw(SPRITES, THROUGH | COLOR | XYZ, 2 * pixels, sprites);

        for (int x = 0; x < pixels; x++) {
            PixelModel expected = new PixelModel(registers, stored[x], depths[x]);
            expected.draw(colors[x], 40_001, x, 0);
            PixelModel found =
                    new PixelModel(registers, psp.read(FRAME + bytes * x, bytes), psp.read(DEPTH + 2 * x, 2));
            assertThat(found.depth).as("depth at %d", x).isEqualTo(expected.depth);
            assertThat(found.stored(3)).as("stencil at %d", x).isEqualTo(expected.stored(3));
            int slack = registers[0x21] == 0 ? 0 : format == 3 ? 2 : 1;
            for (int channel = 0; channel < 3; channel++) {
                assertThat(found.stored(channel))
                        .as("channel %d at %d, of %08x over %08x, in %s", channel, x, colors[x], stored[x], state())
                        .isBetween(expected.stored(channel) - slack, expected.stored(channel) + slack);
            }
        }
    }

    private String state() {
        return IntStream.range(0, 256)
                .filter(at -> registers[at] != 0)
                .mapToObj(at -> "%02X=%X".formatted(at, registers[at]))
                .toList()
                .toString();
    }

    @Test
    void eachFragmentSeesTheStencilThatThoseBeforeItLeft() {
        psp.set(0x24, 1)
                .set(0xDC, 0xFF_0206)
                .set(0xDD, 0x04_0000)
                .set(0x21, 1)
                .set(0xDF, 0xAA)
                .set(0xE0, -1)
                .set(0xE1, -1);
        Number[] sprite = {0, 0.0, 0.0, 0.0, 40, 1.0, 1.0, 0.0};
        psp.draw(
                SPRITES,
                THROUGH | COLOR | XYZ,
                8,
                IntStream.range(0, 32).mapToObj(at -> sprite[at % 8]).toArray(Number[]::new));
        assertThat(psp.read(FRAME, 4)).inHexadecimal().isEqualTo(0x0200_0000 + 80);
    }

    @Test
    void keepsToTheScissorTheRegionAndTheDepthRange() {
        psp.set(0xD4, 3 << 10 | 2)
                .set(0xD5, 20 << 10 | 9)
                .set(0x16, 6 << 10 | 30)
                .sprite(0, 0, 32, 32, 9);
        psp.set(0xD6, 40_000).draw(SPRITES, COLOR | XYZ, 2, 0, -1.0, -1.0, 0.0, 5, 1.0, 1.0, 0.0);
        psp.assertPicture((x, y) -> x >= 2 && x <= 9 && y >= 3 && y <= 6 ? 9 : 0);
    }
}
