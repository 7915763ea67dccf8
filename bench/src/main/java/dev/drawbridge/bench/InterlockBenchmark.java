package dev.drawbridge.bench;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Own-pixel draws of overlapping triangles, each after a plain draw, on a GPU that does not order the reads itself. One
 * operation is such a pair, timed until the GPU has finished it.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(InterlockBenchmark.PAIRS_PER_FRAME)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls open() once it has set the parameters.
public class InterlockBenchmark {
    static final int PAIRS_PER_FRAME = 50;

    private static final int SIDE = 512;

    /** Triangles of 64 pixels a side, scattered so that each overlaps the few before it. */
    private static final String VERTEX = """
            void main() {
                int triangle = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
                vec2 origin = vec2(triangle * 5 % 400, triangle * 3 % 400);
                gl_Position = vec4((origin + 64 * vec2(corner & 1, corner >> 1)) / 256 - 1, 0, 1);
            }
            """;

    private static final String FRAGMENT = "DB_COLOR(0, uvec4, color); void main() { color = %s; }";

    @Param({"16", "256"})
    public int triangles;

    @Param({"true", "false"})
    public boolean interlock;

    private Drawbridge bridge;
    private Program plain;
    private Program accumulating;

    @Setup
    public void open() {
        GuestMemory memory = GuestMemory.create();
        memory.map(0, Backing.of(new int[SIDE * SIDE]));
        Options options = Options.DEFAULTS.with(Option.TILE_READS, false).with(Option.INTERLOCK, interlock);
        bridge = Drawbridge.builder(memory).options(options).open();
        plain = bridge.program(VERTEX, FRAGMENT.formatted("uvec4(1)"));
        accumulating = bridge.program(VERTEX, FRAGMENT.formatted("dbOwnPixel(color) * 3 + 1"));
        bridge.recorder().colorTarget(0, Surface.of(0, Format.R32_UINT, SIDE, SIDE));
    }

    @TearDown
    public void close() {
        bridge.close();
    }

    @Benchmark
    public void frame() {
        Recorder recorder = bridge.recorder();
        for (int pair = 0; pair < PAIRS_PER_FRAME; pair++) {
            recorder.program(plain);
            recorder.draw(Primitive.TRIANGLES, 0, 3);
            recorder.program(accumulating);
            recorder.draw(Primitive.TRIANGLES, 0, 3 * triangles);
        }
        bridge.await(recorder.endFrame());
    }
}
