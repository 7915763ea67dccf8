package dev.drawbridge.plan;

import it.unimi.dsi.fastutil.longs.LongArrays;

/** The parts of one resource that some work reads, or writes. Each part is two numbers, as the subclass defines them. */
abstract sealed class Footprint permits ByteRuns, Region {
    long[] parts = new long[2];

    /** Twice the number of parts. */
    int length;

    abstract void add(long first, long second);

    abstract boolean meets(long first, long second);

    void clear() {
        length = 0;
    }

    final boolean isEmpty() {
        return length == 0;
    }

    final boolean meets(Footprint other) {
        if (other.length < length) {
            return other.meets(this);
        }
        for (int at = 0; at < length; at += 2) {
            if (other.meets(parts[at], parts[at + 1])) {
                return true;
            }
        }
        return false;
    }

    /** Adds the parts of another of its kind, which is left empty. */
    void takeAll(Footprint other) {
        addAll(other);
        other.clear();
    }

    final void addAll(Footprint other) {
        for (int at = 0; at < other.length; at += 2) {
            add(other.parts[at], other.parts[at + 1]);
        }
    }

    final void append(long first, long second) {
        if (length + 2 > parts.length) {
            parts = LongArrays.grow(parts, length + 2);
        }
        parts[length++] = first;
        parts[length++] = second;
    }
}
