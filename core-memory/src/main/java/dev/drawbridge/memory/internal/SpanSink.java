package dev.drawbridge.memory.internal;

/** Receives half-open spans. */
@FunctionalInterface
public interface SpanSink {
    /** Takes {@code [start, end)}. */
    void accept(long start, long end);
}
