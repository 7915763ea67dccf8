package dev.drawbridge.memory.internal;

import org.jspecify.annotations.Nullable;

/**
 * The host imports of one device, kept in step with the address space. Only fenced, readable, native memory is
 * imported, and never a byte that is not mapped. Single-threaded, under the client's lock.
 *
 * <p>An import stands while the run around it is unchanged. The incremental refresh and the full walk apply that one
 * test, so they always agree. In particular, neither retires an import because a refusal has lapsed and it could now be
 * larger: it grows when its window changes, or when an access needs more.
 *
 * @param <T> the device's handle for imported memory
 */
public final class ImportTable<T> implements AutoCloseable {
    private final RunFinder finder = new RunFinder();
    private final SpanSink windowChecker = this::checkWindowsOf;
    private final long maxWindowBytes;
    private final @Nullable LeaseDiff diff;
    private final ImportBudget<T> budget;
    private final LiveImports<T> live;
    private final ImportMaker<T> maker;

    private Lease lease = Lease.EMPTY;

    /** The same as {@link #lease}, or null if the window or the budget changed since it was checked. */
    private @Nullable Lease checkedLease;

    private long checkedBudgetBytes;
    private long refreshes;
    private long importChecks;

    /**
     * Creates an empty table.
     *
     * @param windowBytes see {@link #setWindowBytes}
     * @param budgetBytes the most that is imported at once
     * @param incremental false to check every import at every change
     */
    public ImportTable(Importer<T> importer, long windowBytes, long budgetBytes, boolean incremental) {
        this(importer, windowBytes, budgetBytes, incremental ? LeaseDiff.skippingShared() : null);
    }

    /** Creates an empty table that finds changes with {@code diff}, or checks every import if that is null. */
    public ImportTable(Importer<T> importer, long windowBytes, long budgetBytes, @Nullable LeaseDiff diff) {
        if (Long.bitCount(importer.alignmentBytes()) != 1 || importer.maxBytes() <= 0) {
            throw new IllegalArgumentException("import alignment 0x%x must be a power of two, and size 0x%x positive"
                    .formatted(importer.alignmentBytes(), importer.maxBytes()));
        }
        this.diff = diff;
        maxWindowBytes = Long.highestOneBit(importer.maxBytes());
        budget = new ImportBudget<>(importer);
        live = new LiveImports<>(budget);
        maker = new ImportMaker<>(importer, finder, budget, live);
        setWindowBytes(windowBytes);
        setBudgetBytes(budgetBytes);
    }

    /** Moves on to a newer lease of the same address space, and retires the imports that it makes wrong. */
    public void refresh(Lease current) {
        if (current != checkedLease) {
            moveTo(current);
        }
    }

    /**
     * Returns an import that covers a span in the refreshed lease, pinned by {@code ticket}; null means that the bytes
     * must be copied. To make room, it may destroy imports whose last use has completed.
     */
    public @Nullable HostImport<T> use(long address, long bytes, long ticket) {
        if (bytes <= 0) {
            return null;
        }
        HostImport<T> found = live.covering(address, bytes);
        if (found == null) {
            found = maker.make(lease, address, bytes);
        }
        if (found != null) {
            found.pin(ticket);
        }
        return found;
    }

    /** Tells whether an import covers a span in a lease, to which it moves on unless it has no import at all. */
    public boolean covers(Lease current, long address, long bytes) {
        if (live.count() == 0) {
            return false;
        }
        refresh(current);
        return live.covering(address, bytes) != null;
    }

    /** Notes that all batches up to a ticket have completed, and destroys what was waiting for that. */
    public void reap(long completedTicket) {
        budget.complete(completedTicket);
        budget.reap();
        live.evictFor(0);
    }

    /** Retires the imports that meet a span; returns the last use of all undestroyed ones that do, or 0. */
    public long retireOverlapping(long address, long bytes) {
        live.retireIn(address, address + bytes);
        return budget.lastRetiredUse(address, address + bytes);
    }

    /**
     * Sets the size of the aligned windows at whose edges runs are cut: a power of two, or 0 for none. With none, every
     * refresh checks every import.
     */
    public void setWindowBytes(long bytes) {
        if (bytes < 0 || Long.bitCount(bytes) > 1) {
            throw new IllegalArgumentException("the import window must be 0 or a power of two, not " + bytes);
        }
        long windowBytes = Math.min(bytes, maxWindowBytes);
        if (windowBytes != finder.windowBytes()) {
            finder.setWindowBytes(windowBytes);
            checkedLease = null;
        }
    }

    /** Sets the budget. What exceeds it is evicted by {@link #reap}, as it falls out of use. */
    public void setBudgetBytes(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("the import budget is negative: " + bytes);
        }
        if (bytes != budget.limitBytes()) {
            budget.setLimitBytes(bytes);
            checkedLease = null;
        }
    }

    /** Returns the budget, which is lower than was set once the device has run out of memory. */
    public long budgetBytes() {
        return budget.limitBytes();
    }

    /** Destroys every import, and makes no more. The device must be idle. */
    @Override
    public void close() {
        live.retireIn(0, Addresses.TOP);
        budget.setLimitBytes(0);
        reap(Long.MAX_VALUE);
    }

    /** Counts the refreshes that found a new lease, window or budget. */
    public long refreshes() {
        return refreshes;
    }

    /** Counts the times that a refresh checked an import. */
    public long importChecks() {
        return importChecks;
    }

    /** Counts the imports that are neither retired nor destroyed. */
    public long liveImports() {
        return live.count();
    }

    /** Counts the imports that the driver made. */
    public long importsMade() {
        return maker.made();
    }

    /** Counts the imports that the driver rejected. */
    public long importFailures() {
        return maker.failures();
    }

    /** Counts the spans that were too large for the budget or the device; meeting one again does not count. */
    public long importRefusals() {
        return maker.refusals();
    }

    /** Counts the imports that were destroyed to stay within the budget. */
    public long importEvictions() {
        return live.evictions();
    }

    SpanTree<HostImport<T>> liveTree() {
        return live.tree();
    }

    private void moveTo(Lease current) {
        Lease previous = checkedLease;
        lease = current;
        refreshes++;
        if (diff == null || previous == null || finder.windowBytes() == 0 || checkedBudgetBytes != budgetBytes()) {
            checkWindowsOf(0, Addresses.TOP);
        } else {
            diff.compare(previous, current, windowChecker);
        }
        live.takePending().forEach(this::check);
        checkedLease = current;
        checkedBudgetBytes = budgetBytes();
    }

    private void checkWindowsOf(long start, long end) {
        long low = finder.windowStart(start);
        long high = finder.windowEnd(end);
        live.tree().forEachIn(low, high, candidate -> {
            if (candidate.surroundings.touches(start, end)) {
                check(candidate);
            }
        });
        maker.checkRejections(lease, low, high);
    }

    private void check(HostImport<T> candidate) {
        if (candidate.checkedIn == refreshes) {
            return;
        }
        candidate.checkedIn = refreshes;
        importChecks++;
        if (!finder.findsAgain(lease, candidate, true, candidate.surroundings)) {
            live.retire(candidate);
        }
    }
}
