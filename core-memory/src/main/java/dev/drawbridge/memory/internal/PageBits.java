package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.WORD_SHIFT;

import org.jspecify.annotations.Nullable;

/** A bit for each byte of one page. Offsets count from the page's start, and spans are not empty. */
final class PageBits {
    private final long[] words = new long[Long.SIZE];

    /** The words with a bit set. The others hold rubbish, which makes a reset free. */
    private long any;

    /** The words with every bit set. These hold rubbish too, which makes long spans free. */
    private long full;

    @Nullable
    PageBits nextSpare;

    void reset(boolean set) {
        any = set ? -1L : 0;
        full = any;
    }

    boolean isEmpty() {
        return any == 0;
    }

    boolean isFull() {
        return full == -1L;
    }

    void fill(int start, int end, boolean set) {
        int first = start >>> WORD_SHIFT;
        int last = (end - 1) >>> WORD_SHIFT;
        if (first == last) {
            fillWord(first, Leaves.bits(start, end - 1), set);
            return;
        }
        fillWord(first, -1L << start, set);
        fillWord(last, Leaves.bits(0, end - 1), set);
        long between = (-2L << first) & ~(-1L << last);
        any = set ? any | between : any & ~between;
        full = set ? full | between : full & ~between;
    }

    /** Returns the first offset from {@code from} on whose bit is {@code set}, or the page's size. */
    int next(int from, boolean set) {
        long flip = set ? 0 : -1L;
        int index = from >>> WORD_SHIFT;
        long found = (word(index) ^ flip) & (-1L << from);
        if (found == 0) {
            long later = (set ? any : ~full) & (-2L << index);
            if (later == 0) {
                return Leaves.PAGE_BYTES;
            }
            index = Long.numberOfTrailingZeros(later);
            found = word(index) ^ flip;
        }
        return (index << WORD_SHIFT) + Long.numberOfTrailingZeros(found);
    }

    private void fillWord(int index, long mask, boolean set) {
        long word = set ? word(index) | mask : word(index) & ~mask;
        long bit = 1L << index;
        words[index] = word;
        any = word != 0 ? any | bit : any & ~bit;
        full = word == -1L ? full | bit : full & ~bit;
    }

    private long word(int index) {
        return (words[index] & -((any >>> index) & 1)) | -((full >>> index) & 1);
    }
}
