package dev.drawbridge.coherence;

import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.Pairs;
import dev.drawbridge.spi.Span;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * The lowest and highest index in runs of one backing's bytes, for as long as those are not written. The table has a fixed size and
 * lets entries share a slot, since forgetting a range is always safe.
 */
public final class IndexRanges {
    private static final int MAX_ENTRIES = 16_384;
    private static final int BYTES_PER_ENTRY = 128;
    private static final int NEIGHBOURHOOD_SHIFT = 16;
    // The words of an entry.
    private static final int START = 0;
    private static final int SHAPE = 1;
    private static final int NOTED = 2;
    private static final int RANGE = 3;
    private static final int ENTRY_WORDS = 4;

    private final WriteClock clock;
    private final long[] entries;

    private IndexRanges(BackingState backing) {
        clock = backing.clock();
        int wanted = (int) Math.min(backing.memory().sizeBytes() / BYTES_PER_ENTRY + 1, MAX_ENTRIES);
        entries = new long[HashCommon.nextPowerOfTwo(wanted) * ENTRY_WORDS];
    }

    /** Collects the draw's indices, and returns their range as {@link Engine#knownIndexRange} does. */
    public static long known(Draw draw) {
        Span span = draw.indices.span;
        BackingState backing = BackingState.of(span.backing(0));
        backing.collect(span.start(0), span.end(0));
        return backing.indexRanges == null || span.extents() > 1
                ? Engine.UNKNOWN_RANGE
                : backing.indexRanges.find(span.start(0), span.end(0), shapeOf(draw));
    }

    /** Comes straight after the draw's indices have been {@linkplain #known asked about} and read. */
    public static void note(Draw draw, long range) {
        Span span = draw.indices.span;
        BackingState backing = BackingState.of(span.backing(0));
        if (span.extents() == 1) {
            if (backing.indexRanges == null) {
                backing.indexRanges = new IndexRanges(backing);
            }
            backing.indexRanges.add(span.start(0), span.end(0), shapeOf(draw), range);
        }
    }

    private long find(long start, long end, long shape) {
        int entry = entryOf(start, shape);
        if (entries[entry + START] != start
                || entries[entry + SHAPE] != shape
                || !clock.isUnchangedSince(entries[entry + NOTED], start, end)) {
            return Engine.UNKNOWN_RANGE;
        }
        entries[entry + NOTED] = clock.now();
        return entries[entry + RANGE];
    }

    private void add(long start, long end, long shape, long range) {
        int entry = entryOf(start, shape);
        entries[entry + START] = start;
        entries[entry + SHAPE] = shape;
        entries[entry + NOTED] = clock.watch(start, end);
        entries[entry + RANGE] = range;
    }

    /** Is never 0, which an unused entry has. */
    private static long shapeOf(Draw draw) {
        int order = draw.indexLeadBytes() << 2 | draw.indices.swap().mask();
        return Pairs.of(draw.count, order << 4 | draw.indexType.sizeBytes() << 1 | (draw.primitiveRestart ? 1 : 0));
    }

    /** Like runs that lie side by side, as a model's meshes do, get entries side by side, and so never share one. */
    private int entryOf(long start, long shape) {
        long first = HashCommon.mix((start >> NEIGHBOURHOOD_SHIFT) + HashCommon.mix(shape));
        return ((int) (first + start / Integer.BYTES) * ENTRY_WORDS) & (entries.length - 1);
    }
}
