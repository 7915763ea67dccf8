package dev.drawbridge.memory.internal;

/** Receives collected CPU writes. It must not collect from the same tracker meanwhile. */
@FunctionalInterface
public interface WriteSink {
    /** The CPU wrote the backing bytes {@code [start, end)}. */
    void written(long start, long end);

    /** Says whether it would lose more than time if unwritten bytes of a span were handed over as written. */
    default boolean mindsUnwritten(long start, long end) {
        return false;
    }
}
