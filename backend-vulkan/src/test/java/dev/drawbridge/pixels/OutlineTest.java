package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Compare;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.DeviceFeature;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.PolygonMode;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.Winding;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Polygon modes, wide lines, alpha to coverage, and draws with no target or no fragment shader. */
public class OutlineTest extends PixelSuite {
    private static final String ONE = "DB_COLOR(0, uvec4, color); void main() { color = uvec4(1); }";

    /** A triangle with its corners in the middles of pixels (2, 2), (13, 2) and (2, 13). */
    static Surface triangle(Console console) {
        console.use("""
                void main() {
                    gl_PointSize = 1;
                    gl_Position = vec4(vec2(gl_VertexIndex == 1 ? 13.5 : 2.5, gl_VertexIndex == 2 ? 13.5 : 2.5) / 8 - 1, 0, 1);
                }
                """, ONE);
        Surface target = console.blank(Format.R8_UINT, 16, 16);
        console.recorder.colorTarget(0, target);
        return target;
    }

    private static void refusedUnless(Console console, DeviceFeature feature, String reason, Runnable check) {
        if (console.gpu.device().supports(feature)) {
            check.run();
        } else {
            refused(reason, check);
        }
    }

    /** Devices differ at the ends of a line. */
    private static boolean isNearACorner(int x, int y) {
        return (x <= 4 && y <= 4) || (x >= 11 && y <= 4) || (x <= 4 && y >= 11);
    }

    @Test
    protected void aTriangleIsDrawnAsItsEdgesUnlessItIsCulled() {
        Console console = console();
        Surface target = triangle(console);
        console.recorder.polygonMode(PolygonMode.LINE);
        console.recorder.cull(Cull.BACK, Winding.COUNTER_CLOCKWISE);
        console.recorder.draw(Primitive.TRIANGLES, 0, 3);
        console.expect("culled", target, Pixels.all(0));
        console.recorder.cull(Cull.BACK, Winding.CLOCKWISE);
        console.recorder.draw(Primitive.TRIANGLES, 0, 3);
        console.expect("edges", target, (x, y) -> {
            boolean within = x >= 2 && y >= 2 && x + y <= 15;
            return isNearACorner(x, y) ? null : Pixels.of(within && (x == 2 || y == 2 || x + y == 15) ? 1 : 0);
        });
    }

    @Test
    protected void aTriangleIsDrawnAsItsVertices() {
        each(List.of(Options.DEFAULTS, scaled(2)), options -> {
            Console console = console(options);
            Surface target = triangle(console);
            console.recorder.polygonMode(PolygonMode.POINT);
            refusedUnless(console, DeviceFeature.POLYGON_POINTS, "polygon mode is POINT", () -> {
                console.recorder.draw(Primitive.TRIANGLES, 0, 3);
                console.expect(
                        options,
                        target,
                        (x, y) -> Pixels.of((x == 2 && (y == 2 || y == 13)) || (x == 13 && y == 2) ? 1 : 0));
            });
        });
    }

    @Test
    protected void aLineIsAsWideAsItIsSetAndOtherPrimitivesIgnoreThat() {
        each(List.of(Options.DEFAULTS, scaled(2)), options -> {
            Console console = console(options);
            Surface target = triangle(console);
            console.recorder.lineWidth(3);
            console.recorder.draw(Primitive.POINTS, 2, 1);
            refusedUnless(console, DeviceFeature.WIDE_LINES, "line width is 3", () -> {
                console.recorder.draw(Primitive.LINES, 0, 2);
                console.expect(
                        options,
                        target,
                        (x, y) -> y < 5 && isNearACorner(x, y)
                                ? null
                                : Pixels.of((y >= 1 && y <= 3) || (x == 2 && y == 13) ? 1 : 0));
            });
            refused("line width", () -> console.recorder.lineWidth(Float.NaN));
        });
    }

    @Test
    protected void anOutlineCannotReadItsOwnPixel() {
        Console console = console();
        console.recorder.polygonMode(PolygonMode.LINE);
        refused(
                "polygon mode LINE",
                () -> console.cover(
                        console.blank(Format.R8_UINT, 4, 4),
                        "DB_COLOR(0, uvec4, color); void main() { color = dbOwnPixel(color) + 1; }"));
    }

    @Test
    protected void alphaKeepsAShareOfTheSamples() {
        Console console = console();
        console.recorder.alphaToCoverage(true);
        for (double alpha : new double[] {0, 0.5, 1}) {
            Surface target =
                    Surface.of(console.allocate(1024), Format.RGBA8_UNORM, 8, 8).withSamples(4);
            console.paint(target, Rect.of(target), 1, 0, 0, alpha);
            Pixels samples = console.read(target.larger());
            double red = IntStream.range(0, 256)
                    .mapToDouble(at -> samples.at(at % 16, at / 16)[0])
                    .average()
                    .orElseThrow();
            // A device may dither.
            assertThat(red).isBetween(alpha == 0.5 ? 0.35 : alpha, alpha == 0.5 ? 0.65 : alpha);
        }
        Surface single = console.blank(Format.RGBA8_UNORM, 4, 4);
        console.paint(single, Rect.of(single), 1, 0, 0, 0);
        console.expect("one sample", single, Pixels.all(1, 0, 0, 0));
    }

    @Test
    protected void aProgramWithNoFragmentShaderWritesOnlyDepth() {
        Console console = console();
        String vertex = Console.COVER.replace("0.5", "0.25");
        each(List.of(console.gpu.program(vertex, null), console.gpu.program(Modules.vertex(vertex), null)), program -> {
            Surface color = console.noise(Format.RGBA8_UNORM, 4, 4);
            Pixels before = console.read(color);
            Surface depth = console.blank(Format.D32_FLOAT, 4, 4);
            console.recorder.program(program);
            console.recorder.colorTarget(0, color);
            console.recorder.depthTarget(depth);
            console.recorder.depthStencil(DepthStencil.depth(Compare.GREATER, true));
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            console.expect("depth", depth, Pixels.all(0.25));
            console.expect("colour", color, before);
        });
    }

    /** Returns a surface in which the pixels of a draw with no target count themselves. */
    static Surface withNoTarget(Console console) {
        Surface counts = console.blank(Format.R32_UINT, 8, 8);
        console.use(
                Console.COVER,
                "DB_STORAGE(0) Counts { uint counts[]; }; void main() { atomicAdd(counts[dbPixel().y * 8 + dbPixel().x], 1); }");
        console.recorder.storage(0, counts.address(), counts.sizeBytes(), Access.READ_WRITE);
        return counts;
    }

    @Test
    protected void aDrawWithNoTargetCoversItsViewport() {
        Console console = console();
        Surface counts = withNoTarget(console);
        refused("needs a viewport", () -> console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4));
        console.recorder.viewport(1, 2, 3, 2, 0, 1);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        console.recorder.viewport(2, 7, 5, -4, 0, 1);
        console.recorder.scissor(0, 0, 6, 8);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        console.expect(
                "both",
                counts,
                (x, y) -> Pixels.of(
                        (x >= 1 && x < 4 && y >= 2 && y < 4 ? 1 : 0) + (x >= 2 && x < 6 && y >= 3 && y < 7 ? 1 : 0)));
    }
}
