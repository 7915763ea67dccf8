package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** GPU-owned runs of one backing on their way to guest memory, packed in one buffer. */
final class Readback {
    final BackingState backing;
    final Buffer buffer;
    final long ticket;

    /** Whether a host-read barrier asked for it; if not, a caller is waiting for it. */
    final boolean byBarrier;

    /** The ticket whose awaiting delivers it: its own, or that of an older readback which it has taken over. */
    long dueTicket;

    /** Start and end of each run. */
    private final LongArrayList runs = new LongArrayList();

    /** The bytes still to be stored: the CPU has not written them since. */
    private final ByteSet due = new ByteSet();

    /** Of those, the bytes that the GPU has not written again, so that storing them hands them to the CPU. */
    private final ByteSet newest = new ByteSet();

    Readback(BackingState backing, Buffer buffer, long ticket, boolean byBarrier) {
        this.backing = backing;
        this.buffer = buffer;
        this.ticket = ticket;
        this.byBarrier = byBarrier;
        dueTicket = ticket;
    }

    void add(long start, long end) {
        runs.add(start);
        runs.add(end);
        due.add(start, end);
        newest.add(start, end);
    }

    boolean isEmpty() {
        return due.isEmpty();
    }

    boolean holdsNewest(long start, long end) {
        return newest.covers(start, end);
    }

    /** Guest memory has, or will get, a value of these bytes that is at least as new. */
    void withdraw(long start, long end) {
        due.remove(start, end);
        newest.remove(start, end);
    }

    /** The GPU has written these bytes again. */
    void outdate(long start, long end) {
        newest.remove(start, end);
    }

    /** Relieves older readbacks of the bytes that this one has too; it is then due when they were. */
    void supersedeOlder() {
        for (Readback older : backing.readbacks.subList(0, backing.readbacks.indexOf(this))) {
            forEachRun(due, (start, end, packedOffset) -> {
                if (older.due.intersects(start, end)) {
                    older.withdraw(start, end);
                    dueTicket = Math.min(dueTicket, older.dueTicket);
                }
            });
        }
    }

    /** Stores what is still due, once the batch is complete. */
    void deliver(Tally tally) {
        // Only what is due is still mapped for certain, and collecting may read guest memory.
        forEachRun(due, (start, end, packedOffset) -> backing.collectExactly(start, end));
        supersedeOlder();
        forEachRun(due, (start, end, packedOffset) -> {
            backing.memory().copyIn(start, buffer.mapped(), packedOffset, (int) (end - start));
            tally.add(Counter.WRITTEN_BACK_BYTES, end - start);
        });
        forEachRun(newest, (start, end, packedOffset) -> {
            backing.handToCpu(start, end);
            backing.readbacks.forEach(any -> any.withdraw(start, end));
        });
        withdraw(runs.getLong(0), runs.getLong(runs.size() - 1));
    }

    private interface RunAction {
        void accept(long start, long end, int packedOffset);
    }

    private void forEachRun(ByteSet bytes, RunAction action) {
        long packedOffset = 0;
        for (int i = 0; i < runs.size(); i += 2) {
            long start = runs.getLong(i);
            long end = runs.getLong(i + 1);
            for (long at = bytes.nextSet(start, end); at < end; ) {
                long runEnd = bytes.nextClear(at, end);
                action.accept(at, runEnd, (int) (packedOffset + at - start));
                at = bytes.nextSet(runEnd, end);
            }
            packedOffset += end - start;
        }
    }
}
