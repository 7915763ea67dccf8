package dev.drawbridge.coherence;

import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Slice;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** Remembers where ranges of guest bytes lie in a converted form. Entries are words of one array, so a draw allocates none. */
final class ConvertedRanges {
    private static final int ABSENT = -1;

    // The words of an entry. The first five are its key.
    private static final int CLOCK = 0;
    private static final int START = 1;
    private static final int END = 2;
    private static final int MAP = 3;
    private static final int BYTES = 4;
    private static final int MOMENT = 5;
    private static final int OFFSET = 6;
    private static final int ENTRY_WORDS = 7;

    private final Long2IntOpenHashMap byHash = new Long2IntOpenHashMap();
    private final ObjectArrayList<Buffer> buffers = new ObjectArrayList<>();
    private long[] words = new long[0];
    private int next;

    ConvertedRanges() {
        byHash.defaultReturnValue(ABSENT);
    }

    int size() {
        return buffers.size();
    }

    /** Points a slice at what was last made of a range, unless the guest's bytes have changed or the slice's lead would not fit. */
    boolean take(WriteClock clock, long start, long end, ByteMap map, long bytes, int alignment, Slice slice) {
        // Frames repeat, so the entry after the last is the likeliest, and it is in the CPU's cache.
        return (next < size() && take(next, clock, start, end, map, bytes, alignment, slice))
                || take(byHash.get(hash(clock, start, end, map)), clock, start, end, map, bytes, alignment, slice);
    }

    private boolean take(
            int entry, WriteClock clock, long start, long end, ByteMap map, long bytes, int alignment, Slice slice) {
        int at = entry * ENTRY_WORDS;
        if (entry == ABSENT
                || words[at + CLOCK] != clock.id
                || words[at + START] != start
                || words[at + END] != end
                || words[at + MAP] != map.id
                || words[at + BYTES] != bytes
                || words[at + OFFSET] < slice.leadBytes
                || (words[at + OFFSET] & (alignment - 1)) != 0
                || !clock.isUnchangedSince(words[at + MOMENT], start, end)) {
            return false;
        }
        words[at + MOMENT] = clock.now();
        next = entry + 1;
        slice.set(buffers.get(entry), words[at + OFFSET], words[at + BYTES]);
        return true;
    }

    void add(WriteClock clock, long start, long end, ByteMap map, Slice slice) {
        int at = size() * ENTRY_WORDS;
        words = LongArrays.grow(words, at + ENTRY_WORDS);
        words[at + CLOCK] = clock.id;
        words[at + START] = start;
        words[at + END] = end;
        words[at + MAP] = map.id;
        words[at + BYTES] = slice.bytes;
        words[at + MOMENT] = clock.watch(start, end);
        words[at + OFFSET] = slice.offset;
        byHash.put(hash(clock, start, end, map), size());
        buffers.add(slice.buffer());
    }

    private static long hash(WriteClock clock, long start, long end, ByteMap map) {
        return HashCommon.mix(HashCommon.mix(HashCommon.mix(clock.id) + map.id) + start) + end;
    }

    void clear() {
        if (!buffers.isEmpty()) {
            byHash.clear();
            buffers.clear();
        }
    }
}
