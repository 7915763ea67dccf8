package dev.drawbridge.bench;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.internal.HostMemory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Reporting a 4-byte store, beside the least that a byte-exact report from any thread can cost: one atomic OR into a
 * flat bitmap. All three sweep the same 1 MiB, which is tracked, so no report is dropped. Nothing collects meanwhile;
 * the first report in a page after a collect pays for a second atomic operation, and for a store to the pending flag.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@State(Scope.Thread)
public class WriteReportBenchmark {
    private static final int RAM_BYTES = 1 << 20;
    private static final int STORE_BYTES = 4;
    private static final int STRIDE_BYTES = 68;
    private static final long MIRROR_BYTES = 0x2000_0000;
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[] bitmap = new long[RAM_BYTES / Long.SIZE];
    private final Backing ram = Backing.of(new byte[RAM_BYTES]);
    private final GuestMemory memory = GuestMemory.create();
    private int offset;

    @Setup
    public void mapThreeMirrorsAndTrack() {
        for (int mirror = 0; mirror < 3; mirror++) {
            memory.map(mirror * MIRROR_BYTES, ram);
        }
        ((HostMemory) ram).reports().collect(0, RAM_BYTES, (start, end) -> {});
    }

    @Benchmark
    public long atomicOr() {
        int at = nextOffset();
        return (long) WORD.getAndBitwiseOr(bitmap, at / Long.SIZE, 0xFL << at);
    }

    @Benchmark
    public void reportByOffset() {
        ram.written(nextOffset(), STORE_BYTES);
    }

    @Benchmark
    public void reportByAddress() {
        memory.written(nextOffset(), STORE_BYTES);
    }

    private int nextOffset() {
        offset = (offset + STRIDE_BYTES) & (RAM_BYTES - 1);
        return offset;
    }
}
