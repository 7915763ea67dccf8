package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.WORD_SHIFT;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The uncollected reports in one leaf: a bit for each byte, and a summary bit for each page. Offsets count from the
 * leaf's start.
 *
 * <p>A reporter sets byte bits and then the summary; the collector clears the summary and then takes the byte bits.
 * Whichever way they interleave, a byte bit that is left behind has its summary bit.
 */
final class ReportedLeaf {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private static final AtomicReferenceFieldUpdater<ReportedLeaf, long[]> WORDS =
            AtomicReferenceFieldUpdater.newUpdater(ReportedLeaf.class, long[].class, "words");

    // Where the summary and the byte bits lie in the one array, which is all that the quickest report needs.
    private static final int SUMMARY = 0;
    private static final int FIRST_WORD = 1;

    private final int sizeBytes;

    /** Made by the first report, so that memory which is only read costs next to nothing. */
    private volatile long @Nullable [] words;

    ReportedLeaf(int sizeBytes) {
        this.sizeBytes = sizeBytes;
    }

    /** Marks a span, and returns its pages that still need {@link #markPages}. */
    static long markBytes(long[] bits, int start, int end) {
        int first = start >>> WORD_SHIFT;
        int last = (end - 1) >>> WORD_SHIFT;
        long lastMask = -1L >>> -end;
        // This one is never skipped: it publishes the guest's store, to whoever takes any of the marks from now on.
        long unused =
                (long) WORD.getAndBitwiseOr(bits, FIRST_WORD + first, (-1L << start) & (first < last ? -1L : lastMask));
        if (first < last) {
            markRest(bits, first + 1, last, lastMask);
        }
        return Leaves.pages(start, end) & ~(long) WORD.getVolatile(bits, SUMMARY);
    }

    /** A ring that nobody collects has its marks already, and needs no second atomic operation. */
    private static void markRest(long[] bits, int from, int last, long lastMask) {
        boolean stored = false;
        for (int index = from; index < last; index++) {
            if (bits[FIRST_WORD + index] != -1L) {
                WORD.setRelease(bits, FIRST_WORD + index, -1L);
                stored = true;
            }
        }
        // It also keeps the look at the summary behind those stores.
        if (stored || (lastMask & ~(long) WORD.getVolatile(bits, FIRST_WORD + last)) != 0) {
            long unused = (long) WORD.getAndBitwiseOr(bits, FIRST_WORD + last, lastMask);
        }
    }

    /** Tells whether a page that meets {@code [start, end)} may hold marks. Bits above a leaf's size are ignored. */
    boolean hasMarksNear(int start, int end) {
        long[] bits = words;
        return bits != null && ((long) WORD.getVolatile(bits, SUMMARY) & Leaves.pages(start, end)) != 0;
    }

    static boolean isMarked(long[] bits, int offset) {
        return (bits[FIRST_WORD + (offset >>> WORD_SHIFT)] >>> offset & 1) != 0;
    }

    /** Tells whether any byte of {@code [start, end)} is marked. */
    boolean hasMarks(int start, int end) {
        long[] bits = words;
        for (int index = start >>> WORD_SHIFT; bits != null && index <= (end - 1) >>> WORD_SHIFT; index++) {
            if ((Leaves.bytesOfWord(index, start, end) & (long) WORD.getVolatile(bits, FIRST_WORD + index)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Moves the marks in some pages to {@code runs}, as offsets from {@code base}. */
    void drain(long wanted, long base, RunJoiner runs, WriteSink sink) {
        long[] bits = words();
        long pages = (long) WORD.getAndBitwiseAnd(bits, SUMMARY, ~wanted) & wanted;
        boolean unfenced = false;
        for (; pages != 0; pages &= pages - 1) {
            int first = Long.numberOfTrailingZeros(pages) * Long.SIZE;
            int limit = Math.min(bits.length - FIRST_WORD, first + Long.SIZE);
            for (int index = nextMarked(bits, first, limit);
                    index < limit;
                    index = nextMarked(bits, index + 1, limit)) {
                long word = take(bits, index);
                unfenced = word == -1L;
                runs.addBits(base + ((long) index << WORD_SHIFT), word, sink);
            }
        }
        if (unfenced) {
            // The client's reads of guest memory come after the last word's plain store, as they would after an atomic
            // one.
            VarHandle.fullFence();
        }
    }

    private static int nextMarked(long[] bits, int from, int limit) {
        int index = from;
        while (index < limit && bits[FIRST_WORD + index] == 0) {
            index++;
        }
        return index;
    }

    private static long take(long[] bits, int index) {
        if (bits[FIRST_WORD + index] != -1L) {
            return (long) WORD.getAndSet(bits, FIRST_WORD + index, 0L);
        }
        // A report that this overwrites names no byte that is not taken here.
        WORD.setRelease(bits, FIRST_WORD + index, 0L);
        return -1L;
    }

    /** Tells whether every byte of {@code [start, end)} is marked. */
    boolean covers(int start, int end) {
        long[] bits = words;
        if (bits == null) {
            return false;
        }
        for (int index = start >>> WORD_SHIFT; index <= (end - 1) >>> WORD_SHIFT; index++) {
            if ((Leaves.bytesOfWord(index, start, end) & ~(long) WORD.getVolatile(bits, FIRST_WORD + index)) != 0) {
                return false;
            }
        }
        return true;
    }

    static void markPages(long[] bits, long pages) {
        long unused = (long) WORD.getAndBitwiseOr(bits, SUMMARY, pages);
    }

    long[] words() {
        long[] bits = words;
        if (bits != null) {
            return bits;
        }
        WORDS.compareAndSet(this, null, new long[FIRST_WORD + ((sizeBytes + Long.SIZE - 1) >>> WORD_SHIFT)]);
        return Objects.requireNonNull(words);
    }
}
