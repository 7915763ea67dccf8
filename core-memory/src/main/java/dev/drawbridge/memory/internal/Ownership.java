package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.leafOf;
import static dev.drawbridge.memory.internal.Leaves.leafStart;
import static dev.drawbridge.memory.internal.Leaves.within;

import java.util.Objects;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one backing whose newest value the CPU does not have. The public methods are those of {@link ByteSet},
 * for the client under its lock.
 *
 * <p>Other threads first look at a summary with one bit for each page. Where that says yes they read the leaf's bits with no
 * lock, and again with one if the client changed anything meanwhile. The client locks only for a real change, never to read.
 */
public final class Ownership {
    /** One leaf, as other threads see it. */
    private static final class Published {
        volatile long pages;

        /** Null while no page is set. */
        @Nullable
        LeafBits bits;
    }

    private final ByteSet owned = new ByteSet();
    private final StampedLock lock = new StampedLock();
    private final LeafTable<Published> published;
    private final ReportedWrites reports;

    Ownership(long sizeBytes, ReportedWrites reports) {
        this.published = new LeafTable<>(sizeBytes);
        this.reports = reports;
    }

    /** Gives {@code [start, end)} to the GPU. Reports there are kept from now on, even if it was never collected. */
    public void add(long start, long end) {
        if (owned.covers(start, end)) {
            return;
        }
        BackingHooks hooks = reports.hooks();
        if (hooks != null) {
            hooks.watch(start, end);
        }
        long stamp = lock.writeLock();
        try {
            owned.add(start, end);
            for (long leaf = leafOf(start); leaf <= leafOf(end - 1); leaf++) {
                publish(leaf);
            }
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    /** Gives {@code [start, end)} to the CPU. Write the bytes back first: other threads may read them at once. */
    public void remove(long start, long end) {
        for (long at = owned.nextSet(start, end); at < end; at = owned.nextSet(at, end)) {
            long leaf = leafOf(at);
            long stamp = lock.writeLock();
            try {
                owned.remove(at, Math.min(end, leafStart(leaf + 1)));
                publish(leaf);
            } finally {
                lock.unlockWrite(stamp);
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
        return intersectsConcurrently(start, end, false);
    }

    /** Like {@link #intersectsConcurrently}, less the bytes that the CPU has since reported as written. */
    boolean intersectsUnreported(long start, long end) {
        return intersectsConcurrently(start, end, true);
    }

    private boolean intersectsConcurrently(long start, long end, boolean onlyUnreported) {
        for (long key = leafOf(start); key <= leafOf(end - 1); key++) {
            Published leaf = published.get(key);
            if (leaf != null
                    && (leaf.pages & Leaves.pages(within(key, start), within(key, end))) != 0
                    && readSteadily(leaf, key, within(key, start), within(key, end), onlyUnreported)) {
                return true;
            }
        }
        return false;
    }

    private boolean readSteadily(Published leaf, long key, int start, int end, boolean onlyUnreported) {
        long stamp = lock.tryOptimisticRead();
        boolean found = read(leaf, key, start, end, onlyUnreported);
        if (lock.validate(stamp)) {
            return found;
        }
        stamp = lock.readLock();
        try {
            return read(leaf, key, start, end, onlyUnreported);
        } finally {
            lock.unlockRead(stamp);
        }
    }

    /** Gives any answer while the leaf is being changed, but does end. */
    private boolean read(Published leaf, long key, int start, int end, boolean onlyUnreported) {
        LeafBits bits = leaf.bits;
        for (int at = start; bits != null && at < end; ) {
            int runStart = bits.next(at, true);
            if (runStart >= end) {
                return false;
            }
            at = Math.min(end, Math.max(runStart + 1, bits.next(runStart, false)));
            if (!onlyUnreported || !reports.covers(leafStart(key) + runStart, leafStart(key) + at)) {
                return true;
            }
        }
        return false;
    }

    /** Fills the load table of new hooks. */
    void publishTo(BackingHooks hooks) {
        for (long key = published.next(0); key >= 0; key = published.next(key + 1)) {
            long pages = Objects.requireNonNull(published.get(key)).pages;
            hooks.publishOwned(key, pages, pages);
        }
    }

    private void publish(long key) {
        reports.track(key);
        Published leaf = published.get(key);
        if (leaf == null) {
            leaf = new Published();
            published.put(key, leaf);
        }
        LeafBits bits = owned.leaf(key);
        long pages = bits == null ? 0 : bits.occupiedPages();
        long changed = pages ^ leaf.pages;
        if (changed != 0) {
            leaf.bits = bits;
            leaf.pages = pages;
            BackingHooks hooks = reports.hooks();
            if (hooks != null) {
                hooks.publishOwned(key, pages, changed);
            }
        }
    }
}
