package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Sixteen formats at a time: each vertex is a column of points, and each attribute a row. */
public class VertexFormatTest extends PixelSuite {
    private static final int ATTRIBUTES = 16;
    private static final int VERTICES = 16;
    private static final Pattern LACKING =
            Pattern.compile("attribute \\d+ is (.SCALED\\w+|SNORM_10_10_10_2), which this device cannot fetch");

    @Test
    protected void everyFormatIsFetchedWhereItLies() {
        fetchAll(Options.DEFAULTS, Source.GUEST, 4, 24);
    }

    @Test
    protected void everyFormatIsFetchedAtAnOddOffsetAndStride() {
        fetchAll(Options.DEFAULTS, Source.INLINE, 1, 19);
    }

    @Test
    protected void triplesAreWidenedWithAOne() {
        each(List.of(Source.values()), source -> fetchAll(with(Option.NARROW_TRIPLES, false), source, 4, 24));
    }

    private void fetchAll(Options options, Source source, int offsetBytes, int strideBytes) {
        each(List.of("", "u", "i"), prefix -> {
            List<VertexFormat> formats = Stream.of(VertexFormat.values())
                    .filter(format -> Packing.of(format).prefix().equals(prefix))
                    .toList();
            for (int first = 0; first < formats.size(); first += ATTRIBUTES) {
                fetch(
                        console(options),
                        formats.subList(first, Math.min(formats.size(), first + ATTRIBUTES)),
                        source,
                        offsetBytes,
                        strideBytes);
            }
        });
    }

    private static void fetch(
            Console console, List<VertexFormat> formats, Source source, int offsetBytes, int strideBytes) {
        List<Surface> rows = new ArrayList<>();
        List<Pixels> expected = new ArrayList<>();
        Packing first = Packing.of(formats.get(0));
        Surface target = console.blank(first.wide(), VERTICES, ATTRIBUTES);
        VertexLayout layout = VertexLayout.EMPTY;
        for (int location = 0; location < ATTRIBUTES; location++) {
            VertexFormat format = formats.get(location % formats.size());
            Packing packing = Packing.of(format);
            assertThat(format.sizeBytes()).isEqualTo(packing.bytes());
            byte[] bytes = console.noise(VERTICES * strideBytes);
            for (int vertex = 0; vertex < VERTICES; vertex++) {
                Console.wrap(bytes).put(vertex * strideBytes + offsetBytes, packing.random(console.random, 1));
            }
            source.vertices(console, location, bytes, strideBytes);
            layout = layout.with(location, location, offsetBytes, format);
            rows.add(
                    Surface.of(target.address() + (long) location * target.pitchBytes(), target.format(), VERTICES, 1));
            expected.add((x, y) -> packing.decode(bytes, x * strideBytes + offsetBytes));
        }
        use(console, first.prefix());
        console.recorder.vertexLayout(layout);
        console.recorder.colorTarget(0, target);
        try {
            console.recorder.draw(Primitive.POINTS, 0, VERTICES, 0, ATTRIBUTES);
        } catch (BadCommandException refusal) {
            Matcher lacking = LACKING.matcher(refusal.getMessage());
            assertThat(lacking.find()).as(refusal.getMessage()).isTrue();
            System.out.println("Not tested on this device: " + refusal.getMessage());
            fetch(
                    console,
                    formats.stream()
                            .filter(format -> !format.name().equals(lacking.group(1)))
                            .toList(),
                    source,
                    offsetBytes,
                    strideBytes);
            return;
        }
        each(
                formats,
                format -> console.expect(
                        format + " " + source,
                        rows.get(formats.indexOf(format)),
                        Packing.of(format)::slack,
                        expected.get(formats.indexOf(format))));
    }

    private static void use(Console console, String prefix) {
        StringBuilder inputs = new StringBuilder();
        StringBuilder choice = new StringBuilder();
        for (int location = 0; location < ATTRIBUTES; location++) {
            inputs.append("layout(location = #) in $vec4 in#;\n".replace("#", String.valueOf(location)));
            choice.append("if (gl_InstanceIndex == #) value = in#;\n".replace("#", String.valueOf(location)));
        }
        String vertex = inputs + """
                layout(location = 0) flat out $vec4 value;
                void main() {
                    gl_Position = vec4((vec2(gl_VertexIndex, gl_InstanceIndex) + 0.5) / 8 - 1, 0, 1);
                    gl_PointSize = 1;
                """ + choice + "}";
        console.use(
                vertex.replace("$", prefix),
                "layout(location = 0) flat in $vec4 value; DB_COLOR(0, $vec4, color); void main() { color = value; }"
                        .replace("$", prefix));
    }

    @Test
    protected void anAttributeMustBeThereAndOfTheShadersKind() {
        Console console = console();
        console.use(
                "layout(location = 0) in vec4 position; void main() { gl_Position = position; }",
                "DB_COLOR(0, vec4, color); void main() { color = vec4(1); }");
        console.recorder.colorTarget(0, console.blank(Format.RGBA8_UNORM, 4, 4));
        Runnable draw = () -> console.recorder.draw(Primitive.TRIANGLES, 0, 3);
        refused("the vertex layout lacks", draw);
        console.recorder.vertexLayout(VertexLayout.of(VertexFormat.UNORM8_3));
        refused("not bound", draw);
        console.recorder.vertices(0, Console.RAM, 4);
        console.recorder.vertexLayout(VertexLayout.of(VertexFormat.UINT8_3));
        refused("the program declares", draw);
    }
}
