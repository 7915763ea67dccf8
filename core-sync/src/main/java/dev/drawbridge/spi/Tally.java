package dev.drawbridge.spi;

import dev.drawbridge.Counter;
import dev.drawbridge.Counters;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The running counts. Kept under the engine's lock, except for validation messages, which may come from any thread. */
public final class Tally {
    private static final Counter[] COUNTERS = Counter.values();

    private final long[] counts = new long[COUNTERS.length];
    private final AtomicLong validationErrors = new AtomicLong();

    public void count(Counter counter) {
        add(counter, 1);
    }

    @SuppressWarnings("EnumOrdinal") // Dense ids keep counting to one addition.
    public void add(Counter counter, long amount) {
        counts[counter.ordinal()] += amount;
    }

    @SuppressWarnings("EnumOrdinal")
    public void set(Counter counter, long value) {
        counts[counter.ordinal()] = value;
    }

    public void countValidationError() {
        validationErrors.incrementAndGet();
    }

    public Counters totals() {
        set(Counter.VALIDATION_ERRORS, validationErrors.get());
        return new Snapshot(counts.clone());
    }

    /** Returns what was counted between two totals. */
    public static Counters between(Counters earlier, Counters later) {
        return new Snapshot(Arrays.stream(COUNTERS)
                .mapToLong(counter -> later.get(counter) - (counter == Counter.LIVE_IMPORTS ? 0 : earlier.get(counter)))
                .toArray());
    }

    private static final class Snapshot implements Counters {
        private final long[] counts;

        Snapshot(long[] counts) {
            this.counts = counts;
        }

        @Override
        @SuppressWarnings("EnumOrdinal")
        public long get(Counter counter) {
            return counts[counter.ordinal()];
        }

        @Override
        public Map<String, Long> asMap() {
            Map<String, Long> map = new LinkedHashMap<>();
            for (Counter counter : COUNTERS) {
                map.put(counter.key(), get(counter));
            }
            return Collections.unmodifiableMap(map);
        }

        @Override
        public String toString() {
            return asMap().toString();
        }
    }
}
