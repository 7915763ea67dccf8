package dev.drawbridge.examples.psp;

import static dev.drawbridge.examples.psp.Console.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.memory.WriteTracking;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The CPU is paused for a list, but not for the handlers that it calls. */
class PausesTest {
    @AutoClose
    private final Console psp = new Console(WriteTracking.COMPARED);

    private final int dot = psp.data(words(0, 0.0, 0.0, 0.0, 1, 1.0, 1.0, 0.0));

    private Console drawDot() {
        return psp.set(0x12, Console.THROUGH | Console.COLOR | Console.XYZ)
                .set(0x01, dot)
                .set(0x04, Console.SPRITES << 16 | 2);
    }

    private void recolorUnreported(int color) {
        psp.memory.words(dot)[PspMemory.index(dot) + 4] = color;
    }

    @Test
    void aListComparesItsVerticesOnceAndTheNextSeesAStore() {
        long before = Console.DEVICE.bridge().totals().get(Counter.PAUSED_SKIPS);
        drawDot();
        assertThat(drawDot().read(Console.FRAME, 1)).isEqualTo(1);
        assertThat(Console.DEVICE.bridge().totals().get(Counter.PAUSED_SKIPS)).isGreaterThan(before);

        recolorUnreported(2);
        assertThat(drawDot().read(Console.FRAME, 1)).isEqualTo(2);
    }

    @Test
    void aDrawSeesWhatASignalsHandlerStored() {
        psp.kernel = new Interrupts() {
            @Override
            public boolean signal(DisplayList list, int signal, int end) {
                recolorUnreported(3);
                return true;
            }
        };
        drawDot().set(0x0E, 0).set(0x0C, 0);

        assertThat(drawDot().read(Console.FRAME, 1)).isEqualTo(3);
    }
}
