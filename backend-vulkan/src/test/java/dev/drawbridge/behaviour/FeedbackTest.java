package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.OTHER;
import static dev.drawbridge.behaviour.Guest.RAM;
import static dev.drawbridge.behaviour.Guest.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drawbridge.Backend;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.RenderPass;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws that read their own target: the same pixels on every rung, and the least work on each. */
class FeedbackTest {
    /** Order matters to this, so a primitive that reads too early or too late shows. */
    private static final String ACCUMULATE = "dbOwnPixel(color) * 10 + value";

    private static final Options INTERLOCK = Options.DEFAULTS.with(Option.TILE_READS, false);
    private static final Options BARRIERS = INTERLOCK.with(Option.INTERLOCK, false);
    private static final Options SNAPSHOTS = BARRIERS.with(Option.IN_PASS_BARRIERS, false);
    private static final Options NOT_IN_PLACE = Options.DEFAULTS.with(Option.SAMPLE_IN_PLACE, false);

    static Stream<Options> rungs() {
        return Stream.of(Options.DEFAULTS, INTERLOCK, BARRIERS, SNAPSHOTS, Options.DEFAULTS.with(Option.EAGER, true));
    }

    private static Capabilities capabilities() {
        try (Device device =
                new VulkanProvider().openDevice(Options.DEFAULTS.with(Option.VALIDATION, true), new Tally())) {
            return device.capabilities();
        }
    }

    /** Writes points in row 0, with the values 1, 2, 3 and so on, and returns their bounds. */
    private static int[] writePoints(Guest guest, int... columns) {
        int[] bounds = new int[columns.length * 4];
        for (int i = 0; i < columns.length; i++) {
            guest.writePoint(RAM + (long) i * Guest.POINT_BYTES, columns[i], 0, i + 1);
            System.arraycopy(new int[] {columns[i], 0, 1, 1}, 0, bounds, i * 4, 4);
        }
        return bounds;
    }

    private static void sampleScreen(Guest guest, int sourceX, int x) {
        guest.usePaint("dbTexel(source, ivec2(value, 0))");
        guest.recorder.texture(0, SCREEN, Sampler.NEAREST);
        guest.recorder.promise().readsWithin(0, sourceX, 0, 1, 1);
        guest.paint(x, 0, 1, 1, sourceX);
    }

    @ParameterizedTest
    @MethodSource("rungs")
    void overlappingPrimitivesAndInstancesSeeEachOther(Options options) {
        try (Guest guest = new Guest(options)) {
            guest.usePoints(ACCUMULATE);
            writePoints(guest, 0, 1, 0);
            guest.recorder.vertices(0, RAM, Guest.POINT_BYTES);
            guest.recorder.draw(Primitive.POINTS, 0, 3, 0, 2);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0))).containsExactly(1313, 22);
        }
    }

    @ParameterizedTest
    @MethodSource("rungs")
    void oneDrawReadsBothWaysAndSeveralTargets(Options options) {
        try (Guest guest = new Guest(options)) {
            guest.write(SCREEN.address(), 5);
            guest.write(OTHER.address(), 7);
            guest.usePoints("value");
            guest.use(Guest.POINTS, """
                    layout(location = 0) flat in uint value;
                    DB_TEXTURE(0, usampler2D, source);
                    DB_COLOR(0, uvec4, color);
                    DB_COLOR(3, uvec4, other);
                    void main() {
                        color = dbOwnPixel(color) * 10 + value;
                        other = dbOwnPixel(other) * 10 + dbTexel(source, dbPixel());
                    }
                    """);
            guest.recorder.colorTarget(3, OTHER);
            guest.recorder.texture(0, SCREEN, Sampler.NEAREST);
            writePoints(guest, 0, 0);
            guest.drawPoints(RAM, 2);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(OTHER, 0, 0))).containsExactly(512, 755);
        }
    }

    @Test
    void aGpuThatOrdersReadsNeedsNoBarrierAndNoSnapshotEvenToOpenThePass() {
        assumeTrue(capabilities().orderedAttachmentReads(), "the device has no rasterization-order access");
        try (Guest guest = new Guest()) {
            guest.usePoints(ACCUMULATE);
            writePoints(guest, 0, 0, 0);
            guest.drawPoints(RAM, 3);
            assertThat(Stream.of(Counter.TILE_READS, Counter.IN_PASS_BARRIERS, Counter.SNAPSHOTS)
                            .map(guest::count))
                    .containsExactly(1L, 0L, 0L);
            assertThat(guest.pixel(0, 0)).isEqualTo(123);
        }
    }

    @Test
    void barriersStandOnlyBetweenPrimitivesAndDrawsThatOverlap() {
        try (Guest guest = Guest.unvalidated(BARRIERS)) {
            guest.usePoints(ACCUMULATE);
            guest.recorder.promise().primitiveBounds(writePoints(guest, 0, 1, 2, 1, 3), 5);
            guest.drawPoints(RAM, 5);
            assertThat(guest.count(Counter.IN_PASS_BARRIERS)).isOne();

            guest.usePaint(ACCUMULATE);
            guest.paint(8, 0, 1, 1, 9);
            assertThat(guest.count(Counter.IN_PASS_BARRIERS)).isOne();
            guest.paint(3, 0, 1, 1, 9);
            assertThat(guest.count(Counter.IN_PASS_BARRIERS)).isEqualTo(2);

            // A plain draw must not overtake the read before it.
            guest.usePaint("value");
            guest.paint(9, 0, 1, 1, 1);
            assertThat(guest.count(Counter.IN_PASS_BARRIERS)).isEqualTo(2);
            guest.paint(3, 0, 1, 1, 1);
            assertThat(guest.count(Counter.IN_PASS_BARRIERS)).isEqualTo(3);
            assertThat(List.of(guest.count(Counter.RENDER_PASSES), guest.count(Counter.SNAPSHOTS)))
                    .containsExactly(1L, 0L);
            assertThat(guest.pixel(1, 0)).isEqualTo(24);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, true, 2", "true, false, 40", "false, true, 3", "false, false, 41"})
    void promisedPrimitivesNeedOnlyAsManyGroupsAsLieOnOnePixel(boolean inPass, boolean regroups, int expected) {
        try (Guest guest = Guest.unvalidated((inPass ? BARRIERS : SNAPSHOTS).with(Option.REGROUPING, regroups))) {
            // Three points on each of 20 pixels, one pixel after another.
            int[] bounds = new int[60 * 4];
            for (int i = 0; i < 60; i++) {
                guest.writePoint(RAM + (long) i * Guest.POINT_BYTES, i / 3 % 10, i / 30, 1 + i % 3);
                System.arraycopy(new int[] {i / 3 % 10, i / 30, 1, 1}, 0, bounds, i * 4, 4);
            }
            guest.usePoints(ACCUMULATE);
            guest.recorder.promise().primitiveBounds(bounds, 60);
            guest.drawPoints(RAM, 60);
            assertThat(guest.count(inPass ? Counter.IN_PASS_BARRIERS : Counter.SNAPSHOTS))
                    .isEqualTo(expected);
            assertThat(guest.count(Counter.REGROUPED_DRAWS)).isEqualTo(regroups ? 1 : 0);
            assertThat(IntStream.range(0, 20).map(i -> guest.pixel(i % 10, i / 10)))
                    .containsOnly(123);
        }
    }

    /** Snapshots show an overlap inside a group, which lavapipe would hide between barriers. */
    @ParameterizedTest
    @CsvSource({"NONE, true, 5, 5", "BACK, true, 3, 3", "BACK, false, 5, 3", "FRONT, true, 3, 2"})
    void twoTrianglesOfACulledStripShareAGroup(Cull cull, boolean regroups, int groups, int layers) {
        try (Guest guest = new Guest(SNAPSHOTS.with(Option.REGROUPING, regroups))) {
            // It folds back and forth over one triangle.
            guest.use(
                    "void main() { int i = gl_VertexIndex % 3; gl_Position = vec4((i & 1) * 4 - 1, (i & 2) * 2 - 1, 0, 1); }",
                    "DB_COLOR(0, uvec4, color); void main() { color = dbOwnPixel(color) + 1; }");
            guest.recorder.cull(cull, Winding.CLOCKWISE);
            guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 7);
            assertThat(guest.count(Counter.SNAPSHOTS)).isEqualTo(groups);
            assertThat(guest.pixel(3, 3)).isEqualTo(layers);
        }
    }

    @Test
    void aRectangleThatTheShaderFormsIsOneGroupAndADrawThatKeepsWhatItReadsIsToo() {
        try (Guest guest = new Guest(BARRIERS)) {
            String vertex =
                    "layout(location = 0) in uint unused; void main() { gl_Position = vec4(vec2(dbCorner()) * 2 - 1, 0, 1); }";
            guest.recorder.vertexLayout(VertexLayout.of(VertexFormat.UINT32).withFirstVertex(0));
            guest.recorder.vertices(0, RAM, Integer.BYTES);
            guest.use(vertex, "DB_COLOR(0, uvec4, color); void main() { color = dbOwnPixel(color) + 1; }");
            guest.recorder.draw(Primitive.RECTANGLES, 0, 8);
            assertThat(guest.count(Counter.IN_PASS_BARRIERS)).isEqualTo(3);

            guest.use(
                    vertex,
                    "DB_COLOR(0, uvec4, color); DB_COLOR(1, uvec4, other); void main() { other = dbOwnPixel(color); }");
            guest.recorder.colorTarget(1, OTHER);
            guest.recorder.draw(Primitive.RECTANGLES, 0, 8);
            assertThat(guest.count(Counter.IN_PASS_BARRIERS)).isEqualTo(4);
            assertThat(guest.pixel(OTHER, 3, 9)).isEqualTo(4);
        }
    }

    @Test
    void rectanglesThatTheShaderFormsAreSortedByTheirPromisedBounds() {
        try (Guest guest = Guest.unvalidated(SNAPSHOTS)) {
            // Two on each of 8 pixels, after one that is not drawn.
            int[] bounds = new int[16 * 4];
            for (int i = 0; i < 16; i++) {
                guest.write(RAM + 8 + 8L * i, i / 2, 1 + i % 2);
                System.arraycopy(new int[] {i / 2, 0, 1, 1}, 0, bounds, i * 4, 4);
            }
            guest.use(
                    """
                    layout(location = 0) in uint column;
                    layout(location = 1) in uint word;
                    layout(location = 0) flat out uint value;
                    void main() {
                        gl_Position = vec4((vec2(column, 0) + vec2(dbCorner())) / 8 - 1, 0, 1);
                        value = word;
                    }
                    """,
                    "layout(location = 0) flat in uint value; DB_COLOR(0, uvec4, color); void main() { color = "
                            + ACCUMULATE + "; }");
            guest.recorder.vertexLayout(VertexLayout.of(VertexFormat.UINT32)
                    .with(1, 0, 0, VertexFormat.UINT32)
                    .withFirstVertex(0));
            guest.recorder.vertices(0, RAM, Integer.BYTES);
            guest.recorder.promise().primitiveBounds(bounds, 16);
            guest.recorder.draw(Primitive.RECTANGLES, 2, 32);
            assertThat(guest.count(Counter.SNAPSHOTS)).isEqualTo(2);
            assertThat(IntStream.range(0, 8).map(x -> guest.pixel(x, 0))).containsOnly(12);
        }
    }

    @Test
    void manyOverlappingPrimitivesTakeOneInterlockedDrawInTheOpenPass() {
        assumeAnInterlock();
        String body = """
                layout(location = 0) flat in uint value;
                DB_COLOR(0, uvec4, color);
                layout(location = 1) out uvec4 other;
                void main() {
                    if (value == 2) discard;
                    color = dbOwnPixel(color) * 3 + value;
                    other = uvec4(value);
                }
                """;
        int expected =
                IntStream.rangeClosed(1, 40).filter(value -> value != 2).reduce(5, (sum, value) -> sum * 3 + value);
        try (Guest guest = new Guest(INTERLOCK)) {
            guest.usePoints("value");
            writePoints(guest, new int[40]);
            guest.recorder.colorTarget(1, OTHER);
            guest.use(Guest.POINTS, body);
            guest.recorder.clearColor(0, 5, 0, 0, 0);
            guest.recorder.clearColor(1, 5, 0, 0, 0);
            guest.drawPoints(RAM, 1);
            guest.drawPoints(RAM + Guest.POINT_BYTES, 39);
            assertThat(Stream.of(Counter.INTERLOCKED_DRAWS, Counter.IN_PASS_BARRIERS, Counter.RENDER_PASSES)
                            .map(guest::count))
                    .containsExactly(1L, 2L, 1L);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0), guest.pixel(OTHER, 0, 0)))
                    .containsExactly(expected, 5, 40);
        }
    }

    @Test
    void interlockedDrawsThatShareOnlyTheLedgerAreKeptApart() {
        assumeAnInterlock();
        try (Guest guest = new Guest(INTERLOCK)) {
            guest.usePoints(ACCUMULATE);
            writePoints(guest, new int[6]);
            guest.drawPoints(RAM, 6);
            guest.recorder.colorTarget(1, OTHER);
            guest.use(Guest.POINTS, "DB_COLOR(1, uvec4, other); void main() { other = dbOwnPixel(other) + 1; }");
            guest.drawPoints(RAM, 6);
            assertThat(Stream.of(Counter.RENDER_PASSES, Counter.IN_PASS_BARRIERS)
                            .map(guest::count))
                    .containsExactly(1L, 1L);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(OTHER, 0, 0))).containsExactly(123456, 6);

            // Both targets are on the GPU now, so nothing else stands between their passes.
            long barriers = guest.count(Counter.BARRIERS);
            guest.drawPoints(RAM, 6);
            guest.recorder.colorTarget(1, SCREEN);
            guest.recorder.colorTarget(0, null);
            guest.drawPoints(RAM, 6);
            guest.recorder.submit();
            assertThat(guest.count(Counter.BARRIERS) - barriers).isOne();
        }
    }

    private static void assumeAnInterlock() {
        try (Device device = new VulkanProvider().openDevice(INTERLOCK, new Tally())) {
            assumeTrue(device.supports(Feature.INTERLOCK), "the device has no fragment shader interlock");
        }
    }

    @Test
    void aReadFromAnywhereNeverUsesTheTile() {
        try (Guest guest = new Guest()) {
            guest.usePaint("dbTexel(source, dbPixel()) + value");
            guest.recorder.texture(0, SCREEN, Sampler.NEAREST);
            guest.paintAll(4);
            assertThat(List.of(guest.count(Counter.TILE_READS), guest.count(Counter.SNAPSHOTS)))
                    .containsExactly(0L, 1L);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSnapshotHoldsOnlyItsRectangleAndServesUntilThatIsDrawnOver(boolean reuse) {
        List<List<Object>> copied = new ArrayList<>();
        Backend listening = new TamperedBackend((method, arguments, call) -> {
            if (method.equals("copyImage")) {
                copied.add(List.of(arguments).subList(2, 6));
            }
            return call.call();
        });
        try (Guest guest = new Guest(NOT_IN_PLACE.with(Option.SNAPSHOT_REUSE, reuse), listening)) {
            guest.write(SCREEN.address(), 0, 0, 7);
            sampleScreen(guest, 2, 5);
            sampleScreen(guest, 2, 6);
            assertThat(guest.count(Counter.SNAPSHOT_REUSES)).isEqualTo(reuse ? 1 : 0);
            guest.usePaint("value");
            guest.paint(2, 0, 1, 1, 8);
            sampleScreen(guest, 2, 7);
            assertThat(IntStream.of(5, 6, 7).map(x -> guest.pixel(x, 0))).containsExactly(7, 7, 8);
            assertThat(copied).hasSize(reuse ? 2 : 3).containsOnly(List.of(2, 0, 1, 1));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTargetIsSampledInPlaceOnlyWhereThePassHasNotWrittenAndWillNot(boolean validated) {
        assumeTrue(capabilities().feedbackLoops(), "the device or the layer has no feedback loop layout");
        long extraPass = validated ? 1 : 0;
        try (Guest guest = validated ? new Guest() : Guest.unvalidated(Options.DEFAULTS)) {
            guest.write(SCREEN.address(), 7);
            sampleScreen(guest, 0, 1);
            sampleScreen(guest, 0, 2);
            assertThat(Stream.of(Counter.IN_PLACE_SAMPLES, Counter.RENDER_PASSES)
                            .map(guest::count))
                    .containsExactly(2L, 1 + extraPass);
            sampleScreen(guest, 2, 3);
            assertThat(guest.count(Counter.RENDER_PASSES)).isEqualTo(2 + extraPass);
            guest.usePaint("value");
            guest.paint(2, 0, 1, 1, 9);
            assertThat(Stream.of(Counter.SNAPSHOTS, Counter.RENDER_PASSES).map(guest::count))
                    .containsExactly(0L, 3 + extraPass);
            assertThat(IntStream.range(0, 4).map(x -> guest.pixel(x, 0))).containsExactly(7, 7, 9, 7);
        }
    }

    @Test
    void aFiltersFootprintCountsAsRead() {
        try (Guest guest = new Guest()) {
            Surface screen = Surface.of(SCREEN.address(), Format.RGBA8_UNORM, 16, 16);
            guest.write(SCREEN.address(), 100, 200);
            guest.recorder.colorTarget(0, screen);
            guest.recorder.texture(0, screen, Sampler.LINEAR);
            guest.use(
                    Guest.QUAD,
                    "DB_TEXTURE(0, sampler2D, s); DB_COLOR(0, vec4, c); void main() { c = texture(s, vec2(0.75, 0.5) / 16); }");
            guest.recorder.promise().readsWithin(0, 0, 0, 1, 1);
            guest.paint(1, 0, 1, 1, 0);
            assertThat(List.of(guest.count(Counter.IN_PLACE_SAMPLES), guest.count(Counter.SNAPSHOTS)))
                    .containsExactly(0L, 1L);
            assertThat(guest.pixel(1, 0)).isEqualTo(125);
        }
    }

    /** A texture over depth shows it as it was before the draw, from a snapshot. */
    @ParameterizedTest
    @MethodSource("rungs")
    void depthIsReadAsItWasBeforeTheDraw(Options options) {
        try (Guest guest = new Guest(options)) {
            Surface depth = Surface.of(OTHER.address(), Format.D32_FLOAT, 16, 16);
            guest.recorder.depthTarget(depth);
            guest.recorder.clearDepth(0.25f);
            guest.recorder.depthStencil(DepthStencil.depth(Compare.ALWAYS, true));
            guest.recorder.texture(0, depth, Sampler.NEAREST);
            guest.use(Guest.QUAD, """
                    DB_TEXTURE(0, sampler2D, depth);
                    DB_COLOR(0, uvec4, color);
                    void main() { color = dbOwnPixel(color) * 100 + uint(dbTexel(depth, dbPixel()).r * 100); }
                    """);
            guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4, 0, 2);
            guest.paintAll(0);
            assertThat(guest.pixel(4, 4)).isEqualTo(252550);
            assertThat(guest.count(Counter.IN_PLACE_SAMPLES)).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"true, false, 1", "true, true, 0", "false, false, 0"})
    void aResultThatIsClearedUnusedIsNotStored(boolean discard, boolean used, int expected) {
        List<Integer> discarded = new ArrayList<>();
        Backend listening = new TamperedBackend((method, arguments, call) -> {
            if (method.equals("beginPass")) {
                discarded.add(((RenderPass) arguments[0]).discardedAspects(0));
            }
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.DISCARDED_STORES, discard), listening)) {
            guest.usePaint("value");
            guest.paintAll(1);
            guest.recorder.colorTarget(0, OTHER);
            guest.recorder.texture(0, SCREEN, Sampler.NEAREST);
            guest.usePaint(used ? "dbTexel(source, dbPixel())" : "value");
            guest.paintAll(1);
            guest.recorder.colorTarget(0, SCREEN);
            guest.recorder.clearColor(0, 2, 0, 0, 0);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(OTHER, 0, 0))).containsExactly(2, 1);
            assertThat(discarded).containsExactly(expected * ClearValue.COLOR, 0);
            assertThat(guest.count(Counter.DISCARDED_STORES)).isEqualTo(expected);
        }
    }
}
