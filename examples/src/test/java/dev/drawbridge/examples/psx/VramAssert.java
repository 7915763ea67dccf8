package dev.drawbridge.examples.psx;

import static org.assertj.core.api.Assertions.fail;

import java.util.stream.IntStream;

/** Compares two VRAMs without printing a million pixels. */
final class VramAssert {
    private VramAssert() {}

    static void assertSame(String what, short[] actual, short[] expected, int comparedBits) {
        int[] wrong = IntStream.range(0, 1024 * 512)
                .filter(i -> ((actual[i] ^ expected[i]) & comparedBits) != 0)
                .toArray();
        if (wrong.length > 0) {
            int i = wrong[0];
            fail(
                    "%s: %d pixels differ; the first, at %d, %d, is %04x and should be %04x",
                    what, wrong.length, i % 1024, i / 1024, actual[i], expected[i]);
        }
    }
}
