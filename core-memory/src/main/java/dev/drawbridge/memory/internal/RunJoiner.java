package dev.drawbridge.memory.internal;

/** Joins ascending pieces into runs before a sink sees them. Reused, so that a collect allocates nothing. */
final class RunJoiner {
    private static final WriteSink NOBODY = (start, end) -> {};

    private WriteSink sink = NOBODY;
    private int maxGapBytes;
    private long runStart;
    private long runEnd;

    void begin(WriteSink sink, int maxGapBytes) {
        this.sink = sink;
        this.maxGapBytes = maxGapBytes;
        runStart = runEnd;
    }

    void add(long start, long end) {
        if (runStart == runEnd || start - runEnd > maxGapBytes) {
            flush();
            runStart = start;
        }
        runEnd = end;
    }

    /** Adds the byte at {@code base + n} for each set bit {@code n}. */
    void addBits(long base, long bits) {
        while (bits != 0) {
            long carried = bits + Long.lowestOneBit(bits);
            add(base + Long.numberOfTrailingZeros(bits), base + Long.numberOfTrailingZeros(carried));
            bits &= carried;
        }
    }

    /** Hands over the last run and lets go of the sink, which a backing must not keep alive. */
    void end() {
        flush();
        sink = NOBODY;
    }

    private void flush() {
        if (runStart != runEnd) {
            sink.written(runStart, runEnd);
        }
    }
}
