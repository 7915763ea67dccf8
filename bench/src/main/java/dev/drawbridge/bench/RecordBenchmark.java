package dev.drawbridge.bench;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Records and submits frames of tiny draws on the real device; one operation is one draw. A submit waits once the
 * device is several frames behind, so on a renderer that runs on the CPU the time is mostly the renderer's.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(RecordBenchmark.DRAWS_PER_FRAME)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class RecordBenchmark {
    static final int DRAWS_PER_FRAME = 10_000;

    private static final int SIDE = 256;
    private static final int TEXTURES = 16;
    private static final int DRAWS_PER_PROGRAM = 4;
    private static final int VERTEX_BYTES = 2 * Float.BYTES;
    private static final int TRIANGLE_BYTES = 3 * VERTEX_BYTES;
    private static final int TEXTURES_ADDRESS = 0x10_0000;
    private static final int TARGET_ADDRESS = 0x20_0000;

    static final String VERTEX = """
            layout(location = 0) in vec2 position;
            void main() { gl_Position = vec4(position, 0, 1); }
            """;
    private static final String FRAGMENT = """
            DB_UNIFORMS(0) Material { vec4 tint; };
            DB_TEXTURE(0, sampler2D, skin);
            DB_COLOR(0, vec4, color);
            void main() { color = texture(skin, vec2(0.5)) %s tint; }
            """;

    private final Drawbridge bridge;
    private final Recorder recorder;
    private final Program[] programs;
    private final Surface[] textures = new Surface[TEXTURES];
    private final ByteBuffer tint = ByteBuffer.allocate(4 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);

    public RecordBenchmark() {
        ByteBuffer ram = ByteBuffer.allocate(4 << 20).order(ByteOrder.LITTLE_ENDIAN);
        float cell = 4f / SIDE;
        for (int draw = 0; draw < DRAWS_PER_FRAME; draw++) {
            int column = draw % (SIDE / 2);
            int row = draw / (SIDE / 2);
            float x = column * cell - 1;
            float y = row * cell - 1;
            ram.putFloat(x)
                    .putFloat(y)
                    .putFloat(x + cell)
                    .putFloat(y)
                    .putFloat(x)
                    .putFloat(y + cell);
        }
        for (int i = 0; i < TEXTURES; i++) {
            textures[i] = Surface.of(TEXTURES_ADDRESS + i * 4096L, Format.RGBA8_UNORM, 8, 8);
        }
        GuestMemory memory = GuestMemory.create();
        memory.map(0, Backing.of(ram));

        bridge = Drawbridge.open(memory);
        programs = new Program[] {
            bridge.program(VERTEX, FRAGMENT.formatted("+")), bridge.program(VERTEX, FRAGMENT.formatted("*"))
        };
        recorder = bridge.recorder();
        recorder.colorTarget(0, Surface.of(TARGET_ADDRESS, Format.RGBA8_UNORM, SIDE, SIDE));
        recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2));
        recorder.vertices(0, 0, VERTEX_BYTES);
        recorder.uniforms(0, tint);
        recorder.texture(0, textures[0], Sampler.NEAREST);
        recorder.program(programs[0]);
    }

    @TearDown
    public void close() {
        bridge.close();
    }

    @Benchmark
    public long sameState() {
        for (int draw = 0; draw < DRAWS_PER_FRAME; draw++) {
            recorder.draw(Primitive.TRIANGLES, 0, 3);
        }
        return recorder.endFrame();
    }

    @Benchmark
    public long newUniformsAndVertices() {
        for (int draw = 0; draw < DRAWS_PER_FRAME; draw++) {
            drawWithOwnData(draw);
        }
        return recorder.endFrame();
    }

    @Benchmark
    public long newTexturesAndPrograms() {
        for (int draw = 0; draw < DRAWS_PER_FRAME; draw++) {
            recorder.program(programs[draw / DRAWS_PER_PROGRAM % programs.length]);
            recorder.texture(0, textures[draw % TEXTURES], Sampler.NEAREST);
            drawWithOwnData(draw);
        }
        return recorder.endFrame();
    }

    private void drawWithOwnData(int draw) {
        recorder.uniforms(0, tint.putFloat(0, (float) draw / DRAWS_PER_FRAME));
        recorder.vertices(0, (long) draw * TRIANGLE_BYTES, VERTEX_BYTES);
        recorder.draw(Primitive.TRIANGLES, 0, 3);
    }
}
