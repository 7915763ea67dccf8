package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.RAM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a draw is spared, and that it leaves the same pixels without that. */
class DrawPathTest {
    private static final int POINTS = Guest.SIDE * Guest.SIDE;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRingIsStreamedAndEachDrawKeepsItsBytes(boolean discrete) {
        for (boolean streams : List.of(true, false)) {
            Options options =
                    Options.DEFAULTS.with(Option.STREAMED_COPIES, streams).with(Option.ASSUME_DISCRETE, discrete);
            try (Guest guest = new Guest(options, TamperedBackend.holdingBack())) {
                drawRing(guest);
                assertThat(guest.count(Counter.STREAMED_COPIES) > POINTS / 2).isEqualTo(streams);
                assertThat(guest.count(Counter.RENDER_PASSES)).isOne();
                for (int point = 0; point < POINTS; point++) {
                    assertThat(guest.pixel(point % Guest.SIDE, point / Guest.SIDE))
                            .isEqualTo(point + 1);
                }
            }
        }
    }

    @Test
    void whatTheGpuWroteToAStreamedPageIsDrawn() {
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS)) {
            drawRing(guest);
            guest.recorder.fill(RAM, Integer.BYTES, 0x0302);
            guest.write(RAM + Integer.BYTES, 777);
            guest.drawPoints(RAM, 1);
            assertThat(guest.pixel(2, 3)).isEqualTo(777);
        }
    }

    @Test
    void aPageThatIsLeftAloneIsMirroredAgain() {
        try (Guest guest = new Guest()) {
            drawRing(guest);
            for (int frame = 0; frame < 20; frame++) {
                guest.drawPoints(RAM, 1);
                guest.recorder.endFrame();
            }
            long uploaded = guest.count(Counter.UPLOADED_BYTES);
            guest.drawPoints(RAM, 1);
            assertThat(guest.count(Counter.UPLOADED_BYTES)).isEqualTo(uploaded);
        }
    }

    private static void drawRing(Guest guest) {
        guest.usePoints("value");
        for (int point = 0; point < POINTS; point++) {
            long address = RAM + (long) (point % 8) * Guest.POINT_BYTES;
            guest.writePoint(address, point % Guest.SIDE, point / Guest.SIDE, point + 1);
            guest.drawPoints(address, 1);
        }
    }

    @Test
    void aWriteElsewhereInTheBackingCostsNoUploadAndNoLoad() {
        try (Guest guest = new Guest()) {
            guest.usePoints("value");
            guest.writePoint(RAM, 0, 0, 7);
            guest.drawPoints(RAM, 1);
            List<Long> before = work(guest);
            for (int draw = 0; draw < 10; draw++) {
                guest.write(RAM + 0x4_0000 + 0x1000L * draw, draw);
                guest.drawPoints(RAM, 1);
            }
            assertThat(work(guest)).isEqualTo(before);
            assertThat(guest.count(Counter.REPEATED_DRAWS)).isGreaterThanOrEqualTo(9);
        }
    }

    @Test
    void uniformsThatAreSetAgainUnchangedAreNotUploaded() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.PUSHED_UNIFORMS, false))) {
            guest.use(
                    Guest.QUAD,
                    "DB_UNIFORMS(0) Draw { uint word; }; DB_COLOR(0, uvec4, color); void main() { color = uvec4(word); }");
            List<List<Long>> work = new ArrayList<>();
            for (int word : new int[] {5, 5, 6}) {
                guest.recorder.uniforms(0, Guest.words(word, 0, 0, 0));
                guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
                work.add(work(guest));
            }
            assertThat(work.get(1)).isEqualTo(work.get(0)).isNotEqualTo(work.get(2));
            assertThat(guest.pixel(0, 0)).isEqualTo(6);
        }
    }

    @Test
    void inlineDataOutlivesTheBatchThatFirstUsedIt() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.PUSHED_UNIFORMS, false))) {
            guest.use(
                    Guest.POINTS,
                    "DB_UNIFORMS(0) Draw { uint word; }; DB_COLOR(0, uvec4, color); void main() { color = uvec4(word); }");
            guest.recorder.vertexLayout(
                    VertexLayout.EMPTY.with(0, 0, 0, VertexFormat.UINT8_2).with(1, 0, 4, VertexFormat.UINT32));
            guest.recorder.uniforms(0, Guest.words(5, 0, 0, 0));
            guest.drawPoints(RAM, 1);
            for (int x = 0; x < Guest.SIDE; x++) {
                // So many bytes that the memory of earlier batches is used again.
                int[] points = new int[16 * 512];
                for (int draw = 0; draw < 40; draw++) {
                    Arrays.fill(points, x | (draw % 2) << 16);
                    guest.recorder.vertices(0, Guest.words(points), 2048);
                    guest.recorder.draw(Primitive.POINTS, 0, 16);
                }
                assertThat(guest.pixel(x, 0)).isEqualTo(5);
            }
        }
    }

    private static List<Long> work(Guest guest) {
        return List.of(
                guest.count(Counter.UPLOADED_BYTES),
                guest.count(Counter.SURFACE_LOADS),
                guest.count(Counter.RENDER_PASSES));
    }

    @ParameterizedTest
    @EnumSource(
            value = Primitive.class,
            names = {"TRIANGLE_FAN", "QUADS"})
    void sharedListsDrawWhatListsOfTheirOwnDo(Primitive primitive) {
        List<byte[]> pictures = new ArrayList<>();
        for (boolean shares : List.of(true, false)) {
            try (Guest guest = new Guest(Options.DEFAULTS.with(Option.SHARED_LISTS, shares))) {
                guest.usePoints("value");
                for (int vertex = 0; vertex < 64; vertex++) {
                    guest.writePoint(
                            RAM + (long) vertex * Guest.POINT_BYTES, vertex * 7 % 16, vertex * vertex % 13, vertex + 1);
                }
                guest.recorder.vertices(0, RAM, Guest.POINT_BYTES);
                guest.recorder.draw(primitive, 3, 40);
                guest.recorder.draw(primitive, 50, 4);
                assertThat(guest.count(Counter.SHARED_LISTS)).isEqualTo(shares ? 2 : 0);
                pictures.add(guest.read(Guest.SCREEN.address(), POINTS * Integer.BYTES));
            }
        }
        assertThat(pictures.get(0)).isEqualTo(pictures.get(1)).isNotEqualTo(new byte[POINTS * Integer.BYTES]);
    }

    @Test
    void testsAndCullingNeedNoPipelinesOfTheirOwn() {
        List<byte[]> pictures = new ArrayList<>();
        List<Long> pipelines = new ArrayList<>();
        for (boolean dynamic : List.of(true, false)) {
            try (Guest guest = new Guest(Options.DEFAULTS.with(Option.DYNAMIC_TESTS, dynamic))) {
                guest.recorder.depthTarget(Surface.of(RAM + 0x1_0000, Format.D16_UNORM, Guest.SIDE, Guest.SIDE));
                guest.usePaint("value");
                for (Compare compare : Compare.values()) {
                    for (Cull cull : List.of(Cull.NONE, Cull.FRONT, Cull.BACK)) {
                        guest.recorder.depthStencil(DepthStencil.depth(compare, true));
                        guest.recorder.cull(cull, Winding.CLOCKWISE);
                        guest.paint(
                                List.of(Compare.values()).indexOf(compare),
                                List.of(Cull.values()).indexOf(cull),
                                1,
                                1,
                                1);
                    }
                }
                pictures.add(guest.read(Guest.SCREEN.address(), POINTS * Integer.BYTES));
                pipelines.add(guest.count(Counter.PIPELINES));
                assertThat(guest.count(Counter.DYNAMIC_TEST_PIPELINES) > 0).isEqualTo(dynamic);
            }
        }
        assertThat(pictures.get(0)).isEqualTo(pictures.get(1)).contains(1);
        assertThat(pipelines.get(1) - pipelines.get(0)).isGreaterThanOrEqualTo(20);
    }

    @Test
    void aBatchOfMergedDrawsIsBoundedByWhatTheyRead() {
        try (Guest guest = Guest.unvalidated(Options.DEFAULTS)) {
            guest.usePoints("value");
            guest.recorder.scissor(8, 8, 1, 1);
            // The padding keeps each draw's bytes apart from the last one's.
            guest.recorder.vertices(0, RAM, 2 * Guest.POINT_BYTES);
            guest.recorder.draw(Primitive.POINTS, 0, 10_000);
            int draws = 0;
            while (draws < 2_000_000 && guest.count(Counter.BATCHES) == 0) {
                for (int point = 0; point < 10_000; point++, draws++) {
                    guest.recorder.draw(Primitive.POINTS, point, 1);
                }
            }
            assertThat(guest.count(Counter.BATCHES)).isPositive();
            assertThat(guest.count(Counter.MERGED_DRAWS)).isGreaterThan(draws / 2);
        }
    }
}
