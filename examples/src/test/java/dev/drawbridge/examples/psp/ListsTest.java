package dev.drawbridge.examples.psp;

import static dev.drawbridge.examples.psp.Console.COLOR;
import static dev.drawbridge.examples.psp.Console.FRAME;
import static dev.drawbridge.examples.psp.Console.LIST;
import static dev.drawbridge.examples.psp.Console.SIDE;
import static dev.drawbridge.examples.psp.Console.SPRITES;
import static dev.drawbridge.examples.psp.Console.THROUGH;
import static dev.drawbridge.examples.psp.Console.XYZ;
import static dev.drawbridge.examples.psp.Console.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.examples.psp.PspGpu.Stop;
import dev.drawbridge.examples.psp.chip.BadListException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ListsTest {
    @AutoClose
    private final Console psp = new Console();

    /** Returns the address of one-pixel sprites along the top row. */
    private int dots(int firstX, int... colors) {
        return psp.data(IntStream.range(0, colors.length)
                .flatMap(at ->
                        IntStream.of(words(0, firstX + at + 0.0, 0.0, 0.0, colors[at], firstX + at + 1.0, 1.0, 0.0)))
                .toArray());
    }

    private static final int DRAW_DOT = 0x0406_0002;

    @Test
    void followsJumpsAndCallsAndRestoresTheOffset() {
        int vertices = dots(0, 11, 22, 33);
        int inner = psp.data(DRAW_DOT, 0x0B00_0000);
        int outer = psp.data(0x0A00_0000 | (inner & 0xFF_FFFF), 0x1300_0100, 0x0B00_0000);
        psp.set(0x12, THROUGH | COLOR | XYZ).set(0x01, vertices).set(0x0A, outer);
        psp.set(0x08, psp.end + 8).set(0x04, DRAW_DOT);
        // An origin makes addresses relative to itself.
        psp.set(0x10, 0).set(0x14, 0).set(0x01, vertices + 64 - (psp.end - 4)).set(0x04, DRAW_DOT);

        psp.assertPicture((x, y) -> y > 0 ? 0 : x == 0 ? 11 : x == 2 ? 33 : 0);
    }

    @Test
    void drawsAndBoxTestsMoveTheVertexAddressOn() {
        psp.set(0x12, THROUGH | COLOR | XYZ).set(0x01, dots(0, 11, 22, 33));
        psp.set(0x04, DRAW_DOT).set(0x07, 2).set(0x09, LIST).set(0x04, 0x07_0002);

        psp.assertPicture((x, y) -> y > 0 ? 0 : x == 0 ? 11 : x == 2 ? 33 : 0);
    }

    @Test
    void stallsAndLetsTheGuestReuseWhatItDrew() {
        int vertices = dots(0, 11);
        psp.set(0x12, THROUGH | COLOR | XYZ).set(0x01, vertices).set(0x04, DRAW_DOT);
        int stall = psp.end;
        psp.set(0x01, vertices).set(0x04, DRAW_DOT).set(0x0F, 0).set(0x0C, 0);

        assertThat(psp.gpu.run(psp.list, 0x4000_0000 | stall)).isEqualTo(Stop.STALLED);
        assertThat(psp.list.address()).isEqualTo(stall);
        psp.store(vertices, words(0, 1.0, 0.0, 0.0, 22, 2.0, 1.0, 0.0));
        assertThat(psp.gpu.run(psp.list, DisplayList.NO_STALL)).isEqualTo(Stop.FINISHED);

        psp.assertPicture((x, y) -> y > 0 || x > 1 ? 0 : 11 * (x + 1));
    }

    @Test
    void callsBackForSignalsAndTheFinish() {
        List<String> calls = new ArrayList<>();
        psp.kernel = new Interrupts() {
            @Override
            public boolean signal(DisplayList list, int signal, int end) {
                calls.add("signal %x %x".formatted(signal, end));
                if (signal >> 16 == 0x10) {
                    list.jump(signal << 16 | end);
                }
                return signal >> 16 != 3;
            }

            @Override
            public void finish(DisplayList list, int value) {
                calls.add("finish " + value);
            }
        };
        psp.set(0x0E, 0x03_0007)
                .set(0x0C, 0)
                .set(0x0E, 0x10_0808)
                .set(0x0C, 0)
                .set(0x0F, 1)
                .set(0x0C, 0);
        assertThat(psp.data(0x0F00_0009, 0x0C00_0000)).isEqualTo(0x0808_0000);

        assertThat(psp.run()).isEqualTo(Stop.PAUSED);
        assertThat(calls).containsExactly("signal 30007 0");
        assertThat(psp.run()).isEqualTo(Stop.FINISHED);
        assertThat(calls).containsExactly("signal 30007 0", "signal 100808 0", "finish 9");
    }

    @Test
    void aLoopEndsWithAnErrorAfterAFewRounds() {
        int top = psp.end;
        psp.sprite(0, 0, 1, 1, 5).set(0x08, psp.end + 4).set(0x08, top);
        assertFails("loops for ever");
    }

    @Test
    void soDoesOneThatSignals() {
        psp.set(0x0E, 0).set(0x0C, 0).set(0x08, psp.end - 8);
        assertFails("loops for ever");
    }

    @Test
    void butASignalsHandlerMayRewriteItsLoop() {
        int[] rounds = {0};
        psp.set(0x0E, 0).set(0x0C, 0).set(0x08, psp.end - 8);
        psp.kernel = new Interrupts() {
            @Override
            public boolean signal(DisplayList list, int signal, int end) {
                if (++rounds[0] == 50) {
                    psp.store(list.address(), 0);
                }
                return true;
            }
        };
        assertThat(psp.run()).isEqualTo(Stop.STALLED);
        assertThat(rounds).containsExactly(50);
    }

    @Test
    void callsThatMultiplyEndWithAnError() {
        int routine = psp.data(0x0B00_0000);
        for (int depth = 0; depth < 30; depth++) {
            int call = 0x0A00_0000 | (routine & 0xFF_FFFF);
            routine = psp.data(call, call, 0x0B00_0000);
        }
        psp.set(0x0A, routine);
        assertFails("commands with no end or stall");
    }

    @Test
    void soDoesACallOfItself() {
        psp.set(0x0A, psp.end);
        assertFails("nested more than 32 deep");
    }

    @Test
    void aJumpOutOfMemoryIsAnError() {
        psp.set(0x08, 0x10_0000);
        assertFails("at 0x08100000 are outside memory");
    }

    @Test
    void soAreVerticesThatRunOffItsEnd() {
        psp.set(0x12, THROUGH | COLOR | XYZ).set(0x01, 0x0F_FFF0).set(0x04, SPRITES << 16 | 2);
        assertFails("0x81");
    }

    private void assertFails(String why) {
        assertThatThrownBy(() -> psp.gpu.run(psp.list, DisplayList.NO_STALL))
                .isInstanceOf(BadListException.class)
                .hasMessageContaining(why);
        psp.list.restart(psp.end);
        assertThat(psp.sprite(3, 3, 4, 4, 77).rgb(3, 3))
                .as("the next list's pixel")
                .isEqualTo(77);
    }

    @Test
    void transfersRectanglesFromRamAndFromWhatWasDrawn() {
        int source = psp.data(IntStream.range(0, 64).toArray());
        transfer(source, 8, 2 << 10 | 1, FRAME, SIDE, 4 << 10 | 3, 2 << 10 | 1, 1);
        psp.sprite(5, 4, 6, 7, 99);
        transfer(FRAME, SIDE, 4 << 10 | 3, FRAME, SIDE, 20 << 10 | 10, 2 << 10 | 2, 1);

        psp.assertPicture((x, y) -> {
            int column = x - (y < 20 ? 3 : 10);
            int row = y - (y < 20 ? 4 : 20);
            return column < 0 || column > 2 || row < 0 || row > 2 ? 0 : column == 2 ? 99 : (2 + row) * 8 + 1 + column;
        });
    }

    @Test
    void transfersHalfWords() {
        transfer(psp.data(0x2222_1111, 0x4444_3333), 8, 1, FRAME, 8, 2, 2, 0);
        assertThat(psp.read(FRAME + 4, 4)).isEqualTo(0x3333_2222);
        assertThat(psp.read(FRAME + 8, 4)).isEqualTo(0x4444);
    }

    private void transfer(int from, int fromStride, int fromXy, int to, int toStride, int toXy, int last, int wide) {
        psp.set(0xB2, from).set(0xB3, from >> 24 << 16 | fromStride).set(0xEB, fromXy);
        psp.set(0xB4, to)
                .set(0xB5, to >> 24 << 16 | toStride)
                .set(0xEC, toXy)
                .set(0xEE, last)
                .set(0xEA, wide);
    }
}
