package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.RAM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Backend;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rung serves rewritten vertices, and that earlier draws keep their bytes on each. */
class LadderTest {
    private static final Options NO_VERSIONS = Options.DEFAULTS.with(Option.PRIVATE_VERSIONS, false);

    private static Guest open(Options options) {
        Guest guest = new Guest(options, TamperedBackend.holdingBack());
        guest.usePoints("value");
        return guest;
    }

    private static void drawFresh(Guest guest, long address, int x) {
        guest.writePoint(address, x, 0, 100 + x);
        guest.drawPoints(address, 1);
    }

    private static void assertDrawn(Guest guest, int points) {
        for (int x = 0; x < points; x++) {
            assertThat(guest.pixel(x, 0)).as("point %d", x).isEqualTo(100 + x);
        }
    }

    private static List<Long> rungs(Guest guest) {
        return Stream.of(Counter.DIRECT_WRITES, Counter.PRIVATE_VERSIONS, Counter.ORDERED_COPIES)
                .map(guest::count)
                .toList();
    }

    @Test
    void aCleanMirrorCostsNothing() {
        try (Guest guest = open(Options.DEFAULTS)) {
            drawFresh(guest, RAM, 0);
            long uploaded = guest.count(Counter.UPLOADED_BYTES);
            guest.drawPoints(RAM, 1);
            assertThat(guest.count(Counter.UPLOADED_BYTES)).isEqualTo(uploaded);
        }
    }

    @Test
    void onlyConsumedBytesAreUploaded() {
        try (Guest guest = open(Options.DEFAULTS)) {
            drawFresh(guest, RAM, 0);
            long uploaded = guest.count(Counter.UPLOADED_BYTES);
            guest.writePoint(RAM + 8 * 5001, 1, 0, 101);
            guest.recorder.indices(IndexType.UINT32, Guest.words(5000, 5001));
            guest.recorder.drawIndexed(Primitive.POINTS, 1, 1, 0);
            assertThat(guest.count(Counter.UPLOADED_BYTES) - uploaded).isEqualTo(Guest.POINT_BYTES + Integer.BYTES);
            assertDrawn(guest, 2);
        }
    }

    @Test
    void unreadBytesOfAReadPageAreWrittenDirectly() {
        try (Guest guest = open(Options.DEFAULTS)) {
            drawFresh(guest, RAM, 0);
            drawFresh(guest, RAM + Guest.POINT_BYTES, 1);
            assertThat(rungs(guest)).containsExactly(2L, 0L, 0L);
            assertThat(guest.count(Counter.RENDER_PASSES)).isOne();
            assertDrawn(guest, 2);
        }
    }

    @Test
    void aSmallConflictingDrawGetsItsOwnVersionAndTheMirrorIsRepairedLater() {
        try (Guest guest = open(Options.DEFAULTS)) {
            drawFresh(guest, RAM, 0);
            drawFresh(guest, RAM, 1);
            assertThat(rungs(guest)).containsExactly(1L, 1L, 0L);
            assertThat(guest.count(Counter.RENDER_PASSES)).isOne();
            assertDrawn(guest, 2);

            guest.recorder.clearColor(0, 0, 0, 0, 0);
            guest.drawPoints(RAM, 1);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0))).containsExactly(0, 101);
            assertThat(rungs(guest)).containsExactly(2L, 1L, 0L);
        }
    }

    @Test
    void aDrawBeyondEitherLimitTakesTheOrderedCopy() {
        for (Options options : List.of(
                Options.DEFAULTS.with(Option.PRIVATE_VERSION_VERTICES, 0),
                Options.DEFAULTS.with(Option.PRIVATE_VERSION_BYTES, 7),
                NO_VERSIONS)) {
            try (Guest guest = open(options)) {
                drawFresh(guest, RAM, 0);
                drawFresh(guest, RAM, 1);
                assertThat(rungs(guest)).containsExactly(1L, 0L, 1L);
                assertThat(guest.count(Counter.RENDER_PASSES)).isEqualTo(2);
                assertDrawn(guest, 2);
            }
        }
    }

    @Test
    void aBatchInFlightStillReadsItsBytes() {
        try (Guest guest = open(NO_VERSIONS)) {
            drawFresh(guest, RAM, 0);
            guest.recorder.submit();
            drawFresh(guest, RAM, 1);
            assertDrawn(guest, 2);
            assertThat(rungs(guest)).containsExactly(1L, 0L, 1L);
        }
    }

    @Test
    void indicesAndUniformsGetVersionsToo() {
        try (Guest guest = open(Options.DEFAULTS)) {
            guest.use(Guest.POINTS, """
                    layout(location = 0) flat in uint value;
                    DB_UNIFORMS(0) Draw { uint offset; };
                    DB_COLOR(0, uvec4, color);
                    void main() { color = uvec4(value + offset); }
                    """);
            guest.recorder.vertices(0, RAM, Guest.POINT_BYTES);
            guest.recorder.indices(IndexType.UINT32, RAM + 0x100);
            guest.recorder.uniforms(0, RAM + 0x200, 4);
            for (int x = 0; x < 3; x++) {
                guest.writePoint(RAM + (long) x * Guest.POINT_BYTES, x, 0, 100);
                guest.write(RAM + 0x100, x);
                guest.write(RAM + 0x200, x);
                guest.recorder.drawIndexed(Primitive.POINTS, 0, 1, 0);
            }
            assertThat(guest.count(Counter.PRIVATE_VERSIONS)).isEqualTo(4);
            assertThat(guest.count(Counter.RENDER_PASSES)).isOne();
            assertDrawn(guest, 3);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void trackingRetiresWhenQuietAndReturnsWhenItWouldPay(boolean adaptive) {
        try (Guest guest = open(NO_VERSIONS.with(Option.ADAPTIVE_READ_TRACKING, adaptive))) {
            drawFresh(guest, RAM, 0);
            for (int batch = 0; batch < 16; batch++) {
                guest.drawPoints(RAM, 1);
                guest.recorder.submit();
            }
            assertThat(guest.count(Counter.UNTRACKED_BATCHES)).isZero();

            // An untracked batch counts as reading everything, also while it is only in flight.
            guest.drawPoints(RAM, 1);
            guest.recorder.submit();
            drawFresh(guest, RAM + 0x100, 1);
            assertThat(guest.count(Counter.ORDERED_COPIES)).isEqualTo(adaptive ? 1 : 0);
            guest.gpu.await(guest.recorder.submit());
            assertThat(guest.count(Counter.UNTRACKED_BATCHES)).isEqualTo(adaptive ? 2 : 0);

            guest.drawPoints(RAM, 1);
            drawFresh(guest, RAM + 0x200, 2);
            assertThat(guest.count(Counter.ORDERED_COPIES)).isEqualTo(adaptive ? 1 : 0);
            assertDrawn(guest, 3);
        }
    }

    @Test
    void stagingThatRunsOutRollsTheBatchOverBetweenDraws() {
        try (Guest guest = open(Options.DEFAULTS.with(Option.STAGING_BYTES, 256).with(Option.BATCHES_IN_FLIGHT, 2))) {
            for (int draw = 0; draw < 256; draw++) {
                guest.writePoint(RAM, draw % 16, draw / 16, draw + 1);
                guest.drawPoints(RAM, 1);
            }
            assertThat(guest.count(Counter.BATCHES)).isGreaterThan(4);
            for (int draw = 0; draw < 256; draw++) {
                assertThat(guest.pixel(draw % 16, draw / 16)).isEqualTo(draw + 1);
            }
        }
    }

    @Test
    void aMirrorThatGrowsKeepsWhatTheGpuWrote() {
        try (Guest guest = open(Options.DEFAULTS)) {
            long boundary = RAM + 0x1_0000;
            guest.recorder.upload(boundary - Guest.POINT_BYTES, Guest.words(0, 100));
            guest.drawPoints(boundary - Guest.POINT_BYTES, 1);
            guest.recorder.clearColor(0, 0, 0, 0, 0);
            guest.writePoint(boundary, 1, 0, 101);
            guest.drawPoints(boundary - Guest.POINT_BYTES, 2);
            assertDrawn(guest, 2);
        }
    }

    @Test
    void verticesFarFromTheStreamsStartCostNoMemoryOnTheWay() {
        long[] largest = {0};
        Backend measuring = new TamperedBackend((method, arguments, call) -> {
            largest[0] = Math.max(largest[0], method.equals("createBuffer") ? (int) arguments[0] : 0);
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS, measuring)) {
            guest.usePoints("value");
            guest.writePoint(RAM, 0, 0, 100);
            int first = (int) (RAM / Guest.POINT_BYTES);
            guest.recorder.vertices(0, 0, Guest.POINT_BYTES);
            guest.recorder.draw(Primitive.POINTS, first, 1);
            assertDrawn(guest, 1);
            assertThat(largest[0]).isLessThan(5 << 20);
        }
    }

    @Test
    void aRejectedDrawErasesNothingThatEarlierDrawsOwn() {
        try (Guest guest = open(Options.DEFAULTS)) {
            drawFresh(guest, RAM, 0);
            assertThatThrownBy(() -> guest.drawPoints(0, 1)).isInstanceOf(BadCommandException.class);
            assertThat(guest.memory.isGpuOwned(Guest.SCREEN.address(), 1)).isTrue();
            drawFresh(guest, RAM, 1);
            assertDrawn(guest, 2);
        }
    }
}
