package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ComparedWrites;
import dev.drawbridge.memory.internal.HostImport;
import dev.drawbridge.memory.internal.RangeIndex;
import dev.drawbridge.memory.internal.WriteSink;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** For each byte, the last in-place write of an unfinished batch. Until that lands, the byte is read through its import. */
final class InPlaceWrites {
    private static final WriteSink IGNORE = (start, end) -> {};

    /** What no later write has covered of one. They are in a ring, by ticket, and are reused. */
    static final class Write extends RangeIndex.Entry {
        private @Nullable BackingState backing;
        private @Nullable HostImport<Buffer> through;
        private long ticket;
        private Write older = this;
        private Write newer = this;

        private Write() {
            super(0, 0);
        }

        private BackingState backing() {
            return Objects.requireNonNull(backing);
        }

        private HostImport<Buffer> through() {
            return Objects.requireNonNull(through);
        }
    }

    private final Batches batches;
    private final Plan plan;
    private final ArrayDeque<Write> spare = new ArrayDeque<>();

    /** Stands between the newest and the oldest, and is no write. */
    private final Write ring = new Write();

    private int count;

    InPlaceWrites(Batches batches, Plan plan) {
        this.batches = batches;
        this.plan = plan;
    }

    boolean isEmpty() {
        return count == 0;
    }

    void add(BackingState backing, long start, long end, HostImport<Buffer> through) {
        Write last = ring.older;
        boolean continues =
                last.through == through && last.ticket == batches.open() && last.start <= start && start <= last.end;
        if (continues && end <= last.end) {
            return;
        }
        long from = continues ? last.start : start;
        List<Write> covered = backing.inPlaceWrites.meeting(from, end);
        for (int i = 0; i < covered.size(); i++) {
            cut(covered.get(i), from, end);
        }
        insert(ring.older, backing, from, end, through, batches.open());
    }

    private void cut(Write write, long start, long end) {
        if (write.start < start) {
            insert(write, write.backing(), write.start, start, write.through(), write.ticket);
        }
        if (end < write.end) {
            insert(write, write.backing(), end, write.end, write.through(), write.ticket);
        }
        remove(write);
    }

    private void insert(
            Write after, BackingState backing, long start, long end, HostImport<Buffer> through, long ticket) {
        Write write = spare.isEmpty() ? new Write() : spare.pop();
        write.backing = backing;
        write.start = start;
        write.end = end;
        write.through = through;
        write.ticket = ticket;
        write.older = after;
        write.newer = after.newer;
        after.newer.older = write;
        after.newer = write;
        backing.inPlaceWrites.add(write);
        count++;
    }

    private void remove(Write write) {
        write.backing().inPlaceWrites.remove(write);
        write.older.newer = write.newer;
        write.newer.older = write.older;
        write.backing = null;
        write.through = null;
        spare.push(write);
        count--;
    }

    /** Returns the ticket of the last write that meets a range, perhaps counting only retired imports; or 0. */
    long lastTicket(BackingState backing, long start, long end, boolean onlyRetired) {
        long last = 0;
        List<Write> writes = backing.inPlaceWrites.meeting(start, end);
        for (int i = 0; i < writes.size(); i++) {
            if (!onlyRetired || !writes.get(i).through().isLive()) {
                last = Math.max(last, writes.get(i).ticket);
            }
        }
        return last;
    }

    /** Copies bytes that are being written in place to a buffer, after the write. */
    void read(BackingState backing, long start, long end, Buffer destination, long offset) {
        List<Write> writes = backing.inPlaceWrites.meeting(start, end);
        for (int i = 0; i < writes.size(); i++) {
            long at = Math.max(start, writes.get(i).start);
            long pieceEnd = Math.min(end, writes.get(i).end);
            HostImport<Buffer> through = writes.get(i).through();
            through.pin(batches.open());
            plan.copy(through.handle(), at - through.backingOffset(), destination, offset + at - start, pieceEnd - at);
        }
    }

    /** Hands the bytes that have landed to the CPU. */
    void settle(long completedTicket) {
        while (!isEmpty() && ring.newer.ticket <= completedTicket) {
            Write landed = ring.newer;
            BackingState backing = landed.backing();
            backing.landing.remove(landed.start, landed.end);
            if (!backing.isDetached()) {
                settle(backing, landed.start, landed.end);
            }
            remove(landed);
        }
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
}
