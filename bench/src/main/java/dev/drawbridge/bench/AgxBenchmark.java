package dev.drawbridge.bench;

import dev.drawbridge.Access;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.agx.AgxBackend;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.util.Arrays;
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
 * Records, plans and encodes a command for G17P, with a live alias and a driver that does nothing. A batch is 1,024
 * commands, each with a barrier, and ends in a host read.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(AgxBenchmark.COMMANDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class AgxBenchmark {
    static final int COMMANDS = 1024;

    private static final long PLAIN = 0x1000_0000L;
    private static final long ALIAS = 0x2000_0000L;
    private static final int PAGE_BYTES = 16 << 10;
    private static final int PAGES = 16;
    private static final int DRAWS_PER_PASS = 16;

    private final Drawbridge bridge;
    private final Recorder recorder;
    private final Program compute;
    private final Program graphics;
    private final Surface[] surfaces = new Surface[PAGES];
    private final ByteBuffer uniforms = ByteBuffer.allocate(64);

    public AgxBenchmark() {
        GuestMemory memory = GuestMemory.create();
        Backing pool = Backing.of(new byte[PAGES * PAGE_BYTES]);
        memory.map(PLAIN, pool, 0, pool.sizeBytes(), MappingKind.FENCED);
        memory.map(ALIAS, pool, 0, pool.sizeBytes(), MappingKind.FENCED);
        bridge = Drawbridge.builder(memory)
                .backend(AgxBackend.create().withDriver(new IdleAgxDriver()))
                .open();
        recorder = bridge.recorder();
        compute = bridge.computeProgram("");
        graphics = bridge.program("", "");
        Arrays.setAll(surfaces, page -> Surface.of(PLAIN + (long) page * PAGE_BYTES, Format.RGBA8_UNORM, 64, 64));
    }

    @TearDown
    public void close() {
        bridge.close();
    }

    /** Each dispatch reads what the one before wrote, at the same address: a strong flush for each. */
    @Benchmark
    public void dispatches() {
        chain(PLAIN);
    }

    /** The same through the alias: memory scope for each. */
    @Benchmark
    public void aliasedDispatches() {
        chain(ALIAS);
    }

    /** Each pass samples the target of the one before. */
    @Benchmark
    public void draws() {
        recorder.program(graphics);
        for (int i = 0; i < COMMANDS; i++) {
            recorder.texture(0, surfaces[i / DRAWS_PER_PASS % PAGES], Sampler.NEAREST);
            recorder.colorTarget(0, surfaces[(i / DRAWS_PER_PASS + 1) % PAGES]);
            recorder.uniforms(0, uniforms.putInt(0, i));
            recorder.draw(Primitive.TRIANGLES, 0, 3);
            recorder.barrier();
        }
        endBatch();
    }

    private void chain(long readBase) {
        recorder.program(compute);
        for (int i = 0; i < COMMANDS; i++) {
            recorder.storage(0, readBase + (long) (i % PAGES) * PAGE_BYTES, PAGE_BYTES, Access.READ);
            recorder.storage(1, PLAIN + (long) ((i + 1) % PAGES) * PAGE_BYTES, PAGE_BYTES, Access.READ_WRITE);
            recorder.uniforms(0, uniforms.putInt(0, i));
            recorder.dispatch(16, 1, 1);
            recorder.barrier();
        }
        endBatch();
    }

    private void endBatch() {
        recorder.hostReadBarrier(PLAIN, PAGE_BYTES);
        recorder.submit();
    }
}
