package dev.drawbridge.memory.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Owns every import from its making to its destruction, and counts their bytes: retired imports still hold host pages.
 * The live ones are kept in order of last use, for eviction.
 */
final class ImportBudget<T> {
    private final Importer<T> importer;
    private final List<HostImport<T>> retired = new ArrayList<>();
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
        retired.add(stale);
    }

    /** Returns the last use of the retired imports that meet a span. */
    long lastRetiredUse(long start, long end) {
        long last = 0;
        for (int index = 0; index < retired.size(); index++) {
            HostImport<T> stale = retired.get(index);
            if (Addresses.below(stale.address(), end) && Addresses.below(start, stale.end())) {
                last = Math.max(last, stale.lastUse());
            }
        }
        return last;
    }

    void complete(long ticket) {
        if (ticket > completedTicket) {
            completedTicket = ticket;
            roomEpoch++;
        }
    }

    /** Destroys the retired imports that no batch uses. */
    void reap() {
        for (int index = retired.size() - 1; index >= 0; index--) {
            HostImport<T> stale = retired.get(index);
            if (isIdle(stale)) {
                retired.set(index, retired.get(retired.size() - 1));
                retired.remove(retired.size() - 1);
                residentBytes -= stale.bytes();
                roomEpoch++;
                importer.destroy(stale.handle());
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
