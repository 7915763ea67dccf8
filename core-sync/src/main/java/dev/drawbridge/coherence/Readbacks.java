package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Tally;
import java.util.ArrayDeque;

/** Fetches GPU-owned bytes and delivers them, in the order in which they were asked for. */
final class Readbacks {
    private static final int MAX_BUFFER_BYTES = 32 << 20;

    /** How many batches a fetch may wait for someone to await its ticket before it is delivered anyway. */
    private static final int MAX_WAITING_BATCHES = 64;

    private final Mirrors mirrors;
    private final SurfaceFlusher flusher;
    private final InPlaceWrites inPlaceWrites;
    private final BufferPool pool;
    private final Batches batches;
    private final Tally tally;
    private final ArrayDeque<Readback> waiting = new ArrayDeque<>();

    Readbacks(
            Mirrors mirrors,
            SurfaceFlusher flusher,
            InPlaceWrites inPlaceWrites,
            BufferPool pool,
            Batches batches,
            Tally tally) {
        this.mirrors = mirrors;
        this.flusher = flusher;
        this.inPlaceWrites = inPlaceWrites;
        this.pool = pool;
        this.batches = batches;
        this.tally = tally;
    }

    /** Plans the copies for a range, and returns the ticket that brings all of it, which may be the open batch's. */
    long fetch(BackingState backing, long start, long end) {
        backing.collectOwned(start, end);
        if (backing.owned.intersects(start, end)) {
            backing.note(tally, Cause.FETCH, backing.owned.nextSet(start, end), end);
        }
        long at = backing.nextHeld(start, end);
        if (at == end) {
            return backing.inPlace.intersects(start, end) ? inPlaceWrites.lastTicket(backing, start, end) : 0;
        }
        flusher.flush(backing, at, end);
        while (at < end) {
            at = fetchSome(backing, at, end);
        }
        return batches.open();
    }

    /** Fetches held runs until a buffer is full, and returns where the next one starts. */
    private long fetchSome(BackingState backing, long start, long end) {
        long bytes = 0;
        long limit = start;
        for (long at = start; at < end && bytes < MAX_BUFFER_BYTES; at = backing.nextHeld(limit, end)) {
            limit = backing.heldEnd(at, Math.min(end, at + MAX_BUFFER_BYTES - bytes));
            bytes += limit - at;
        }
        Readback readback = new Readback(backing, pool.take((int) bytes), batches.open());
        waiting.add(readback);
        backing.readbacks.add(readback);
        long packedOffset = 0;
        for (long at = start; at < limit; ) {
            long runEnd = backing.heldEnd(at, limit);
            mirrors.read(backing, at, runEnd, readback.buffer, packedOffset);
            readback.add(at, runEnd);
            packedOffset += runEnd - at;
            at = backing.nextHeld(runEnd, limit);
        }
        return backing.nextHeld(limit, end);
    }

    void deliver(long completedTicket) {
        while (!waiting.isEmpty() && waiting.element().ticket <= completedTicket) {
            Readback readback = waiting.remove();
            try {
                tally.add(Counter.WRITTEN_BACK_BYTES, readback.deliver());
            } finally {
                readback.backing.readbacks.remove(readback);
                pool.giveBack(readback.buffer);
            }
        }
    }

    /** Keeps host-read barriers whose tickets nobody awaits from piling up. */
    void deliverForgotten(long completedTicket) {
        deliver(completedTicket - MAX_WAITING_BATCHES);
    }

    void close() {
        waiting.forEach(readback -> pool.giveBack(readback.buffer));
        waiting.clear();
    }
}
