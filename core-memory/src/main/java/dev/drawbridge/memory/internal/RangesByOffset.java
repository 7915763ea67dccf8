package dev.drawbridge.memory.internal;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The ranges of the current lease that show one backing, found by its offsets. */
final class RangesByOffset {
    private static final class Shown extends RangeIndex.Entry {
        final Range range;

        Shown(Range range) {
            super(range.backingOffset(), range.offsetOf(range.end()));
            this.range = range;
        }
    }

    private final IdentityHashMap<Range, Shown> entries = new IdentityHashMap<>(2);
    private final RangeIndex<Shown> index = new RangeIndex<>();

    void add(Range range) {
        Shown shown = new Shown(range);
        entries.put(range, shown);
        index.add(shown);
    }

    void remove(Range range) {
        index.remove(Objects.requireNonNull(entries.remove(range)));
    }

    List<Range> showing(long start, long end) {
        return index.meeting(start, end).stream().map(shown -> shown.range).toList();
    }
}
