package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Something small between each two of 64 draws costs neither a pass nor a barrier each. Each draw paints a pixel of its own. */
public class BetweenDrawsTest extends PixelSuite {
    private static final int DRAWS = 64;
    private static final int MAX_PASSES = 2;
    private static final int MAX_BARRIERS = 6;

    private static final String COLOR = "DB_PUSH_CONSTANTS Draw { uint value; }; DB_COLOR(0, uvec4, color);";
    private static final String ADD = """
            layout(local_size_x = 1) in;
            DB_STORAGE(1) Result { uint result; };
            DB_PUSH_CONSTANTS Job { uint value; };
            void main() { result += value; }
            """;

    /** What reads some bytes, of which the draw paints the last word. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
    private enum Reader {
        UNIFORMS(16, 256, 65_536),
        STORAGE(4, 4096, 1 << 20),
        VERTICES(16, 1200, 1 << 17);

        final List<Integer> sizes;

        Reader(Integer... sizes) {
            this.sizes = List.of(sizes);
        }

        void bind(Console console, long address, int bytes) {
            switch (this) {
                case UNIFORMS -> {
                    paint(
                            console,
                            "DB_UNIFORMS(0) Block { uvec4 rows[%d]; };".formatted(bytes / 16),
                            "rows[rows.length() - 1].w");
                    console.recorder.uniforms(0, address, bytes);
                }
                case STORAGE -> {
                    paint(console, "readonly DB_STORAGE(0) Block { uint words[]; };", "words[words.length() - 1]");
                    console.recorder.storage(0, address, bytes, Access.READ);
                }
                case VERTICES -> {
                    console.use(
                            """
                            layout(location = 0) in uint word;
                            layout(location = 0) flat out uint shown;
                            void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1; shown = word; }
                            """,
                            COLOR + "layout(location = 0) flat in uint shown; void main() { color = uvec4(shown); }");
                    console.recorder.vertexLayout(VertexLayout.of(VertexFormat.UINT32));
                    console.recorder.vertices(0, address, 4);
                }
            }
        }

        void draw(Console console, int bytes) {
            console.recorder.draw(
                    this == VERTICES ? Primitive.POINTS : Primitive.TRIANGLE_STRIP,
                    0,
                    this == VERTICES ? bytes / 4 : 4);
        }
    }

    /** What puts a value in a word. */
    private enum Writer {
        CPU,
        UPLOAD,
        FILL,
        COPY,
        COPY_OF_UPLOAD;

        void write(Console console, long address, int value) {
            switch (this) {
                case CPU -> console.write(address, Console.words(value).array());
                case UPLOAD -> console.recorder.upload(address, Console.words(value));
                case FILL -> console.recorder.fill(address, 4, value);
                case COPY ->
                    console.recorder.copy(console.store(Console.words(value).array()), address, 4);
                case COPY_OF_UPLOAD -> {
                    long source = console.allocate(4);
                    console.recorder.upload(source, Console.words(value));
                    console.recorder.copy(source, address, 4);
                }
            }
        }
    }

    private static void paint(Console console, String declarations, String expression) {
        console.use(Console.COVER, COLOR + declarations + "void main() { color = uvec4(%s); }".formatted(expression));
    }

    private static void paintValue(Console console, int value) {
        paint(console, "", "value");
        console.recorder.pushConstants(Console.words(value));
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    private static void add(Console console, long address, int value) {
        console.useCompute(ADD);
        console.recorder.storage(1, address, 4, Access.READ_WRITE);
        console.recorder.pushConstants(Console.words(value));
        console.recorder.dispatch(1, 1, 1);
    }

    /** Runs the steps in a batch of their own, and expects pixel {@code i} to be {@code i + 1}. */
    private static void run(Console console, Object what, int maxBarriers, IntConsumer step) {
        Surface target = console.blank(Format.R32_UINT, DRAWS, 1);
        console.recorder.colorTarget(0, target);
        long barriers = console.count(Counter.BARRIERS);
        long passes = console.counting(
                Counter.RENDER_PASSES,
                () -> IntStream.range(0, DRAWS).forEach(i -> {
                    console.recorder.viewport((float) i, 0, 1, 1, 0, 1);
                    step.accept(i);
                }));
        assertThat(passes).as("%s: passes", what).isBetween(1L, (long) MAX_PASSES);
        assertThat(console.count(Counter.BARRIERS) - barriers)
                .as("%s: barriers", what)
                .isLessThanOrEqualTo(maxBarriers);
        console.expect(what, target, (x, y) -> Pixels.of(x + 1, 0, 0, 0));
    }

    private static long[] longs(Console console, long address) {
        long[] values = new long[DRAWS];
        Console.wrap(console.read(address, 8L * DRAWS)).asLongBuffer().get(values);
        return values;
    }

    /** Case 16 is an upload into 256 bytes of uniforms. */
    @Test
    protected void aBindingOfAnySizeIsRewrittenByAnyMeans() {
        Console console = console();
        long end = console.allocate(1 << 20) + (1 << 20);
        each(
                List.of(Reader.values()),
                reader -> each(
                        reader.sizes,
                        bytes -> each(List.of(Writer.values()), writer -> {
                            reader.bind(console, end - bytes, bytes);
                            run(console, List.of(reader, bytes, writer), MAX_BARRIERS, i -> {
                                writer.write(console, end - 4, i + 1);
                                reader.draw(console, bytes);
                            });
                            assertThat(Console.wrap(console.read(end - 4, 4)).getInt())
                                    .isEqualTo(DRAWS);
                        })));
    }

    @Test
    protected void aSampledSurfaceOfAnySizeIsRewrittenByAnyMeans() {
        Console console = console();
        each(
                List.of(1, 32, 256),
                side -> each(List.of(Writer.CPU, Writer.UPLOAD), writer -> {
                    Surface texture = console.blank(Format.R32_UINT, side, side);
                    paint(
                            console,
                            "DB_TEXTURE(0, usampler2D, skin);",
                            "texelFetch(skin, textureSize(skin, 0) - 1, 0).x");
                    console.recorder.texture(0, texture, Sampler.NEAREST);
                    run(console, List.of(side, writer), MAX_BARRIERS, i -> {
                        writer.write(console, texture.address() + texture.sizeBytes() - 4, i + 1);
                        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
                    });
                }));
    }

    /** Its texels are converted on the way to the image. */
    @Test
    protected void eachDrawLoadsAnotherSurface() {
        Console console = console();
        paint(
                console,
                "DB_TEXTURE(0, sampler2D, skin);",
                "round(texelFetch(skin, ivec2(0), 0).x * 16777215.0 / 65793.0)");
        run(console, "loads", MAX_BARRIERS, i -> {
            console.recorder.texture(
                    0,
                    Surface.of(console.store(Console.words((i + 1) * 65_793).array()), Format.D24_S8, 1, 1),
                    Sampler.NEAREST);
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        });
    }

    @Test
    protected void theCpuReadsEachUploadWithNoWait() {
        Console console = console();
        long address = console.allocate(4);
        run(console, "acquires", MAX_BARRIERS, i -> {
            Writer.UPLOAD.write(console, address, i + 1);
            paintValue(console, Console.wrap(console.read(address, 4)).getInt());
        });
    }

    @Test
    protected void aLargeVersionServesUntilItsBytesAreWrittenAgain() {
        Console console = console();
        long address = console.allocate(1200);
        Reader.VERTICES.bind(console, address, 1200);
        long before = console.count(Counter.LARGE_VERSIONS);
        run(console, "three draws a write", MAX_BARRIERS, i -> {
            Writer.CPU.write(console, address + 1196, i + 1);
            IntStream.range(0, 3).forEach(again -> Reader.VERTICES.draw(console, 1200));
        });
        assertThat(console.count(Counter.LARGE_VERSIONS) - before).isEqualTo(DRAWS - 2);
    }

    @Test
    protected void uploadedIndicesAreReadWithNoStall() {
        Console console = console();
        long indices = console.allocate(4);
        Reader.VERTICES.bind(
                console,
                console.store(
                        Console.words(IntStream.rangeClosed(1, DRAWS).toArray()).array()),
                0);
        console.recorder.indices(IndexType.UINT32, indices);
        run(console, "indices", MAX_BARRIERS, i -> {
            Writer.UPLOAD.write(console, indices, i);
            console.recorder.drawIndexed(Primitive.POINTS, 0, 1, 0);
        });
    }

    @Test
    protected void moreUploadsThanTheHostKeepsAllArrive() {
        Console console = console();
        int pages = 2100;
        long address = console.memory.allocate(4096L * pages).address();
        IntStream.range(0, pages).forEach(page -> console.recorder.fill(address + 4096L * page, 4, page));
        long gathered = console.allocate(4L * pages);
        IntStream.range(0, pages)
                .forEach(page -> console.recorder.copy(address + 4096L * page, gathered + 4L * page, 4));
        assertThat(console.read(gathered, 4L * pages))
                .isEqualTo(Console.words(IntStream.range(0, pages).toArray()).array());
    }

    /** Case 18. */
    @Test
    protected void anOcclusionReportFollowsEachDraw() {
        Console console = console();
        each(List.of(true, false), resets -> {
            long reports = console.allocate(8L * DRAWS);
            console.recorder.resetQuery(5);
            console.recorder.occlusionQuery(5);
            run(console, "resets " + resets, MAX_BARRIERS, i -> {
                if (resets) {
                    console.recorder.resetQuery(5);
                }
                console.recorder.viewport((float) i, 0, 1 + i % 3, 1, 0, 1);
                paintValue(console, i + 1);
                console.recorder.copyQueries(5, 1, reports + 8L * i);
                console.recorder.hostReadBarrier(reports + 8L * i, 8);
            });
            long[] areas = LongStream.range(0, DRAWS)
                    .map(i -> Math.min(1 + i % 3, DRAWS - i))
                    .toArray();
            if (!resets) {
                Arrays.parallelPrefix(areas, Long::sum);
            }
            assertThat(longs(console, reports)).isEqualTo(areas);
        });
    }

    /** Case 19. */
    @Test
    protected void aStencilWriteMaskMakesNoPipeline() {
        Console console = console();
        Surface depth = console.blank(Format.D24_S8, DRAWS, 1);
        console.recorder.depthTarget(depth);
        console.recorder.stencilReference(0xFF, 0xFF);
        long before = console.count(Counter.PIPELINES);
        run(console, "masks", MAX_BARRIERS, i -> {
            Stencil replace =
                    new Stencil(Compare.ALWAYS, Stencil.Op.KEEP, Stencil.Op.KEEP, Stencil.Op.REPLACE, 0xFF, i + 1);
            console.recorder.depthStencil(DepthStencil.OFF.withStencil(replace, replace));
            paintValue(console, i + 1);
        });
        assertThat(console.count(Counter.PIPELINES) - before).isLessThanOrEqualTo(4);
        console.expect("masks", depth, (x, y) -> Pixels.of(0, x + 1, 0, 0));
    }

    @Test
    protected void aTimestampIsReportedAfterEachDraw() {
        Console console = console();
        long reports = console.allocate(8L * DRAWS);
        run(console, "timestamps", MAX_BARRIERS, i -> {
            paintValue(console, i + 1);
            console.recorder.timestamp(6);
            console.recorder.copyQueries(6, 1, reports + 8L * i);
        });
        assertThat(longs(console, reports)).isSorted().doesNotContain(0);
    }

    @Test
    protected void eachDrawnPixelIsCopiedAndSentToTheHost() {
        Console console = console();
        Surface drawn = console.blank(Format.R32_UINT, DRAWS, 1);
        Surface copied = console.blank(Format.R32_UINT, DRAWS, 1);
        console.use(Console.COVER, COLOR + "DB_COLOR(1, uvec4, other); void main() { color = other = uvec4(value); }");
        console.recorder.colorTarget(1, drawn);
        console.recorder.clearColor(1, 0, 0, 0, 0);
        run(console, "read-backs", MAX_BARRIERS, i -> {
            console.recorder.scissor(i, 0, 1, 1);
            console.recorder.pushConstants(Console.words(i + 1));
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            console.recorder.copy(drawn.address() + 4L * i, copied.address() + 4L * i, 4);
            console.recorder.hostReadBarrier(drawn.address() + 4L * i, 4);
        });
        console.expect("copies", copied, (x, y) -> Pixels.of(x + 1, 0, 0, 0));
    }

    @Test
    protected void aDispatchFeedsEachDraw() {
        Console console = console();
        run(console, "dispatches", MAX_BARRIERS, i -> {
            long address = console.memory.allocate(4).address();
            add(console, address, i + 1);
            Reader.STORAGE.bind(console, address, 4);
            Reader.STORAGE.draw(console, 4);
        });
    }

    /** Each dispatch needs the one before, so the barriers stay. */
    @Test
    protected void aDispatchRewritesWhatEachDrawReads() {
        Console console = console();
        long address = console.allocate(4);
        run(console, "one word", Integer.MAX_VALUE, i -> {
            add(console, address, 1);
            Reader.STORAGE.bind(console, address, 4);
            Reader.STORAGE.draw(console, 4);
        });
    }

    @Test
    protected void barriersEventsAndClearsComeBetweenDraws() {
        Console console = console();
        run(console, "marks and clears", MAX_BARRIERS, i -> {
            console.recorder.scissor(i, 0, 1, 1);
            console.recorder.clearColor(0, 99, 0, 0, 0);
            console.recorder.clearColor(0, 98, 0, 0, 0, 1);
            console.recorder.barrier();
            console.recorder.signalEvent(1);
            console.recorder.waitEvent(1);
            console.recorder.endCommandBuffer();
            paintValue(console, i + 1);
        });
    }
}
