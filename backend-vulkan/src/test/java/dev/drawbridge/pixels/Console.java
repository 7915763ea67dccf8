package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Capture;
import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Guest RAM that is handed out once, and a validated device on it. */
final class Console implements AutoCloseable {
    static final long RAM = 0x8000_0000L;
    static final long UNMAPPED = 0x4000_0000L;

    /** Covers the viewport with a strip of four vertices. */
    static final String COVER =
            "void main() { gl_Position = vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0.5, 1); }";

    /** The value is first because lavapipe 26 takes a colour that is just a push constant from offset 0, wherever it lies. */
    private static final String QUAD = "DB_PUSH_CONSTANTS Quad { vec4 value; vec4 corners; vec2 depths; };\n";

    /** {@link PixelCheck} sets these two. */
    static UnaryOperator<Options> overrule = options -> options.with(Option.VALIDATION, true);

    static @Nullable ConsoleCaptures captures;

    final GuestMemory memory = GuestMemory.create();
    final Drawbridge gpu;
    final Recorder recorder;
    final Random random = new Random(0);

    private final byte[] ram = new byte[8 << 20];
    private final Map<String, Program> programs = new HashMap<>();
    private final @Nullable Capture capture;
    private int usedBytes;

    Console(String backend, Options options) {
        memory.map(RAM, Backing.of(ram));
        gpu = Drawbridge.builder(memory)
                .backend(backend)
                .options(overrule.apply(options))
                .open();
        recorder = gpu.recorder();
        capture = captures == null ? null : captures.start(gpu, options);
    }

    long allocate(long bytes) {
        long address = RAM + usedBytes;
        usedBytes += (int) (bytes + 255) & -256;
        return address;
    }

    long store(byte[] bytes) {
        long address = allocate(bytes.length);
        write(address, bytes);
        return address;
    }

    void write(long address, byte[] bytes) {
        System.arraycopy(bytes, 0, ram, (int) (address - RAM), bytes.length);
        memory.written(address, bytes.length);
    }

    byte[] read(long address, long bytes) {
        memory.acquire(address, bytes);
        return Arrays.copyOfRange(ram, (int) (address - RAM), (int) (address - RAM + bytes));
    }

    byte[] noise(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Returns a new surface of zero bytes. */
    Surface blank(Format format, int width, int height) {
        return Surface.of(allocate((long) width * height * format.texelBytes()), format, width, height);
    }

    /** Returns a new surface of random texels. */
    Surface noise(Format format, int width, int height) {
        byte[] bytes = Packing.of(format).random(random, width * height);
        if (format.name().startsWith("D32")) {
            for (int at = 0; at < bytes.length; at += format.texelBytes()) {
                wrap(bytes).putFloat(at, random.nextFloat());
            }
        }
        return Surface.of(store(bytes), format, width, height);
    }

    /** Returns what a surface holds now. */
    Pixels read(Surface surface) {
        return pixels(surface, read(surface.address(), surface.sizeBytes()));
    }

    static Pixels pixels(Surface surface, byte[] bytes) {
        Packing packing = Packing.of(surface.format());
        int texelBytes = packing.bytes();
        return (x, y) -> packing.decode(bytes, y * surface.pitchBytes() + x * texelBytes);
    }

    /** Expects the very codes that stand for these values. */
    void expect(Object what, Surface surface, Pixels expected) {
        expect(what, surface, Packing.of(surface.format())::slack, expected);
    }

    void expectNear(Object what, Surface surface, double tolerance, Pixels expected) {
        expect(what, surface, channel -> tolerance, expected);
    }

    void expect(Object what, Surface surface, IntToDoubleFunction tolerance, Pixels expected) {
        Pixels actual = read(surface);
        List<Field> fields = Packing.of(surface.format()).fields();
        List<String> wrong = new ArrayList<>();
        int compared = 0;
        for (int y = 0; y < surface.height(); y++) {
            for (int x = 0; x < surface.width(); x++) {
                double[] wanted = expected.at(x, y);
                double[] found = actual.at(x, y);
                if (wanted == null) {
                    continue;
                }
                compared++;
                if (!fields.stream()
                        .map(Field::channel)
                        .allMatch(at -> Math.abs(wanted[at] - found[at]) <= tolerance.applyAsDouble(at))) {
                    wrong.add(
                            "(%d, %d) is %s, not %s".formatted(x, y, Arrays.toString(found), Arrays.toString(wanted)));
                }
            }
        }
        if (!wrong.isEmpty()) {
            if (capture != null) {
                capture.show(surface);
            }
            throw new AssertionError("%s: %d wrong pixels in %s: %s"
                    .formatted(what, wrong.size(), surface, wrong.subList(0, Math.min(3, wrong.size()))));
        }
        assertThat(3 * compared)
                .as("%s: a third of the pixels are compared", what)
                .isGreaterThanOrEqualTo(surface.width() * surface.height());
    }

    void use(String vertex, String fragment) {
        recorder.program(programs.computeIfAbsent(vertex + fragment, unused -> gpu.program(vertex, fragment)));
    }

    void useCompute(String glsl) {
        recorder.program(programs.computeIfAbsent(glsl, gpu::computeProgram));
    }

    /** Runs a fragment shader on all of a target. */
    void cover(Surface target, String fragment) {
        use(COVER, fragment);
        recorder.colorTarget(0, target);
        recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    void paint(Surface target, Rect rect, double... color) {
        paintSloping(target, rect, 0.5, 0.5, color);
    }

    /** Draws a rectangle, clockwise unless a side is negative, whose depth runs from its x to the other side. */
    void paintSloping(Surface target, Rect rect, double fromDepth, double toDepth, double... color) {
        use(
                QUAD + """
                void main() {
                    bvec2 far = bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2);
                    gl_Position = vec4(mix(corners.xy, corners.zw, far) * 2 - 1, far.x ? depths.y : depths.x, 1);
                }
                """,
                QUAD
                        + "DB_COLOR(0, $vec4, color); void main() { color = $vec4(value); }"
                                .replace("$", Packing.of(target.format()).prefix()));
        double width = target.width();
        double height = target.height();
        recorder.pushConstants(floats(
                color[0],
                color[1],
                color[2],
                color[3],
                rect.x() / width,
                rect.y() / height,
                (rect.x() + rect.width()) / width,
                (rect.y() + rect.height()) / height,
                fromDepth,
                toDepth));
        recorder.colorTarget(0, target);
        recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    long count(Counter counter) {
        return gpu.totals().get(counter);
    }

    /** Returns how far a counter moves for some commands, in a batch of their own. */
    long counting(Counter counter, Runnable commands) {
        gpu.await(recorder.submit());
        long before = count(counter);
        commands.run();
        gpu.await(recorder.submit());
        return count(counter) - before;
    }

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static ByteBuffer words(int... values) {
        ByteBuffer buffer = wrap(new byte[values.length * Integer.BYTES]);
        buffer.asIntBuffer().put(values);
        return buffer;
    }

    static ByteBuffer floats(double... values) {
        return words(Arrays.stream(values)
                .mapToInt(value -> Float.floatToRawIntBits((float) value))
                .toArray());
    }

    @Override
    public void close() {
        try (gpu) {
            if (capture != null) {
                capture.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
