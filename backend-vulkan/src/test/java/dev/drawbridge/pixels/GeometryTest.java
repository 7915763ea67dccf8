package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Cull;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.memory.Backing;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The provoking vertex, rectangles that the shader forms, vertices around unmapped memory, and copies of rows. */
public class GeometryTest extends PixelSuite {
    private static final String FLAT_VERTEX = """
            layout(location = 0) in vec3 position;
            layout(location = 0) flat out float value;
            void main() { gl_Position = vec4(position.xy / 4 - 1, 0, 1); value = position.z + %s; }
            """;
    private static final String FLAT_FRAGMENT =
            "layout(location = 0) flat in float value; DB_COLOR(0, vec4, color); void main() { color = vec4(value); }";
    private static final long SPARSE = 0x1000_0000;

    private static Surface beginFlat(Console console, String added) {
        Surface target = console.blank(Format.R32_FLOAT, 8, 8);
        console.use(FLAT_VERTEX.formatted(added), FLAT_FRAGMENT);
        console.recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_3));
        console.recorder.colorTarget(0, target);
        return target;
    }

    @Test
    protected void theLastVertexGivesFlatAttributesAndTheWindingStays() {
        Map<Primitive, int[]> squares = Map.of(
                Primitive.TRIANGLES, new int[] {0, 1, 2, 2, 1, 3},
                Primitive.TRIANGLE_STRIP, new int[] {0, 1, 2, 3},
                Primitive.TRIANGLE_FAN, new int[] {1, 3, 2, 0});
        each(
                List.of(Options.DEFAULTS, PLAIN_PATHS),
                options -> each(
                        squares.keySet(),
                        primitive -> each(List.of(true, false), indexed -> {
                            Console console = console(options);
                            int[] corners = squares.get(primitive);
                            Surface target = beginFlat(console, "0");
                            console.recorder.cull(Cull.BACK, Winding.CLOCKWISE);
                            console.recorder.lastProvokingVertex(true);
                            IntStream stored = indexed ? IntStream.range(0, 4) : Arrays.stream(corners);
                            console.recorder.vertices(
                                    0,
                                    Console.floats(stored.boxed()
                                            .flatMapToDouble(at -> DoubleStream.of(at % 2 * 8, (at & 2) * 4, at + 1))
                                            .toArray()),
                                    12);
                            if (indexed) {
                                Source.GUEST.indices(console, IndexType.UINT16, corners);
                                console.recorder.drawIndexed(primitive, 0, corners.length, 0);
                            } else {
                                console.recorder.draw(primitive, 0, corners.length);
                            }
                            boolean fan = primitive == Primitive.TRIANGLE_FAN;
                            console.expect(
                                    List.of(primitive, indexed),
                                    target,
                                    (x, y) -> x + y == 7
                                            ? null
                                            : Pixels.of(x + y < 7 ? (fan ? 1 : 3) : (fan ? 3 : 4), 0, 0, 0));
                        })));
    }

    /** The shader swaps x and y, which corners that were formed before it would not survive, and turns the texture of one. */
    @Test
    protected void theShaderFormsRectanglesWithNoRepack() {
        each(
                List.of(Source.values()),
                source -> each(List.of(0, 1, -1), first -> {
                    Console console = console();
                    console.use(
                            """
                    layout(location = 0) in vec4 second;
                    layout(location = 1) in vec4 first;
                    layout(location = 0) out vec2 uv;
                    void main() {
                        bool turned = (second.x < first.x) != (second.y < first.y);
                        gl_Position = vec4(mix(first.yx, second.yx, dbCorner()) / 4 - 1, 0, 1);
                        uv = mix(first.zw, second.zw, turned ? dbCorner().yx : dbCorner());
                    }
                    """,
                            "layout(location = 0) in vec2 uv; DB_COLOR(0, vec4, color); void main() { color = vec4(uv, 0, 0); }");
                    console.recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_4)
                            .with(1, 0, 0, VertexFormat.FLOAT32_4)
                            .withFirstVertex(1));
                    double[] vertices = {0, 0, 0, 0, 4, 8, 8, 4, 8, 0, 0, 0, 4, 8, 4, 8};
                    source.vertices(
                            console,
                            0,
                            Console.floats(DoubleStream.concat(
                                                    Arrays.stream(new double[4 * Math.abs(first)]),
                                                    Arrays.stream(vertices))
                                            .toArray())
                                    .array(),
                            16);
                    Surface target = console.blank(Format.RG32_FLOAT, 8, 8);
                    console.recorder.colorTarget(0, target);
                    long repacks = console.count(Counter.REPACKS);
                    if (first < 0) {
                        console.recorder.primitiveRestart(true);
                        source.indices(console, IndexType.UINT16, 2, 3, 1, -1, 0, 1);
                        console.recorder.drawIndexed(Primitive.RECTANGLES, 0, 6, 1);
                    } else {
                        console.recorder.draw(Primitive.RECTANGLES, first, 5);
                    }
                    assertThat(console.count(Counter.REPACKS)).isEqualTo(repacks);
                    console.expectNear(
                            List.of(source, first),
                            target,
                            0.02,
                            (x, y) -> y < 4 ? Pixels.of(x + 0.5, y + 0.5, 0, 0) : Pixels.of(7.5 - y, x + 0.5, 0, 0));
                    refused("instance count", () -> console.recorder.draw(Primitive.RECTANGLES, 0, 2, 0, 2));
                }));
    }

    /** Case 22. A shader that reads the vertex index must still see the guest's. */
    @Test
    protected void onlyTheVerticesThatIndicesNameAreMapped() {
        each(
                List.of(515, 50_000_003),
                far -> each(List.of("0", "gl_VertexIndex"), added -> {
                    Console console = console();
                    long farAddress = SPARSE + 16L * far;
                    console.memory.map(
                            SPARSE,
                            Backing.of(Console.floats(0, 0, 1, 0, 8, 0, 1, 0, 0, 8, 1, 0)
                                    .array()));
                    console.memory.map(
                            farAddress,
                            Backing.of(Console.floats(8, 8, 2, 0, 8, 0, 2, 0, 0, 8, 2, 0)
                                    .array()));
                    try {
                        Surface target = beginFlat(console, added);
                        console.recorder.vertices(0, SPARSE, 16);
                        Source.GUEST.indices(console, IndexType.UINT32, 0, 1, 2, far, far + 1, far + 2, 3);
                        if (far > 515 && !added.equals("0")) {
                            refused("limit", () -> console.recorder.drawIndexed(Primitive.TRIANGLES, 0, 6, 0));
                            return;
                        }
                        refused("not mapped", () -> console.recorder.drawIndexed(Primitive.TRIANGLES, 4, 3, 0));
                        long passes = console.counting(Counter.RENDER_PASSES, () -> {
                            console.recorder.drawIndexed(Primitive.TRIANGLES, 0, 6, 0);
                            console.recorder.drawIndexed(Primitive.TRIANGLES, 0, 3, 0);
                        });
                        assertThat(passes).isOne();
                        console.expect(
                                List.of(far, added),
                                target,
                                (x, y) -> x + y == 7
                                        ? null
                                        : Pixels.of(x + y < 7 ? 1 : added.equals("0") ? 2 : 2 + far, 0, 0, 0));
                    } finally {
                        console.memory.unmap(SPARSE, 48);
                        console.memory.unmap(farAddress, 48);
                    }
                }));
    }

    @Test
    protected void drawnRowsAreFlippedOntoThemselvesWithFewBarriers() {
        Console console = console();
        Surface target = console.blank(Format.R32_UINT, 16, 64);
        console.cover(target, "DB_COLOR(0, uvec4, color); void main() { color = uvec4(dbPixel().y); }");
        long barriers = console.counting(
                Counter.BARRIERS,
                () -> console.recorder.copy(target.address(), 64, target.address() + 63 * 64 + 8, -64, 32, 64));
        assertThat(barriers).isLessThanOrEqualTo(4);
        console.expect("flipped", target, (x, y) -> Pixels.of(x >= 2 && x < 10 ? 63 - y : y, 0, 0, 0));
        refused("overflows", () -> console.recorder.copy(8, -64, target.address(), 64, 4, 2));
        refused("not mapped", () -> console.recorder.copy(target.address(), 64, Console.RAM, -64, 4, 2));
        refused("rows", () -> console.recorder.copy(target.address(), 0, target.address(), 0, 4, 16_385));
    }
}
