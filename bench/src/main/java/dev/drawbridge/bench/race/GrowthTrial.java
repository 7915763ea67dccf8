package dev.drawbridge.bench.race;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.agx.AgxBackend;
import dev.drawbridge.bench.IdleAgxDriver;
import dev.drawbridge.bench.peer.NativeRam;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;

/** Runs one {@link Workload} at its count and at ten times that, each time on a new device. */
record GrowthTrial(Settings settings, int workload, Setting setting) implements Trial<GrowthTrial.Growth> {
    /** A full collection is then quick, and leaves no dead objects. */
    static final List<String> JVM_FLAGS = List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0");

    /** Less than this is lost in what the JVM itself keeps and drops. */
    private static final long LEAST_HEAP_BYTES = 256 << 10;

    enum Setting {
        ORDERED,
        FENCED,
        AGX
    }

    record Cost(long cpuNanos, long heapBytes) implements Serializable {
        /** Noise adds time, and takes away heap: what an earlier device left may die during a run. */
        Cost steadiest(Cost other) {
            return new Cost(Math.min(cpuNanos, other.cpuNanos), Math.max(heapBytes, other.heapBytes));
        }
    }

    record Growth(Cost once, Cost tenfold) implements Serializable {
        double ofCpu() {
            return (double) tenfold.cpuNanos / once.cpuNanos;
        }

        double ofHeap() {
            return (double) tenfold.heapBytes / once.heapBytes;
        }
    }

    /** A run that does not count comes first, so that the smaller count does not pay for a cold JVM and flatter the ratio. */
    @Override
    public Growth run(Held held, long nanos) {
        Workload chosen = Workload.ALL.get(workload);
        cost(chosen, 10 * chosen.count());
        long startNanos = System.nanoTime();
        Cost tenfold = cost(chosen, 10 * chosen.count());
        Cost once = cost(chosen, chosen.count());
        do {
            tenfold = tenfold.steadiest(cost(chosen, 10 * chosen.count()));
            once = once.steadiest(cost(chosen, chosen.count()));
        } while (System.nanoTime() - startNanos < nanos);
        return new Growth(once, tenfold);
    }

    Cost cost(Workload chosen, int count) {
        Settings all = settings;
        for (String option : chosen.options()) {
            all = all.with(option);
        }
        GuestMemory memory = GuestMemory.create();
        Drawbridge.Builder builder = Drawbridge.builder(memory).options(all.options());
        if (setting == Setting.AGX) {
            builder.backend(AgxBackend.create().withDriver(new IdleAgxDriver()));
        }
        MappingKind kind = setting == Setting.ORDERED ? MappingKind.ORDERED : MappingKind.FENCED;
        try (NativeRam ram = new NativeRam(GrowthGuest.RAM_BYTES);
                Drawbridge bridge = builder.open()) {
            long[] start = new long[2];
            GrowthGuest guest = new GrowthGuest(memory, bridge, ram.backing(), kind, count, () -> {
                start[0] = liveHeapBytes();
                start[1] = cpuNanos();
            });
            chosen.work().accept(guest);
            guest.finish();
            long cpuNanos = cpuNanos() - start[1];
            return new Cost(cpuNanos, Math.max(LEAST_HEAP_BYTES, liveHeapBytes() - start[0]));
        }
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    private static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        // The present usage would count a whole allocation buffer for any thread that has run since.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
