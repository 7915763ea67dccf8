package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Eight draws of a column each, with and without {@link Option#MERGE_DRAWS}. */
public class MergeTest extends PixelSuite {
    private static final int DRAWS = 8;
    private static final int STRIDE = 12;

    private static final String VERTEX = """
            layout(location = 0) in vec3 vertex;
            layout(location = 0) flat out float value;
            void main() {
                gl_Position = vec4(vertex.x / 4 - 1, vertex.y * 2 - 1, 0, 1);
                value = vertex.z;
            }
            """;

    private static final String FRAGMENT = """
            layout(location = 0) flat in float value;
            DB_PUSH_CONSTANTS Draw { float added; };
            DB_COLOR(0, vec4, color);
            void main() { color = vec4(value, added, 0, 0); }
            """;

    /** Two triangles for each column, with its number and one as their value. */
    private static byte[] columns(int first, int end) {
        return Console.floats(IntStream.range(first, end)
                        .boxed()
                        .flatMapToDouble(x -> Arrays.stream(Pixels.of(
                                x, 0, x + 1, x + 1, 0, x + 1, x, 1, x + 1, x, 1, x + 1, x + 1, 0, x + 1, x + 1, 1,
                                x + 1)))
                        .toArray())
                .array();
    }

    private void check(
            Object what, long merged, Pixels expected, Consumer<Console> before, BiConsumer<Console, Integer> draw) {
        each(List.of(true, false), merges -> {
            // The draw at which a page starts to be streamed comes from another buffer.
            Console console = console(with(Option.MERGE_DRAWS, merges).with(Option.STREAMED_COPIES, false));
            Surface target = console.blank(Format.RG16_FLOAT, DRAWS, 1);
            console.use(VERTEX, FRAGMENT);
            console.recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_3));
            console.recorder.colorTarget(0, target);
            console.recorder.blend(0, Blend.of(Blend.Factor.ONE, Blend.Factor.ONE));
            long counted = console.counting(Counter.MERGED_DRAWS, () -> {
                // Loading the target would stage its bytes between those of the first two draws.
                console.recorder.clearColor(0, 0, 0, 0, 0);
                before.accept(console);
                IntStream.range(0, DRAWS).forEach(column -> draw.accept(console, column));
            });
            console.expect(what + ", merging " + merges, target, expected);
            assertThat(counted).as("draws merged of %s", what).isEqualTo(merges ? merged : 0);
        });
    }

    private static Consumer<Console> bind(Source source) {
        return console -> source.vertices(console, 0, columns(0, DRAWS), STRIDE);
    }

    private static void drawColumn(Console console, int column) {
        console.recorder.draw(Primitive.TRIANGLES, 6 * column, 6);
    }

    private static double[] plain(int x, int y) {
        return Pixels.of(x + 1, 0);
    }

    @Test
    protected void adjacentVerticesAreMerged() {
        each(
                List.of(Source.values()),
                source -> check(source, DRAWS - 1, MergeTest::plain, bind(source), MergeTest::drawColumn));
    }

    @Test
    protected void verticesThatAreBoundAnewForEachDrawAreMerged() {
        check("inline", DRAWS - 1, MergeTest::plain, console -> {}, (console, column) -> {
            Source.INLINE.vertices(console, 0, columns(column, column + 1), STRIDE);
            drawColumn(console, 0);
        });
        long[] address = new long[1];
        check(
                "guest",
                DRAWS - 1,
                MergeTest::plain,
                console -> address[0] = console.store(columns(0, DRAWS)),
                (console, column) -> {
                    console.recorder.vertices(0, address[0] + 6L * STRIDE * column, STRIDE);
                    drawColumn(console, 0);
                });
    }

    @Test
    protected void adjacentIndicesAreMerged() {
        int[] backwards = IntStream.range(0, 6 * DRAWS)
                .map(index -> 6 * DRAWS + 1 - index)
                .toArray();
        each(
                List.of(Source.GUEST, Source.INLINE),
                source -> each(
                        List.of(IndexType.values()),
                        type -> check(
                                source + " " + type,
                                DRAWS - 1,
                                MergeTest::plain,
                                bind(Source.GUEST).andThen(console -> source.indices(console, type, backwards)),
                                (console, column) ->
                                        console.recorder.drawIndexed(Primitive.TRIANGLES, 6 * column, 6, -2))));
    }

    @Test
    protected void aChangeOfStateKeepsDrawsApart() {
        check(
                "push constants",
                DRAWS - 2,
                (x, y) -> Pixels.of(x + 1, x < 4 ? 0 : 9),
                bind(Source.GUEST),
                changing(recorder -> recorder.pushConstants(Console.floats(9))));
        check(
                "scissor",
                DRAWS - 2,
                (x, y) -> Pixels.of(x < 6 ? x + 1 : 0, 0),
                bind(Source.GUEST),
                changing(recorder -> recorder.scissor(4, 0, 2, 1)));
        check(
                "mask",
                DRAWS - 2,
                (x, y) -> Pixels.of(x < 4 ? x + 1 : 0, 0),
                bind(Source.GUEST),
                changing(recorder -> recorder.blend(0, Blend.OFF.withWriteMask(2))));
        check(
                "query",
                DRAWS - 2,
                MergeTest::plain,
                bind(Source.GUEST),
                changing(recorder -> recorder.occlusionQuery(0)));
    }

    private static BiConsumer<Console, Integer> changing(Consumer<Recorder> change) {
        return (console, column) -> {
            if (column == 4) {
                change.accept(console.recorder);
            }
            drawColumn(console, column);
        };
    }

    @Test
    protected void aShaderStillSeesItsOwnVertexNumbers() {
        check(
                "gl_VertexIndex",
                0,
                MergeTest::plain,
                console -> console.use(VERTEX.replace("vertex.z", "vertex.z + gl_VertexIndex / 6"), FRAGMENT),
                (console, column) -> {
                    Source.INLINE.vertices(console, 0, columns(column, column + 1), STRIDE);
                    drawColumn(console, 0);
                });
    }

    @Test
    protected void stripsGapsAndInstancesAreNotMerged() {
        check(
                "backwards",
                0,
                MergeTest::plain,
                bind(Source.GUEST),
                (console, column) -> drawColumn(console, DRAWS - 1 - column));
        check(
                "instances",
                0,
                (x, y) -> Pixels.of(2 * (x + 1), 0),
                bind(Source.GUEST),
                (console, column) -> console.recorder.draw(Primitive.TRIANGLES, 6 * column, 6, 0, 2));
        check(
                "strips",
                0,
                MergeTest::plain,
                console -> Source.GUEST.vertices(
                        console,
                        0,
                        Console.floats(IntStream.range(0, 4 * DRAWS)
                                        .boxed()
                                        .flatMapToDouble(at -> Arrays.stream(
                                                Pixels.of((at >> 2) + at % 2, at >> 1 & 1, (at >> 2) + 1)))
                                        .toArray())
                                .array(),
                        STRIDE),
                (console, column) -> console.recorder.draw(Primitive.TRIANGLE_STRIP, 4 * column, 4));
    }
}
