package dev.drawbridge.bench.race;

import com.sun.management.ThreadMXBean;
import dev.drawbridge.Counter;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lwjgl.system.Platform;

/** Running totals, of which trials take differences. */
final class Totals {
    private static final boolean IS_LINUX = Platform.get() == Platform.LINUX;

    private Totals() {}

    /**
     * Is for all threads but the JVM's compilers: the driver's and the collector's too. Off Linux it includes the
     * compilers, and may move in steps of 10 ms or more.
     */
    static long cpuNanos() {
        return IS_LINUX
                ? LinuxCpuClocks.processNanos() - LinuxCpuClocks.compilerNanos()
                : ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toNanos();
    }

    static long compilerNanos() {
        return IS_LINUX
                ? LinuxCpuClocks.compilerNanos()
                : TimeUnit.MILLISECONDS.toNanos(
                        ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
    }

    /** Is the CPU time of the calling thread, which stands still while that is blocked. */
    static long callerNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** Returns what each live thread has allocated, by its id. */
    static Map<Long, Long> allocatedBytes() {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long[] ids = threads.getAllThreadIds();
        long[] bytes = threads.getThreadAllocatedBytes(ids);
        return IntStream.range(0, ids.length).boxed().collect(Collectors.toMap(at -> ids[at], at -> bytes[at]));
    }

    /** Leaves out the threads that have ended since, whose totals are gone. */
    static long allocatedSince(Map<Long, Long> before) {
        return allocatedBytes().entrySet().stream()
                .mapToLong(thread -> Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
                .sum();
    }

    /** Returns how far each counter has moved, or throws if validation has had anything to say. */
    static Map<String, Long> counted(Map<String, Long> before, Map<String, Long> after) {
        long messages = after.getOrDefault(Counter.VALIDATION_ERRORS.key(), 0L);
        if (messages > 0) {
            throw new IllegalStateException("validation messages: " + messages);
        }
        Map<String, Long> moved = new HashMap<>(after);
        before.forEach((key, total) -> moved.merge(key, -total, Long::sum));
        return moved;
    }
}
