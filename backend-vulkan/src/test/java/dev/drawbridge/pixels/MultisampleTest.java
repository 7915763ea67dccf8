package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Access;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Option;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Samples are covered and tested one by one. {@code SampleOracleTest} follows them through layouts, aliases and scales. */
public class MultisampleTest extends PixelSuite {
    private static final List<Integer> COUNTS = List.of(2, 4);
    private static final Rect ALL = new Rect(0, 0, 8, 8);
    private static final double[] WHITE = {1, 1, 1, 1};

    /** How far into its pixel each of four samples lies; two are the first and the last. */
    private static final double[] ACROSS = {0.375, 0.875, 0.125, 0.625};

    private static Surface blank(Console console, Format format, int samples) {
        return Surface.of(console.blank(format, 16, 16).address(), format, 8, 8).withSamples(samples);
    }

    private static Surface noise(Console console, Format format, int samples) {
        return Surface.of(console.noise(format, 16, 16).address(), format, 8, 8).withSamples(samples);
    }

    /** Returns the x of the sample that a texel of the larger surface holds. */
    private static double across(int samples, int x, int y) {
        return (x >> 1) + ACROSS[samples == 2 ? 3 * (x & 1) : (x & 1) + 2 * (y & 1)];
    }

    /** Paints the left of the target, up to an edge inside a column. */
    private static void paintTo(Console console, Surface target, float edge) {
        console.use(
                """
                DB_PUSH_CONSTANTS Edge { float edge; };
                void main() { gl_Position = vec4((gl_VertexIndex & 1) * edge / 4 - 1, (gl_VertexIndex & 2) - 1, 0, 1); }
                """,
                "DB_COLOR(0, $vec4, color); void main() { color = $vec4(1); }"
                        .replace("$", Packing.of(target.format()).prefix()));
        console.recorder.pushConstants(Console.floats(edge));
        console.recorder.colorTarget(0, target);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    @Test
    protected void anEdgeCoversSomeSamplesAndIsResolvedToTheirMean() {
        each(COUNTS, samples -> {
            Console console = console();
            Surface target = blank(console, Format.RGBA8_UNORM, samples);
            paintTo(console, target, 3.75f);
            console.expect(samples, target.larger(), (x, y) -> across(samples, x, y) < 3.75 ? WHITE : new double[4]);

            paintTo(console, target, 4.5f);
            Surface resolved = console.blank(Format.R8_UNORM, 8, 8);
            console.recorder.blit(target, new Rect(8, 0, -8, 8), resolved, ALL, Sampler.Filter.NEAREST);
            console.expectNear(samples, resolved, 1 / 255.0, (x, y) -> Pixels.of(x > 3 ? 1 : x == 3 ? 0.5 : 0));
        });
    }

    @Test
    protected void aPixelIsShadedOnceAndItsSamplesAreFetchedAndCounted() {
        each(COUNTS, samples -> {
            Console console = console();
            Recorder recorder = console.recorder;
            Surface target = blank(console, Format.R32_FLOAT, samples);
            long counts = console.allocate(16);
            console.use(
                    "void main() { gl_Position = vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0, 1); }",
                    """
                    DB_STORAGE(0) Count { uint shaded; };
                    DB_COLOR(0, vec4, color);
                    void main() { atomicAdd(shaded, 1); color = vec4(gl_FragCoord.x); }
                    """);
            // A triangle that is clipped may be shaded twice along a seam.
            recorder.viewport(0, 0, 32, 32, 0, 1);
            recorder.storage(0, counts, 4, Access.READ_WRITE);
            recorder.colorTarget(0, target);
            recorder.resetQuery(0);
            recorder.occlusionQuery(0);
            recorder.draw(Primitive.TRIANGLES, 0, 3);
            recorder.copyQueries(0, 1, counts + 8);
            assertThat(Console.wrap(console.read(counts, 16)).getInt(0)).isEqualTo(64);
            assertThat(Console.wrap(console.read(counts, 16)).getLong(8)).isEqualTo(64L * samples);
            console.expect(samples, target.larger(), (x, y) -> Pixels.of((x >> 1) + 0.5));

            recorder.resetState();
            Surface source = noise(console, Format.R8_UINT, samples);
            Surface fetched = console.blank(Format.R8_UINT, 8, 8);
            recorder.texture(0, source, Sampler.NEAREST);
            console.cover(fetched, """
                    DB_TEXTURE(0, usampler2D, source);
                    DB_COLOR(0, uvec4, color);
                    void main() { color = dbSample(source, %d, dbPixel(), dbPixel().x %% %1$d); }
                    """.formatted(samples));
            Pixels texels = console.read(source.larger());
            console.expect(samples, fetched, (x, y) -> texels.at(2 * x + x % 2, samples == 2 ? y : 2 * y + x % 4 / 2));
        });
    }

    @Test
    protected void depthAndStencilAreTestedAndWrittenForEachSample() {
        each(
                Packing.DEPTH_FORMATS,
                format -> each(COUNTS, samples -> {
                    Console console = console();
                    Surface color = blank(console, Format.RGBA8_UNORM, samples);
                    Surface depth = noise(console, format, samples);
                    Pixels before = console.read(depth.larger());
                    Stencil odd =
                            new Stencil(Compare.EQUAL, Stencil.Op.KEEP, Stencil.Op.KEEP, Stencil.Op.INVERT, 1, 0xF0);
                    console.recorder.depthTarget(depth);
                    console.recorder.depthStencil(
                            DepthStencil.depth(Compare.LESS, true).withStencil(odd, odd));
                    console.recorder.stencilReference(1, 1);
                    console.paintSloping(color, ALL, 0, 1, WHITE);

                    Pixels passes = (x, y) -> {
                        double[] old = before.at(x, y);
                        boolean passed =
                                across(samples, x, y) / 8 < old[0] && (!format.hasStencil() || old[1] % 2 == 1);
                        return passed ? WHITE : new double[4];
                    };
                    console.expect(depth, color.larger(), passes);
                    console.expectNear(
                            depth,
                            depth.larger(),
                            1e-4,
                            (x, y) -> passes.at(x, y)[0] == 0
                                    ? before.at(x, y)
                                    : Pixels.of(across(samples, x, y) / 8, (int) before.at(x, y)[1] ^ 0xF0));
                    console.expect(depth, depth.larger(), (x, y) -> passes.at(x, y)[0] == 0 ? before.at(x, y) : null);
                }));
    }

    @Test
    protected void samplesThatAreNotCoveredKeepTheirBits() {
        each(
                List.of(
                        Format.R5G6B5_UNORM,
                        Format.B5G5R5A1_UNORM,
                        Format.BGRA8_UNORM,
                        Format.RGB10A2_UNORM,
                        Format.RGBA16_FLOAT,
                        Format.RG16_SINT,
                        Format.RGBA32_UINT),
                format -> unlessLacking(true, "cannot multisample", () -> {
                    Console console = console();
                    Surface target = noise(console, format, 4);
                    Pixels before = console.read(target.larger());
                    paintTo(console, target, 3.5f);
                    console.expect(format, target.larger(), (x, y) -> across(4, x, y) < 3.5 ? WHITE : before.at(x, y));
                }));
    }

    @Test
    protected void aFrameThatIsClearedDrawnAndResolvedLoadsNothing() {
        Console console = console();
        Surface target = blank(console, Format.RGBA8_UNORM, 4);
        Surface depth = blank(console, Format.D24_S8, 4);
        Surface resolved = console.blank(Format.RGBA8_UNORM, 8, 8);
        Runnable frame = () -> {
            console.recorder.colorTarget(0, target);
            console.recorder.depthTarget(depth);
            console.recorder.depthStencil(DepthStencil.depth(Compare.LESS, true));
            console.recorder.clearColor(0, 0, 0, 0, 0);
            console.recorder.clearDepth(1);
            console.recorder.clearStencil(0);
            console.paint(target, new Rect(0, 0, 4, 8), WHITE);
            console.paint(target, ALL, 1, 0, 0, 1);
            console.recorder.blit(target, ALL, resolved, ALL, Sampler.Filter.NEAREST);
        };
        frame.run();
        assertThat(console.counting(Counter.MULTISAMPLE_LOADS, frame)).isZero();
        assertThat(console.counting(Counter.SURFACE_FLUSHES, frame)).isZero();
        assertThat(console.counting(Counter.MULTISAMPLE_STORES, frame)).isOne();
        assertThat(console.counting(Counter.RENDER_PASSES, frame)).isEqualTo(3);
        console.expect("resolved", resolved, Pixels.all(1, 0, 0, 1).with(new Rect(0, 0, 4, 8), Pixels.all(WHITE)));
    }

    @Test
    protected void theLargerSurfaceIsWrittenBetweenDraws() {
        Console console = console();
        Recorder recorder = console.recorder;
        Map<String, Consumer<Surface>> ways = Map.of(
                "the CPU", larger -> console.write(larger.address(), new byte[1]),
                "a draw", larger -> console.paint(larger, new Rect(0, 0, 1, 1), 0, 0, 0, 0),
                "a clear",
                        larger -> {
                            recorder.colorTarget(0, larger);
                            recorder.scissor(0, 0, 1, 1);
                            recorder.clearColor(0, 0, 0, 0, 0);
                        });
        each(ways.keySet(), way -> {
            Surface target = blank(console, Format.R8_UNORM, 4);
            console.paint(target, ALL, WHITE);
            ways.get(way).accept(target.larger());
            recorder.resetState();
            console.paint(target, new Rect(4, 0, 4, 8), 0, 0, 0, 0);
            console.expect(way, target.larger(), (x, y) -> Pixels.of(x + y == 0 || x >= 8 ? 0 : 1));
        });
    }

    @Test
    protected void targetsWithOtherSamplesShareNoPass() {
        Console console = console();
        List<Surface> targets = List.of(
                blank(console, Format.R8_UNORM, 4),
                blank(console, Format.R8_UNORM, 2),
                blank(console, Format.R8_UNORM, 1));
        long passes = console.counting(Counter.RENDER_PASSES, () -> {
            for (int slot = 0; slot < targets.size(); slot++) {
                console.recorder.colorTarget(slot, targets.get(slot));
                console.recorder.clearColor(slot, 0, 0, 0, 0);
                console.use(
                        Console.COVER, "DB_COLOR(%d, vec4, color); void main() { color = vec4(1); }".formatted(slot));
                console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            }
        });
        assertThat(passes).isEqualTo(targets.size());
        targets.forEach(target -> console.expect(target, target.larger(), Pixels.all(1)));
    }

    @Test
    protected void aDrawThatIsRepeatedSeesWhatTheLastOneLeft() {
        Console console = console();
        Surface target = blank(console, Format.R32_FLOAT, 4);
        console.recorder.texture(0, target, Sampler.NEAREST);
        console.cover(target, """
                DB_TEXTURE(0, sampler2D, before);
                DB_COLOR(0, vec4, color);
                void main() { color = dbSample(before, 4, dbPixel(), 3) + 1; }
                """);
        for (int again = 0; again < 4; again++) {
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        }
        console.expect("five draws", target.larger(), Pixels.all(5));
    }

    @Test
    protected void whatCannotBeDoneIsRefusedByName() {
        Console console = console(with(Option.LOGIC_OPS, false));
        Recorder recorder = console.recorder;
        Surface target = blank(console, Format.RGBA8_UNORM, 4);
        Surface plain = console.blank(Format.RGBA8_UNORM, 8, 8);
        refused("1, 2 or 4 samples", () -> assertThat(plain.withSamples(8)).isNull());
        refused("cannot be multisampled", () -> recorder.storageImage(0, target, Access.READ));
        refused("two multisampled", () -> recorder.blit(target, ALL, target, ALL, Sampler.Filter.NEAREST));
        refused("nearest", () -> recorder.blit(target, ALL, plain, ALL, Sampler.Filter.LINEAR));
        refused(
                "own pixel",
                () -> console.cover(target, "DB_COLOR(0, vec4, color); void main() { color = dbOwnPixel(color); }"));
        assertThatThrownBy(
                        () -> console.cover(
                                plain,
                                "DB_TEXTURE(0, sampler2DMS, t); DB_COLOR(0, vec4, color); void main() { color = texelFetch(t, ivec2(0), 0); }"))
                .isInstanceOf(ShaderException.class)
                .hasMessageContaining("dbSample");
        recorder.logicOp(LogicOp.XOR);
        refused("no logic ops", () -> console.paint(target, ALL, WHITE));
        recorder.resetState();
        recorder.stencilInAlpha(8);
        refused("stencil in alpha", () -> console.paint(target, ALL, WHITE));
        recorder.resetState();
        recorder.depthTarget(blank(console, Format.D16_UNORM, 2));
        recorder.depthStencil(DepthStencil.depth(Compare.LESS, true));
        refused("4 and 2 samples", () -> console.paint(target, ALL, WHITE));
    }
}
