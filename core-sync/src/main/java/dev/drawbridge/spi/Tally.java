package dev.drawbridge.spi;

import dev.drawbridge.Counter;
import dev.drawbridge.Counters;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The running counts. Kept under the engine's lock, except for validation messages, which may come from any thread. */
public final class Tally {
    private static final Counter[] COUNTERS = Counter.values();

    private final long[] counts = new long[COUNTERS.length];
    private final AtomicLong validationErrors = new AtomicLong();
    private Cause.@Nullable Listener listener;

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

    public void explainTo(Cause.@Nullable Listener next) {
        listener = next;
    }

    public void note(Cause cause, long backingId, long start, long end) {
        if (listener != null) {
            listener.note(cause, backingId, start, end);
        }
    }

    public void note(Cause cause) {
        note(cause, 0, 0, 0);
    }

    /** Names the span by its first extent and its size. */
    public void note(Cause cause, Span span) {
        if (listener != null) {
            listener.note(cause, span.backing(0).id(), span.start(0), span.start(0) + span.bytes());
        }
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
