package dev.drawbridge.memory.internal;

import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Owns every import from its making to its destruction, and counts their bytes: retired imports still hold host pages.
 * The live ones are kept in order of last use, for eviction.
 */
final class ImportBudget<T> {
    /** A retired import, with its addresses in signed order. */
    private static final class Retired<T> extends RangeIndex.Entry {
        final HostImport<T> stale;

        /** Its last use when it was queued; it may have been pinned since. */
        long ticket;

        Retired(HostImport<T> stale) {
            super(signed(stale.address()), signed(stale.end()));
            this.stale = stale;
            ticket = stale.lastUse();
        }
    }

    private final Importer<T> importer;
    private final RangeIndex<Retired<T>> retiredByAddress = new RangeIndex<>();
    private final PriorityQueue<Retired<T>> retiredByTicket =
            new PriorityQueue<>(Comparator.comparingLong(retired -> retired.ticket));
    private @Nullable HostImport<T> oldest;
    private @Nullable HostImport<T> newest;
    private long limitBytes;
    private long residentBytes;
    private long completedTicket;
    private long roomEpoch;

    ImportBudget(Importer<T> importer) {
        this.importer = importer;
    }

    long limitBytes() {
        return limitBytes;
    }

    void setLimitBytes(long bytes) {
        limitBytes = bytes;
        roomEpoch++;
    }

    long residentBytes() {
        return residentBytes;
    }

    /** Returns a number that changes whenever something that did not fit might. */
    long roomEpoch() {
        return roomEpoch;
    }

    /** Tells whether this many bytes fit, if need be after evicting every import that is not in use. */
    boolean canFit(long bytes) {
        if (bytes > limitBytes) {
            return false;
        }
        long room = limitBytes - residentBytes;
        for (HostImport<T> next = oldest; room < bytes && next != null && isIdle(next); next = next.newer) {
            room += next.bytes();
        }
        return room >= bytes;
    }

    /** Returns the next import to evict so that this many bytes fit; null if they do, or if all are in use. */
    @Nullable
    HostImport<T> victimFor(long bytes) {
        return bytes > limitBytes - residentBytes && oldest != null && isIdle(oldest) ? oldest : null;
    }

    void add(HostImport<T> made) {
        residentBytes += made.bytes();
        made.live = true;
        append(made);
    }

    void touch(HostImport<T> used) {
        if (used.live) {
            unlink(used);
            append(used);
        }
    }

    void retire(HostImport<T> stale) {
        unlink(stale);
        stale.live = false;
        Retired<T> retired = new Retired<>(stale);
        retiredByAddress.add(retired);
        retiredByTicket.add(retired);
    }

    /** Returns the last use of the retired imports that meet a span. */
    long lastRetiredUse(long start, long end) {
        long last = 0;
        for (Retired<T> retired : retiredByAddress.meeting(signed(start), signed(end))) {
            last = Math.max(last, retired.stale.lastUse());
        }
        return last;
    }

    private static long signed(long address) {
        return address + Long.MIN_VALUE;
    }

    void complete(long ticket) {
        if (ticket > completedTicket) {
            completedTicket = ticket;
            roomEpoch++;
        }
    }

    /** Destroys the retired imports that no batch uses. */
    void reap() {
        while (!retiredByTicket.isEmpty() && retiredByTicket.element().ticket <= completedTicket) {
            Retired<T> retired = retiredByTicket.remove();
            if (isIdle(retired.stale)) {
                retiredByAddress.remove(retired);
                residentBytes -= retired.stale.bytes();
                roomEpoch++;
                importer.destroy(retired.stale.handle());
            } else {
                retired.ticket = retired.stale.lastUse();
                retiredByTicket.add(retired);
            }
        }
    }

    private boolean isIdle(HostImport<T> candidate) {
        return candidate.lastUse() <= completedTicket;
    }

    private void append(HostImport<T> last) {
        last.older = newest;
        if (newest == null) {
            oldest = last;
        } else {
            newest.newer = last;
        }
        newest = last;
    }

    private void unlink(HostImport<T> member) {
        if (member.older == null) {
            oldest = member.newer;
        } else {
            member.older.newer = member.newer;
        }
        if (member.newer == null) {
            newest = member.older;
        } else {
            member.newer.older = member.older;
        }
        member.older = null;
        member.newer = null;
    }
}
