package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.PAGE_BYTES;
import static dev.drawbridge.memory.internal.Leaves.PAGE_SHIFT;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A bit for each byte of one leaf; only pages that are partly set have a bitmap. Offsets count from the leaf's start,
 * and spans are not empty.
 */
final class LeafBits {
    /** The page bitmaps that the leaves of one set have finished with. */
    static final class Pool {
        private @Nullable PageBits spare;

        private PageBits take() {
            PageBits page = spare;
            if (page == null) {
                return new PageBits();
            }
            spare = page.nextSpare;
            return page;
        }

        private void give(PageBits page) {
            page.nextSpare = spare;
            spare = page;
        }
    }

    private final Pool pool;

    /** An entry means something only while its page is in {@code any} and not in {@code full}. */
    private final @Nullable PageBits[] partial = new PageBits[Long.SIZE];

    private long any;
    private long full;

    LeafBits(Pool pool) {
        this.pool = pool;
    }

    /** Returns a bit for each page that has a byte set. */
    long occupiedPages() {
        return any;
    }

    void fill(int start, int end, boolean set) {
        int first = start >>> PAGE_SHIFT;
        int last = (end - 1) >>> PAGE_SHIFT;
        int endInLast = end - (last << PAGE_SHIFT);
        if (first == last) {
            fillPage(first, start & (PAGE_BYTES - 1), endInLast, set);
            return;
        }
        fillPage(first, start & (PAGE_BYTES - 1), PAGE_BYTES, set);
        fillPage(last, 0, endInLast, set);
        fillWholePages((-2L << first) & ~(-1L << last), set);
    }

    void clear() {
        fillWholePages(-1L, false);
    }

    boolean covers(int start, int end) {
        return (Leaves.pages(start, end) & ~full) == 0 || next(start, false) >= end;
    }

    /** Returns the first offset from {@code from} on whose bit is {@code set}, or the leaf's size. A race cannot make it throw. */
    int next(int from, boolean set) {
        long candidates = (set ? any : ~full) & (-1L << (from >>> PAGE_SHIFT));
        for (; candidates != 0; candidates &= candidates - 1) {
            int page = Long.numberOfTrailingZeros(candidates);
            int base = page << PAGE_SHIFT;
            int fromInPage = Math.max(0, from - base);
            PageBits bitmap = isPartial(page) ? partial[page] : null;
            int found = bitmap != null ? bitmap.next(fromInPage, set) : fromInPage;
            if (found < PAGE_BYTES) {
                return base + found;
            }
        }
        return Leaves.LEAF_BYTES;
    }

    private void fillPage(int page, int start, int end, boolean set) {
        long bit = 1L << page;
        if (((set ? full : ~any) & bit) != 0) {
            return;
        }
        if (end - start == PAGE_BYTES) {
            fillWholePages(bit, set);
            return;
        }
        if (!isPartial(page)) {
            PageBits fresh = pool.take();
            fresh.reset(!set);
            partial[page] = fresh;
            any |= bit;
            full &= ~bit;
        }
        PageBits bitmap = bitmap(page);
        bitmap.fill(start, end, set);
        if (set ? bitmap.isFull() : bitmap.isEmpty()) {
            fillWholePages(bit, set);
        }
    }

    private void fillWholePages(long pages, boolean set) {
        for (long freed = any & ~full & pages; freed != 0; freed &= freed - 1) {
            pool.give(bitmap(Long.numberOfTrailingZeros(freed)));
        }
        any = set ? any | pages : any & ~pages;
        full = set ? full | pages : full & ~pages;
    }

    private boolean isPartial(int page) {
        return (any & ~full & (1L << page)) != 0;
    }

    private PageBits bitmap(int page) {
        return Objects.requireNonNull(partial[page]);
    }
}
