package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ComparedWrites;
import dev.drawbridge.memory.internal.HostImport;
import dev.drawbridge.memory.internal.WriteSink;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** The in-place writes of unfinished batches, oldest first. Until one lands, its bytes are read through its import. */
final class InPlaceWrites {
    private static final WriteSink IGNORE = (start, end) -> {};
    private static final int RANGE = 3;

    private final Batches batches;
    private final Plan plan;
    private final ObjectArrayList<BackingState> backings = new ObjectArrayList<>();
    private final ObjectArrayList<HostImport<Buffer>> imports = new ObjectArrayList<>();

    /** Start, end and ticket of each write. */
    private final LongArrayList ranges = new LongArrayList();

    InPlaceWrites(Batches batches, Plan plan) {
        this.batches = batches;
        this.plan = plan;
    }

    boolean isEmpty() {
        return backings.isEmpty();
    }

    void add(BackingState backing, long start, long end, HostImport<Buffer> through) {
        int last = backings.size() - 1;
        if (last >= 0
                && imports.get(last) == through
                && ticket(last) == batches.open()
                && start(last) <= start
                && start <= end(last)) {
            ranges.set(last * RANGE + 1, Math.max(end, end(last)));
            return;
        }
        backings.add(backing);
        imports.add(through);
        ranges.add(start);
        ranges.add(end);
        ranges.add(batches.open());
    }

    /** Returns the ticket of the last write that meets a range, perhaps counting only retired imports; or 0. */
    long lastTicket(BackingState backing, long start, long end, boolean onlyRetired) {
        int write = newestMeeting(backing, start, end, backings.size());
        while (write >= 0 && onlyRetired && imports.get(write).isLive()) {
            write = newestMeeting(backing, start, end, write);
        }
        return write < 0 ? 0 : ticket(write);
    }

    /** Copies bytes that are being written in place to a buffer, after the write. */
    void read(BackingState backing, long start, long end, Buffer destination, long offset) {
        for (long at = start; at < end; ) {
            int write = newestMeeting(backing, at, at + 1, backings.size());
            long pieceEnd = Math.min(end, end(write));
            HostImport<Buffer> through = imports.get(write);
            through.pin(batches.open());
            plan.copy(through.handle(), at - through.backingOffset(), destination, offset + at - start, pieceEnd - at);
            at = pieceEnd;
        }
    }

    private int newestMeeting(BackingState backing, long start, long end, int before) {
        int write = before - 1;
        while (write >= 0 && !(backings.get(write) == backing && start(write) < end && start < end(write))) {
            write--;
        }
        return write;
    }

    /** Hands the bytes that have landed to the CPU. */
    void settle(long completedTicket) {
        int landed = 0;
        for (; landed < backings.size() && ticket(landed) <= completedTicket; landed++) {
            backings.get(landed).landing.remove(start(landed), end(landed));
        }
        if (landed == 0) {
            return;
        }
        for (int later = landed; later < backings.size(); later++) {
            backings.get(later).landing.add(start(later), end(later));
        }
        for (int write = 0; write < landed; write++) {
            BackingState backing = backings.get(write);
            for (long at = backing.landing.nextClear(start(write), end(write));
                    at < end(write) && !backing.isDetached(); ) {
                long runEnd = backing.landing.nextSet(at, end(write));
                settle(backing, at, runEnd);
                at = backing.landing.nextClear(runEnd, end(write));
            }
        }
        backings.removeElements(0, landed);
        imports.removeElements(0, landed);
        ranges.removeElements(0, landed * RANGE);
    }

    private static void settle(BackingState backing, long start, long end) {
        for (long at = backing.inPlace.nextSet(start, end); at < end; at = backing.inPlace.nextSet(at, end)) {
            backing.written(at, backing.inPlace.nextClear(at, end));
        }
        ComparedWrites compared = backing.memory().compared();
        if (compared != null) {
            // Bytes that the GPU has since written elsewhere changed in guest memory too, but not by the CPU's hand.
            for (long at = backing.owned.nextSet(start, end); at < end; ) {
                long runEnd = backing.owned.nextClear(at, end);
                compared.compareExactly(at, runEnd, IGNORE);
                at = backing.owned.nextSet(runEnd, end);
            }
        }
    }

    private long start(int write) {
        return ranges.getLong(write * RANGE);
    }

    private long end(int write) {
        return ranges.getLong(write * RANGE + 1);
    }

    private long ticket(int write) {
        return ranges.getLong(write * RANGE + 2);
    }
}
