package dev.drawbridge.bench;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.memory.internal.HostMemory;
import dev.drawbridge.memory.internal.ImportTable;
import dev.drawbridge.memory.internal.Importer;
import dev.drawbridge.memory.internal.LeaseDiff;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One change to the address space, and the refresh of the import table that follows it.
 *
 * <p>Four ranges of one flat backing share each 8 MiB window, and 440 of them, evenly spread, are imported. Changes
 * alternate between mapping a small range and unmapping the oldest of those. Half of them touch an import, which must
 * then be checked; the others fall anywhere, so at 80,000 ranges they miss the CPU's caches. No device is attached and
 * the importer does nothing: this is the library's own cost.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
// Touched in advance, or the first seconds would measure page faults on a fresh heap.
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
public class LeaseBenchmark {
    private static final long MIB = 1 << 20;
    private static final long WINDOW_BYTES = 8 * MIB;
    private static final long SLOT_BYTES = 2 * MIB;
    private static final long RANGE_BYTES = MIB;
    private static final long CHURN_BYTES = 64 * 1024;
    private static final int CHURN_RANGES = 8;
    private static final int IMPORTS = 440;

    /** A populated address space and its import table. */
    @State(Scope.Thread)
    public abstract static class Title {
        /** The number of long-lived mappings. */
        @Param({"800", "80000"})
        public int ranges;

        private final AddressSpace space = new AddressSpace(Duration.ZERO);
        // Never touched, so it need not exist.
        private final Backing memory = Backing.ofNative(1L << 40, 1L << 40);
        private final SplittableRandom random = new SplittableRandom(1);
        private final long[] churned = new long[CHURN_RANGES];
        private final ImportTable<Object> table;
        private int turn;

        Title(@Nullable LeaseDiff diff) {
            table = new ImportTable<>(new IdleImporter(), WINDOW_BYTES, Long.MAX_VALUE, diff);
        }

        @Setup
        public void populate() {
            for (int slot = 0; slot < ranges; slot++) {
                map(slot * SLOT_BYTES, RANGE_BYTES, MappingKind.FENCED);
            }
            for (int lane = 0; lane < CHURN_RANGES; lane++) {
                mapSomewhere(lane);
            }
            table.refresh(space.lease());
            for (int index = 0; index < IMPORTS; index++) {
                table.use(importedSlot(index) * SLOT_BYTES, RANGE_BYTES, 1);
            }
        }

        @TearDown
        public void checkThatTheImportsSurvived() {
            if (table.liveImports() != IMPORTS) {
                throw new IllegalStateException(table.liveImports() + " imports are left");
            }
        }

        long changeAndRefresh() {
            int lane = turn / 2;
            if (turn % 2 == 0) {
                space.unmap(churned[lane], CHURN_BYTES);
            } else {
                mapSomewhere(lane);
            }
            turn = (turn + 1) % (2 * CHURN_RANGES);
            table.refresh(space.lease());
            return table.importChecks();
        }

        /** Lanes never collide. What they map is ordered, so it does not continue the import that it touches. */
        private void mapSomewhere(int lane) {
            if (lane % 2 == 0) {
                int index = random.nextInt(IMPORTS / CHURN_RANGES) * CHURN_RANGES + lane;
                churned[lane] = importedSlot(index) * SLOT_BYTES + RANGE_BYTES;
            } else {
                churned[lane] = random.nextInt(ranges) * SLOT_BYTES + RANGE_BYTES + lane * CHURN_BYTES;
            }
            map(churned[lane], CHURN_BYTES, MappingKind.ORDERED);
        }

        private int importedSlot(int index) {
            return index * ranges / IMPORTS;
        }

        private void map(long address, long bytes, MappingKind kind) {
            space.map(address, memory, address, bytes, kind);
        }
    }

    /** Skips what two leases share, and checks the windows that changed. */
    public static class Incremental extends Title {
        public Incremental() {
            super(LeaseDiff.skippingShared());
        }
    }

    /** Compares every range, and checks the windows that changed. */
    public static class LinearDiff extends Title {
        public LinearDiff() {
            super(LeaseDiff.linear());
        }
    }

    /** Checks every import. */
    public static class FullWalk extends Title {
        public FullWalk() {
            super(null);
        }
    }

    @Benchmark
    public long incremental(Incremental title) {
        return title.changeAndRefresh();
    }

    @Benchmark
    public long linearDiff(LinearDiff title) {
        return title.changeAndRefresh();
    }

    @Benchmark
    public long fullWalk(FullWalk title) {
        return title.changeAndRefresh();
    }

    private static final class IdleImporter implements Importer<Object> {
        @Override
        public long alignmentBytes() {
            return 4096;
        }

        @Override
        public long maxBytes() {
            return 1L << 32;
        }

        @Override
        public Object importMemory(HostMemory backing, long backingOffset, long bytes, boolean writable) {
            return this;
        }

        @Override
        public boolean canImportFreshMemory(long bytes) {
            return true;
        }

        @Override
        public void destroy(Object handle) {}
    }
}
