package dev.drawbridge.memory.internal;

/** Joins ascending pieces that touch into runs before a sink sees them. Reused, so that a collect allocates nothing. */
final class RunJoiner {
    private long runStart;
    private long runEnd;

    void add(long start, long end, WriteSink sink) {
        if (start != runEnd) {
            end(sink);
            runStart = start;
        }
        runEnd = end;
    }

    /** Adds the byte at {@code base + n} for each set bit {@code n}. */
    void addBits(long base, long bits, WriteSink sink) {
        while (bits != 0) {
            long carried = bits + Long.lowestOneBit(bits);
            add(base + Long.numberOfTrailingZeros(bits), base + Long.numberOfTrailingZeros(carried), sink);
            bits &= carried;
        }
    }

    /** Hands over the last run. */
    void end(WriteSink sink) {
        long start = runStart;
        if (start != runEnd) {
            runStart = runEnd;
            sink.written(start, runEnd);
        }
    }
}
