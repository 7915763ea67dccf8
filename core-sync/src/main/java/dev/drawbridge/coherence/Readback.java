package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.plan.Buffer;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** GPU-owned runs of one backing on their way to guest memory, packed in one buffer. */
final class Readback {
    final BackingState backing;
    final Buffer buffer;
    final long ticket;

    /** Start and end of each run. */
    private final LongArrayList runs = new LongArrayList();

    /** The bytes still to be stored: the CPU has not written them since. */
    private final ByteSet due = new ByteSet();

    /** Of those, the bytes that the GPU has not written again, so that storing them hands them to the CPU. */
    private final ByteSet newest = new ByteSet();

    Readback(BackingState backing, Buffer buffer, long ticket) {
        this.backing = backing;
        this.buffer = buffer;
        this.ticket = ticket;
    }

    void add(long start, long end) {
        runs.add(start);
        runs.add(end);
        due.add(start, end);
        newest.add(start, end);
    }

    /** Guest memory already has a value of these bytes that is at least as new. */
    void withdraw(long start, long end) {
        due.remove(start, end);
        newest.remove(start, end);
    }

    /** The GPU has written these bytes again. */
    void outdate(long start, long end) {
        newest.remove(start, end);
    }

    /** Stores what is still due, once the batch is complete, and returns how many bytes that was. */
    long deliver() {
        long stored = 0;
        long packedOffset = 0;
        for (int i = 0; i < runs.size() && !due.isEmpty(); i += 2) {
            long start = runs.getLong(i);
            long end = runs.getLong(i + 1);
            backing.collect(start, end);
            for (long at = due.nextSet(start, end); at < end; ) {
                long runEnd = due.nextClear(at, end);
                backing.memory().copyIn(at, buffer.mapped(), (int) (packedOffset + at - start), (int) (runEnd - at));
                stored += runEnd - at;
                at = due.nextSet(runEnd, end);
            }
            handOver(start, end);
            packedOffset += end - start;
        }
        return stored;
    }

    private void handOver(long start, long end) {
        for (long at = newest.nextSet(start, end); at < end; at = newest.nextSet(at, end)) {
            long runEnd = newest.nextClear(at, end);
            backing.owned.remove(at, runEnd);
            for (Readback any : backing.readbacks) {
                any.withdraw(at, runEnd);
            }
        }
    }
}
