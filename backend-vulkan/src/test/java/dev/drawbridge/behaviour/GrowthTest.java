package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.RAM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Surface;
import org.junit.jupiter.api.Test;

/** What bounds the cost of a great many things changes no result. */
class GrowthTest {
    @Test
    void surfacesPiledOnOneByteAreEvictedAndKeepWhatWasDrawn() {
        try (Guest guest = Guest.unvalidated(Options.DEFAULTS)) {
            int count = 300;
            for (int i = 1; i <= count; i++) {
                guest.recorder.colorTarget(
                        0, Surface.of(RAM, Format.R32_UINT, 1, 2).withPitch(4 * i));
                guest.recorder.clearColor(0, i, 0, 0, 0);
            }
            assertThat(guest.count(Counter.EVICTIONS)).isBetween(count - 128L, count - 64L);
            assertThat(guest.word(RAM)).isEqualTo(count);
            for (int i = 1; i <= count; i++) {
                assertThat(guest.word(RAM + 4L * i)).isEqualTo(i);
            }
        }
    }

    @Test
    void manySmallSurfacesUnderALargeOneAreKept() {
        try (Guest guest = Guest.unvalidated(Options.DEFAULTS)) {
            for (int i = 0; i < 300; i++) {
                guest.recorder.colorTarget(0, Surface.of(RAM + 4L * i, Format.R32_UINT, 1, 1));
                guest.recorder.clearColor(0, i, 0, 0, 0);
            }
            guest.recorder.colorTarget(0, Surface.of(RAM, Format.R32_UINT, 300, 1));
            guest.recorder.clearColor(0, 7, 0, 0, 0);
            guest.recorder.clearColor(0, 8, 0, 0, 0);
            assertThat(guest.word(RAM)).isEqualTo(8);
            assertThat(guest.count(Counter.EVICTIONS)).isZero();
        }
    }

    @Test
    void barriersAwaitedLongAfterwardsEachDeliverTheirOwnBytes() {
        try (Guest guest = Guest.unvalidated(Options.DEFAULTS)) {
            long[] tickets = new long[100];
            for (int i = 0; i < tickets.length; i++) {
                guest.recorder.fill(RAM + 4L * i, 4, i + 1);
                guest.recorder.hostReadBarrier(RAM + 4L * i, 4);
                tickets[i] = guest.recorder.submit();
            }
            for (int i = 0; i < tickets.length; i++) {
                assertThat(guest.ram.getInt(4 * i)).isZero();
                guest.gpu.await(tickets[i]);
                assertThat(guest.ram.getInt(4 * i)).isEqualTo(i + 1);
            }
        }
    }
}
