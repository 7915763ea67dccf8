package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Addresses.below;

import dev.drawbridge.memory.internal.Rejections.Rejection;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to import for an access that no import covers: the whole run around it, else only the ranges that it
 * touches, else nothing. A <em>failure</em> is the driver rejecting the memory, and stands until those ranges change. A
 * <em>refusal</em> is a lack of budget, and stands until there may be more room. Meeting either allocates nothing.
 */
final class ImportMaker<T> {
    /**
     * An access across an import's edge takes that import in, or two such accesses would retire each other's import in
     * turn. Past this multiple of the access's own windows it is copied instead, or a stream through a large mapping
     * would import all that it has passed again at every edge.
     */
    private static final int MAX_JOIN_FACTOR = 4;

    private final Importer<T> importer;
    private final long alignmentMask;
    private final long maxBytes;
    private final RunFinder finder;
    private final ImportBudget<T> budget;
    private final LiveImports<T> live;
    private final Rejections failedRuns;
    private final Rejections failedRanges;
    private final Rejections refused;
    private long made;
    private long failures;
    private long refusals;

    // The access in hand: what an import must cover, and the host address of guest address 0.
    private long wantedStart;
    private long wantedEnd;
    private long hostBase;

    ImportMaker(Importer<T> importer, RunFinder finder, ImportBudget<T> budget, LiveImports<T> live) {
        this.importer = importer;
        this.alignmentMask = importer.alignmentBytes() - 1;
        this.maxBytes = importer.maxBytes();
        this.finder = finder;
        this.budget = budget;
        this.live = live;
        failedRuns = new Rejections(finder, true);
        failedRanges = new Rejections(finder, false);
        refused = new Rejections(finder, false);
    }

    long made() {
        return made;
    }

    long failures() {
        return failures;
    }

    long refusals() {
        return refusals;
    }

    /** Forgets the failures and refusals in a span whose ranges have changed. */
    void checkRejections(Lease lease, long start, long end) {
        failedRuns.check(lease, start, end);
        failedRanges.check(lease, start, end);
        refused.check(lease, start, end);
    }

    @Nullable
    HostImport<T> make(Lease lease, long address, long bytes) {
        Range home = lease.find(address);
        HostMemory backing = home != null && RunFinder.isImportable(home) ? home.backingUnlessReleased() : null;
        if (home == null || backing == null || backing.nativeAddress() == 0) {
            return null;
        }
        hostBase = backing.nativeAddress() + home.offsetOf(0);
        if (!want(address, bytes) || !finder.find(lease, wantedStart, wantedEnd, false)) {
            return null;
        }
        long start = alignUp(finder.address());
        long end = alignDown(finder.end());
        if (hasFailed(start, end) || isRefused(lease, start, end)) {
            return null;
        }
        finder.find(lease, wantedStart, wantedEnd, true);
        Run run = finder.run();
        long runStart = alignUp(run.address());
        long runEnd = alignDown(run.end());
        if (runEnd - runStart > end - start && isWorthTrying(runStart, runEnd)) {
            HostImport<T> whole = attempt(lease, home, backing, runStart, runEnd, run, failedRuns);
            if (whole != null || isRefused(lease, start, end)) {
                return whole;
            }
        }
        return attempt(lease, home, backing, start, end, run, failedRanges);
    }

    /** Widens an access to whole host pages and to the imports at its ends; false if it is better copied. */
    private boolean want(long address, long bytes) {
        long start = alignDown(address);
        long end = alignUp(address + bytes);
        if (below(address, start) || !below(address, end) || below(end - address, bytes)) {
            return false;
        }
        HostImport<T> first = live.tree().find(start);
        HostImport<T> last = live.tree().find(end - 1);
        wantedStart = first != null ? first.address() : start;
        wantedEnd = last != null ? last.end() : end;
        return !below(finder.windowEnd(end) - finder.windowStart(start), (wantedEnd - wantedStart) / MAX_JOIN_FACTOR);
    }

    private boolean hasFailed(long start, long end) {
        return failedRanges.firstIn(start, end) != null;
    }

    private boolean isRefused(Lease lease, long start, long end) {
        Rejection known = refused.firstIn(start, end);
        boolean noSmaller = known != null && end - start >= known.end() - known.address();
        if (known != null && noSmaller && known.roomEpoch == budget.roomEpoch()) {
            return true;
        }
        if (fits(end - start)) {
            return false;
        }
        if (known == null || !noSmaller) {
            known = refused.add(lease, start, end);
            refusals++;
        }
        // A larger span that does not fit says nothing about the remembered one.
        if (end - start == known.end() - known.address()) {
            known.roomEpoch = budget.roomEpoch();
        }
        return true;
    }

    private boolean isWorthTrying(long start, long end) {
        return fits(end - start) && failedRuns.firstIn(start, end) == null && !hasFailed(start, end);
    }

    private boolean fits(long bytes) {
        return bytes <= maxBytes && budget.canFit(bytes);
    }

    private @Nullable HostImport<T> attempt(
            Lease lease, Range home, HostMemory backing, long start, long end, Run run, Rejections onFailure) {
        long bytes = end - start;
        live.evictFor(bytes);
        T handle = importer.importMemory(backing, home.offsetOf(start), bytes, home.writable());
        if (handle != null) {
            HostImport<T> fresh = new HostImport<>(handle, start, end, home.offsetOf(start), run, budget);
            live.add(fresh);
            made++;
            return fresh;
        }
        failures++;
        if (importer.canImportFreshMemory(bytes)) {
            onFailure.add(lease, start, end);
        } else {
            // The device is out of memory: from now on, something must go before anything comes.
            budget.setLimitBytes(budget.residentBytes());
        }
        return null;
    }

    private long alignDown(long address) {
        return address - ((hostBase + address) & alignmentMask);
    }

    private long alignUp(long address) {
        return address + (-(hostBase + address) & alignmentMask);
    }
}
