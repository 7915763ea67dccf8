package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.WriteTracking;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a compared backing compares, and what it is spared. */
class ComparisonTest {
    private static final long COMPARED = 0x1000_0000;
    private static final Surface TEXTURE = Surface.of(COMPARED, Format.R32_UINT, 16, 16);
    private static final Surface TARGET =
            Surface.of(COMPARED + 4096, Format.R32_UINT, 16, 16).withPitch(128);

    private final int[] words = new int[2048];

    private Guest open(Options options) {
        Guest guest = new Guest(options);
        guest.memory.map(COMPARED, Backing.of(words, WriteTracking.COMPARED));
        guest.usePaint("texelFetch(source, ivec2(0), 0).x + value");
        guest.recorder.texture(0, TEXTURE, Sampler.NEAREST);
        return guest;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTargetIsComparedOnlyUntilItIsDrawnTo(boolean skips) {
        try (Guest guest = open(Options.DEFAULTS.with(Option.OWNED_SKIPS, skips))) {
            guest.recorder.colorTarget(0, TARGET);
            guest.paintAll(1);
            long before = guest.count(Counter.COMPARED_BYTES);
            words[0] = 10;
            guest.paintAll(2);

            assertThat(guest.count(Counter.COMPARED_BYTES) - before)
                    .isEqualTo(TEXTURE.sizeBytes() + (skips ? 0 : TARGET.sizeBytes()));
            guest.memory.acquire(TARGET.address(), 4);
            assertThat(words[1024]).isEqualTo(12);
        }
    }

    @Test
    void pixelsBetweenTwoStoresKeepTheirSamples() {
        try (Guest guest = open(Options.DEFAULTS.with(Option.RENDER_SCALE, 2))) {
            guest.recorder.colorTarget(0, TEXTURE);
            guest.usePaint("gl_FragCoord.x");
            guest.paintAll(0);
            guest.memory.acquire(COMPARED, TEXTURE.sizeBytes());
            words[1] = 100;
            words[9] = 200;
            guest.recorder.colorTarget(0, Guest.SCREEN);
            guest.usePaint("texelFetch(source, dbPixel() * 2, 0).x");
            guest.paintAll(0);

            for (int x = 0; x < Guest.SIDE; x++) {
                assertThat(guest.pixel(x, 0)).isEqualTo(x == 1 ? 100 : x == 9 ? 200 : 2 * x);
            }
        }
    }

    @Test
    void aTargetThatWasHandedBackIsComparedAgain() {
        try (Guest guest = open(Options.DEFAULTS)) {
            Surface drawn = Surface.of(COMPARED, Format.R32_UINT, 16, 16);
            guest.recorder.colorTarget(0, drawn);
            guest.recorder.clearColor(0, 5, 0, 0, 0);
            guest.recorder.hostReadBarrier(COMPARED, drawn.sizeBytes());
            long ticket = guest.recorder.submit();
            guest.recorder.colorTarget(0, Guest.SCREEN);
            guest.paint(0, 0, 1, 1, 0);
            guest.paint(0, 0, 1, 1, 0);
            guest.gpu.await(ticket);
            words[0] = 6;
            guest.paint(1, 0, 1, 1, 0);

            assertThat(guest.pixel(0, 0)).isEqualTo(5);
            assertThat(guest.pixel(1, 0)).isEqualTo(6);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriteBackUndoesNoStoreThatItCanSee(boolean byBarrier) {
        try (Guest guest = open(Options.DEFAULTS)) {
            guest.recorder.colorTarget(0, TARGET);
            guest.paintAll(1);
            if (byBarrier) {
                guest.recorder.hostReadBarrier(TARGET.address(), 8);
            }
            words[1025] = 0x0707_0707;
            guest.gpu.await(guest.recorder.submit());
            guest.memory.acquire(TARGET.address(), 8);

            assertThat(words[1024]).isEqualTo(1);
            assertThat(words[1025]).isEqualTo(0x0707_0707);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPauseComparesEachByteOnceAndStillHearsReports(boolean skips) {
        try (Guest guest = open(Options.DEFAULTS.with(Option.PAUSED_SKIPS, skips))) {
            guest.memory.cpuPaused();
            for (int x = 0; x < 4; x++) {
                // The same bytes under another name.
                guest.recorder.texture(0, Surface.of(COMPARED, Format.R32_UINT, 16 << x, 16 >> x), Sampler.NEAREST);
                guest.paint(x, 0, 1, 1, 1);
            }
            assertThat(guest.count(Counter.COMPARED_BYTES)).isEqualTo((skips ? 1 : 4) * TEXTURE.sizeBytes());

            words[0] = 10;
            guest.memory.written(COMPARED, 4);
            guest.paint(4, 0, 1, 1, 1);
            guest.paint(4, 1, 1, 1, 1);
            guest.memory.cpuResumed();
            words[0] = 20;
            guest.memory.cpuPaused();
            guest.paint(5, 0, 1, 1, 1);
            guest.memory.cpuResumed();
            words[0] = 30;
            guest.paint(6, 0, 1, 1, 1);

            assertThat(new int[] {guest.pixel(3, 0), guest.pixel(4, 0), guest.pixel(5, 0), guest.pixel(6, 0)})
                    .containsExactly(1, 11, 21, 31);
        }
    }
}
