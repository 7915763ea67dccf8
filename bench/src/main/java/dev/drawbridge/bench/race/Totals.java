package dev.drawbridge.bench.race;

import com.sun.management.ThreadMXBean;
import dev.drawbridge.Counter;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Running totals, of which trials take differences. */
final class Totals {
    private Totals() {}

    /** Is for all threads, the driver's and the JVM's too. It moves in steps of 10 ms on Linux. */
    static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    static long allocatedBytes() {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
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
