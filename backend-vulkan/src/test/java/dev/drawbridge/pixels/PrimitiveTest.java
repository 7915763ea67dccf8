package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random vertices as every primitive. A pixel keeps the last shape's flat value and facing, and the sum of all flat values. */
public class PrimitiveTest extends PixelSuite {
    private static final int SIDE = 32;
    private static final int VERTICES = 20;
    private static final int RESTART = -1;
    private static final List<Primitive> PRIMITIVES = List.of(Primitive.values());

    /** What each instance adds to x, y and the flat value. */
    private static final double[] INSTANCES = {0, 0, 0, 3, 1, 32, 1, 4, 64};

    private static final String VERTEX = """
            layout(location = 0) in vec2 position;
            layout(location = 1) in float id;
            layout(location = 2) in vec3 instance;
            layout(location = 0) flat out float value;
            void main() {
                gl_Position = vec4((position + instance.xy) / 16 - 1, 0, 1);
                gl_PointSize = 1;
                value = id + instance.z;
            }
            """;

    private static final String FRAGMENT = """
            layout(location = 0) flat in float value;
            DB_COLOR(0, vec4, color);
            void main() { color = vec4(value, gl_FrontFacing, 0, value); }
            """;

    private static final VertexLayout LAYOUT = VertexLayout.of(VertexFormat.FLOAT32_2, VertexFormat.FLOAT32)
            .with(2, 1, 0, VertexFormat.FLOAT32_3)
            .withInstanceStream(1)
            .withCorners(0);

    @Test
    protected void everyPrimitiveIsDrawnFromEverySource() {
        Console console = console();
        each(
                PRIMITIVES,
                primitive -> each(List.of(Source.values()), source -> {
                    List<Shape.Vertex> vertices = bindVertices(console, source);
                    Surface target = begin(console);
                    // 13 vertices leave an incomplete primitive at the end of each list.
                    console.recorder.draw(primitive, 3, 13);
                    console.expect(
                            primitive + " " + source,
                            target,
                            picture(primitive, vertices, IntStream.range(3, 16).toArray(), 0));
                }));
    }

    @Test
    protected void everyPrimitiveIsInstanced() {
        Console console = console();
        each(PRIMITIVES, primitive -> {
            List<Shape.Vertex> vertices = bindVertices(console, Source.GUEST);
            Surface plain = begin(console);
            console.recorder.draw(primitive, 2, 6, 1, 2);
            Surface indexed = begin(console);
            Source.GUEST.indices(console, IndexType.UINT16, 0, 9, 4, 7, 1, 3, 8);
            console.recorder.drawIndexed(primitive, 1, 6, 5, 1, 2);
            console.expect(primitive, plain, picture(primitive, vertices, new int[] {2, 3, 4, 5, 6, 7}, 1, 2));
            console.expect(
                    primitive + " indexed",
                    indexed,
                    picture(primitive, vertices, new int[] {14, 9, 12, 6, 8, 13}, 1, 2));
        });
    }

    @Test
    protected void withoutRestartTheHighestIndexIsAVertex() {
        drawIndexed(false, 19, 4, 0, 11, 7, 16, 2, 19, 9, 13, 5, 18, 1);
    }

    @Test
    protected void restartBeginsANewRun() {
        drawIndexed(
                true, RESTART, 4, 0, 11, 7, 16, RESTART, RESTART, 2, RESTART, 9, 13, 5, 18, 1, 17, 3, RESTART, 6, 8, 10,
                RESTART);
    }

    private void drawIndexed(boolean restart, int... numbers) {
        Console console = console();
        console.recorder.primitiveRestart(restart);
        each(
                PRIMITIVES,
                primitive -> each(
                        List.of(IndexType.values()),
                        type -> each(List.of(Source.values()), source -> {
                            List<Shape.Vertex> vertices = bindVertices(console, source);
                            int highest = type == IndexType.UINT32 ? 0x1_0008 : (1 << (8 * type.sizeBytes())) - 1;
                            int baseVertex = VERTICES - 1 - highest;
                            source.indices(
                                    console,
                                    type,
                                    IntStream.concat(
                                                    IntStream.of(0),
                                                    Arrays.stream(numbers)
                                                            .map(number ->
                                                                    number == RESTART ? RESTART : number - baseVertex))
                                            .toArray());
                            Surface target = begin(console);
                            console.recorder.drawIndexed(primitive, 1, numbers.length, baseVertex);
                            console.expect(
                                    primitive + " " + type + " " + source,
                                    target,
                                    picture(primitive, vertices, numbers, 0));
                        })));
    }

    /** Positions are odd sixteenths: every GPU holds them exactly, and none is on a pixel's centre or edge. */
    private static List<Shape.Vertex> bindVertices(Console console, Source source) {
        List<Shape.Vertex> vertices = IntStream.range(0, VERTICES)
                .mapToObj(i -> new Shape.Vertex(
                        (2 * console.random.nextInt(8 * 27) + 1) / 16.0,
                        (2 * console.random.nextInt(8 * 27) + 1) / 16.0,
                        i + 1))
                .toList();
        double[] floats = vertices.stream()
                .flatMapToDouble(vertex -> Arrays.stream(Pixels.of(vertex.x(), vertex.y(), vertex.id())))
                .toArray();
        source.vertices(console, 0, Console.floats(floats).array(), 12);
        source.vertices(console, 1, Console.floats(INSTANCES).array(), 12);
        return vertices;
    }

    private static Surface begin(Console console) {
        Surface target = console.blank(Format.RGBA16_FLOAT, SIDE, SIDE);
        console.use(VERTEX, FRAGMENT);
        console.recorder.vertexLayout(LAYOUT);
        console.recorder.colorTarget(0, target);
        console.recorder.cull(Cull.NONE, Winding.CLOCKWISE);
        console.recorder.blend(
                0, Blend.of(Blend.OFF.color(), new Blend.Equation(Blend.Factor.ONE, Blend.Op.ADD, Blend.Factor.ONE)));
        return target;
    }

    private static Pixels picture(Primitive primitive, List<Shape.Vertex> vertices, int[] numbers, int... instances) {
        List<Shape> shapes = new ArrayList<>();
        for (int instance : instances) {
            List<Shape.Vertex> run = new ArrayList<>();
            for (int number : numbers) {
                if (number == RESTART) {
                    shapes.addAll(Shape.assemble(primitive, run));
                    run = new ArrayList<>();
                } else {
                    Shape.Vertex vertex = vertices.get(number);
                    run.add(new Shape.Vertex(
                            vertex.x() + INSTANCES[3 * instance],
                            vertex.y() + INSTANCES[3 * instance + 1],
                            vertex.id() + INSTANCES[3 * instance + 2]));
                }
            }
            shapes.addAll(Shape.assemble(primitive, run));
        }
        assertThat(shapes).isNotEmpty();
        return (x, y) -> {
            double[] pixel = new double[4];
            for (Shape shape : shapes) {
                Shape.Cover cover = shape.cover(x, y);
                if (cover == Shape.Cover.UNSURE) {
                    return null;
                } else if (cover == Shape.Cover.INSIDE) {
                    pixel = Pixels.of(shape.flat(), shape.isClockwise() ? 1 : 0, 0, pixel[3] + shape.flat());
                }
            }
            return pixel;
        };
    }

    @Test
    protected void aRectangleSpreadsItsCornersAndTakesTheRestFromTheSecond() {
        each(
                List.of(true, false),
                narrow -> each(List.of(Source.values()), source -> {
                    Console console = console(with(Option.NARROW_TRIPLES, narrow));
                    console.use(
                            """
                    layout(location = 0) in ivec3 position;
                    layout(location = 1) in uvec2 uv;
                    layout(location = 2) in float shade;
                    layout(location = 0) out vec4 smoothed;
                    void main() {
                        gl_Position = vec4(vec2(position.xy) / 8 - 1, 0, 1);
                        smoothed = vec4(uv, position.z, shade);
                    }
                    """,
                            "layout(location = 0) in vec4 smoothed; DB_COLOR(0, vec4, color); void main() { color = smoothed; }");
                    console.recorder.vertexLayout(VertexLayout.of(VertexFormat.SINT16_3, VertexFormat.UINT8_2)
                            .with(2, 3, 0, VertexFormat.FLOAT32)
                            .withCorners(0, 1));
                    // The second rectangle runs from its bottom right, and starts beyond the target.
                    source.vertices(
                            console,
                            0,
                            new byte[] {
                                1, 0, 2, 0, 5, 0, 10, 20, 9, 0, 6, 0, 7, 0, 26, 32, 18, 0, 15, 0, 1, 0, 0, 0, 10, 0, 7,
                                0, -3, -1, 8, 40
                            },
                            8);
                    source.vertices(console, 3, Console.floats(1, 2, 3, 4).array(), 4);
                    Surface target = console.blank(Format.RGBA32_FLOAT, 16, 16);
                    console.recorder.colorTarget(0, target);
                    console.recorder.draw(Primitive.RECTANGLES, 0, 4);

                    console.expectNear(
                            source + ", narrowTriples " + narrow,
                            target,
                            0.02,
                            Pixels.all(0, 0, 0, 0)
                                    .with(
                                            new Rect(1, 2, 8, 4),
                                            (x, y) -> Pixels.of(10 + 2 * (x + 0.5 - 1), 20 + 3 * (y + 0.5 - 2), 7, 2))
                                    .with(
                                            new Rect(10, 7, 8, 8),
                                            (x, y) -> Pixels.of(18 - (x + 0.5), 5 * (15 - (y + 0.5)), -3, 4)));
                }));
    }

    @Test
    protected void whatCannotBeDrawnIsRefused() {
        Console console = console();
        Recorder recorder = console.recorder;
        bindVertices(console, Source.GUEST);
        Surface target = begin(console);
        refused("needs indices", () -> recorder.drawIndexed(Primitive.QUADS, 0, 4, 0));
        recorder.vertexLayout(LAYOUT.withCorners());
        refused("withCorners", () -> recorder.draw(Primitive.RECTANGLES, 0, 2));
        for (int scalarOrInstanced : new int[] {1, 2}) {
            recorder.vertexLayout(LAYOUT.withCorners(0, scalarOrInstanced));
            refused("cannot span a rectangle", () -> recorder.draw(Primitive.RECTANGLES, 0, 2));
        }
        console.use(Console.COVER, "DB_COLOR(0, vec4, color); void main() { color = vec4(1); }");
        refused("gl_VertexIndex", () -> recorder.draw(Primitive.RECTANGLES, 0, 2));
        refused("gl_PointSize", () -> recorder.draw(Primitive.POINTS, 0, 2));
        console.expect("after refusals", target, Pixels.all(0, 0, 0, 0));
    }
}
