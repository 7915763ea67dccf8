package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

/** What was drawn under a render scale keeps its samples. {@code SampleOracleTest} has the rule in general. */
public class DetailTest extends PixelSuite {
    private static final int SCALE = 4;
    private static final String MARK = "DB_COLOR(0, uvec4, color); void main() { color = uvec4(1); }";

    /** Every other row or column, from the first or the second. They end outside the target. */
    private static final String LINES = """
            void main() {
                vec2 at = vec2((gl_VertexIndex & 1) * 18 - 1, (gl_VertexIndex & ~1) + %d.5);
                gl_Position = vec4(at.%s / 8 - 1, 0, 1);
            }
            """;

    /** Has each sample hold its own place. */
    private Surface drawn(Console console, int width, int height) {
        Surface surface = console.blank(Format.RGBA8_UINT, width, height);
        console.cover(
                surface,
                "DB_COLOR(0, uvec4, color); void main() { color = uvec4(uvec2(gl_FragCoord.xy) & 255, 0, 0); }");
        return surface;
    }

    /** The function is 1 for the pixels that should hold their own places, and 0 for those that should not. */
    private static void expectDetail(Console console, Surface surface, IntBinaryOperator detailed) {
        Surface seen = console.blank(Format.R8_UINT, surface.width(), surface.height());
        console.recorder.resetState();
        console.recorder.texture(0, surface, Sampler.NEAREST);
        console.cover(seen, """
                DB_TEXTURE(0, usampler2D, source);
                DB_COLOR(0, uvec4, color);
                void main() {
                    color = uvec4(1);
                    for (int at = 0; at < 16; at++) {
                        ivec2 place = dbPixel() * 4 + ivec2(at % 4, at / 4);
                        color &= uint(texelFetch(source, min(place, textureSize(source, 0) - 1), 0).rg == (place & 255));
                    }
                }
                """);
        console.expect(surface, seen, (x, y) -> new double[] {detailed.applyAsInt(x, y), 0, 0, 1});
    }

    /** Case 24. */
    @Test
    protected void aTargetIsSampledSmallerThanItWasDrawn() {
        Console console = console(scaled(SCALE));
        Surface target = drawn(console, 40, 32);
        expectDetail(
                console,
                Surface.of(target.address(), target.format(), 37, 25).withPitch(target.pitchBytes()),
                (x, y) -> 1);
    }

    /** Case 25. */
    @Test
    protected void aTargetLiesInsideATarget() {
        Console console = console(scaled(SCALE));
        Surface target = drawn(console, 32, 32);
        console.recorder.blend(0, Blend.OFF.withWriteMask(0b0100));
        console.paint(
                Surface.of(target.address() + 16L * target.pitchBytes(), target.format(), 32, 16),
                new Rect(0, 0, 32, 16),
                9,
                9,
                9,
                9);
        expectDetail(console, target, (x, y) -> 1);
        assertThat(console.read(target).at(5, 20)).containsExactly(5 * SCALE + 2, 20 * SCALE + 2, 9, 0);
    }

    /** Case 26, with a frame that takes several pages of samples and more than one band. */
    @Test
    protected void aFrameIsMovedByATransferAfterTheCpuHasReadIt() {
        Console console = console(scaled(SCALE));
        Surface target = drawn(console, 512, 272);
        console.read(target);
        Surface moved = console.blank(target.format(), 512, 272);
        console.recorder.copy(target.address(), moved.address(), target.sizeBytes());
        expectDetail(console, moved, (x, y) -> 1);
    }

    /** Says whether the backend's lines can be wider than a host pixel. */
    private boolean hasWideLines() {
        return !backend().equals("metal");
    }

    /** Returns how many host pixels of each guest pixel are set. */
    private static Surface coverage(Console console, Surface surface) {
        Surface counts = console.blank(Format.R8_UINT, surface.width(), surface.height());
        console.recorder.texture(0, surface, Sampler.NEAREST);
        console.cover(counts, """
                DB_TEXTURE(0, usampler2D, source);
                DB_COLOR(0, uvec4, color);
                void main() {
                    int scale = dbRenderScale();
                    color = uvec4(0);
                    for (int at = 0; at < scale * scale; at++) {
                        color += texelFetch(source, dbPixel() * scale + ivec2(at % scale, at / scale), 0);
                    }
                }
                """);
        return counts;
    }

    /** Case 27, in two rounds to show that no line is too wide. */
    @Test
    protected void aScreenIsDrawnWithLines() {
        for (int scale : new int[] {2, SCALE}) {
            for (String axes : new String[] {"xy", "yx"}) {
                Console console = console(scaled(scale));
                Surface target = console.blank(Format.R8_UINT, 16, 16);
                int samples = hasWideLines() ? scale * scale : scale;
                for (int round = 0; round < 2; round++) {
                    int drawn = round;
                    IntBinaryOperator lit = (x, y) -> (axes.equals("xy") ? y : x) % 2 <= drawn ? 1 : 0;
                    console.use(LINES.formatted(round, axes), MARK);
                    console.recorder.colorTarget(0, target);
                    console.recorder.draw(Primitive.LINES, 0, 16);
                    console.expect(axes, target, (x, y) -> Pixels.of(lit.applyAsInt(x, y)));
                    console.expect(
                            axes, coverage(console, target), (x, y) -> Pixels.of(samples * lit.applyAsInt(x, y)));
                }
            }
        }
    }

    @Test
    protected void aPointIsScaledOnce() {
        each(List.of("3", "3 * dbRenderScale()", "3 /* dbRenderScale() */"), size -> {
            Console console = console(scaled(SCALE));
            Surface target = console.blank(Format.R8_UINT, 8, 8);
            console.use(
                    "void main() { gl_Position = vec4(0.125, 0.125, 0, 1); gl_PointSize = %s; }".formatted(size), MARK);
            console.recorder.colorTarget(0, target);
            console.recorder.draw(Primitive.POINTS, 0, 1);
            console.expect(
                    size,
                    coverage(console, target),
                    Pixels.all(0).with(new Rect(3, 3, 3, 3), Pixels.all(SCALE * SCALE)));
        });
    }

    @Test
    protected void aStoreTakesOnlyItsOwnPixelsDetail() {
        Console console = console(scaled(SCALE));
        Surface target = drawn(console, 32, 32);
        // So many that one rectangle round them all is loaded.
        for (int at = 0; at < 32; at++) {
            console.write(target.address() + (long) at * target.pitchBytes() + 4L * at, new byte[4]);
        }
        expectDetail(console, target, (x, y) -> x == y ? 0 : 1);
    }

    @Test
    protected void samplesStayInTheirImageWhileNothingElseNeedsThem() {
        Console console = console(scaled(SCALE));
        assertThat(console.counting(Counter.SAMPLE_SAVES, () -> {
                    Surface target = drawn(console, 32, 32);
                    console.read(target);
                    expectDetail(console, target, (x, y) -> 1);
                }))
                .isZero();
    }
}
