package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.leafOf;
import static dev.drawbridge.memory.internal.Leaves.leafStart;
import static dev.drawbridge.memory.internal.Leaves.within;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The bytes of one backing whose newest value the CPU does not have. The public methods are those of {@link ByteSet},
 * for the client under its lock.
 *
 * <p>Other threads first look at a summary with one bit for each page, and take this object's lock only where that
 * says yes. The client takes the lock only for a real change, never to read.
 */
public final class Ownership {
    private final ByteSet owned = new ByteSet();
    private final LeafTable<AtomicLong> ownedPages;
    private final ReportedWrites reports;

    Ownership(long sizeBytes, ReportedWrites reports) {
        this.ownedPages = new LeafTable<>(sizeBytes);
        this.reports = reports;
    }

    /** Gives {@code [start, end)} to the GPU. Reports there are kept from now on, even if it was never collected. */
    public void add(long start, long end) {
        if (owned.covers(start, end)) {
            return;
        }
        synchronized (this) {
            owned.add(start, end);
            for (long leaf = leafOf(start); leaf <= leafOf(end - 1); leaf++) {
                publish(leaf);
            }
        }
    }

    /** Gives {@code [start, end)} to the CPU. Write the bytes back first: other threads may read them at once. */
    public void remove(long start, long end) {
        for (long at = owned.nextSet(start, end); at < end; at = owned.nextSet(at, end)) {
            long leaf = leafOf(at);
            synchronized (this) {
                owned.remove(at, Math.min(end, leafStart(leaf + 1)));
                publish(leaf);
            }
        }
    }

    /** Tells whether the GPU owns any byte of {@code [start, end)}. */
    public boolean intersects(long start, long end) {
        return owned.intersects(start, end);
    }

    /** Tells whether the GPU owns every byte of {@code [start, end)}. */
    public boolean covers(long start, long end) {
        return owned.covers(start, end);
    }

    /** Returns the first GPU-owned offset in {@code [from, limit)}, or {@code limit}. */
    public long nextSet(long from, long limit) {
        return owned.nextSet(from, limit);
    }

    /** Returns the first CPU-owned offset in {@code [from, limit)}, or {@code limit}. */
    public long nextClear(long from, long limit) {
        return owned.nextClear(from, limit);
    }

    /** Tells whether the GPU owns nothing. */
    public boolean isEmpty() {
        return owned.isEmpty();
    }

    /** Gives everything to the CPU. */
    public void clear() {
        remove(0, Long.MAX_VALUE);
    }

    /** Like {@link #intersects} for a non-empty span, but for any thread. */
    boolean intersectsConcurrently(long start, long end) {
        if (!meetsOwnedPage(start, end)) {
            return false;
        }
        synchronized (this) {
            return owned.intersects(start, end);
        }
    }

    /** Like {@link #intersectsConcurrently}, less the bytes that the CPU has since reported as written. */
    boolean intersectsUnreported(long start, long end) {
        if (!meetsOwnedPage(start, end)) {
            return false;
        }
        synchronized (this) {
            for (long at = owned.nextSet(start, end); at < end; ) {
                long runEnd = owned.nextClear(at, end);
                if (!reports.covers(at, runEnd)) {
                    return true;
                }
                at = owned.nextSet(runEnd, end);
            }
            return false;
        }
    }

    private boolean meetsOwnedPage(long start, long end) {
        for (long leaf = leafOf(start); leaf <= leafOf(end - 1); leaf++) {
            AtomicLong pages = ownedPages.get(leaf);
            if (pages != null && (pages.get() & Leaves.pages(within(leaf, start), within(leaf, end))) != 0) {
                return true;
            }
        }
        return false;
    }

    private void publish(long leaf) {
        reports.track(leaf);
        AtomicLong pages = ownedPages.get(leaf);
        if (pages == null) {
            pages = new AtomicLong();
            ownedPages.put(leaf, pages);
        }
        pages.setRelease(owned.occupiedPages(leaf));
    }
}
