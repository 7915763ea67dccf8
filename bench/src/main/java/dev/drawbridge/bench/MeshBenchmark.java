package dev.drawbridge.bench;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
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
 * Records and submits frames of indexed meshes that never change; one operation is one draw. Their triangles have no area,
 * so that the GPU keeps up.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(MeshBenchmark.MESHES)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class MeshBenchmark {
    static final int MESHES = 1000;
    static final int INDICES = 600;
    private static final int VERTICES = 100;
    private static final int VERTEX_BYTES = 2 * Float.BYTES;
    private static final int VERTICES_ADDRESS = 2 << 20;
    private static final int TARGET_ADDRESS = 3 << 20;

    @State(Scope.Thread)
    public static class Remembering extends Meshes {
        public Remembering() {
            super(Options.DEFAULTS);
        }
    }

    @State(Scope.Thread)
    public static class Reading extends Meshes {
        public Reading() {
            super(Options.DEFAULTS.with(Option.INDEX_RANGES, false));
        }
    }

    @Benchmark
    public long meshes(Remembering meshes) {
        return meshes.drawFrame();
    }

    @Benchmark
    public long meshesWithoutIndexRanges(Reading meshes) {
        return meshes.drawFrame();
    }

    @State(Scope.Thread)
    public abstract static class Meshes {
        private final Drawbridge bridge;
        private final Recorder recorder;

        Meshes(Options options) {
            ByteBuffer ram = ByteBuffer.allocate(4 << 20).order(ByteOrder.LITTLE_ENDIAN);
            for (int index = 0; index < MESHES * INDICES; index++) {
                ram.putShort((short) (index % INDICES * VERTICES / INDICES));
            }
            GuestMemory memory = GuestMemory.create();
            memory.map(0, Backing.of(ram));
            bridge = Drawbridge.builder(memory).options(options).open();
            recorder = bridge.recorder();
            recorder.program(bridge.program(
                    RecordBenchmark.VERTEX, "DB_COLOR(0, vec4, color); void main() { color = vec4(1); }"));
            recorder.colorTarget(0, Surface.of(TARGET_ADDRESS, Format.RGBA8_UNORM, 64, 64));
            recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2));
            recorder.vertices(0, VERTICES_ADDRESS, VERTEX_BYTES);
            recorder.indices(IndexType.UINT16, 0);
        }

        @TearDown
        public void close() {
            bridge.close();
        }

        long drawFrame() {
            for (int mesh = 0; mesh < MESHES; mesh++) {
                recorder.drawIndexed(Primitive.TRIANGLES, mesh * INDICES, INDICES, mesh * VERTICES);
            }
            return recorder.endFrame();
        }
    }
}
