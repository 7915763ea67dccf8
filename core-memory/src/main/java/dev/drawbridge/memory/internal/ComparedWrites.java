package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.PAGE_BYTES;
import static dev.drawbridge.memory.internal.Leaves.PAGE_SHIFT;
import static dev.drawbridge.memory.internal.Leaves.bytesInPage;
import static dev.drawbridge.memory.internal.Leaves.inPage;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Finds writes by comparing with a shadow copy, which is made as the client first uses each byte. Nothing outside a
 * collected span is ever read: the host memory there may be gone.
 */
final class ComparedWrites implements WriteTracker {
    private static final int INEXACT_GAP_BYTES = 63;

    private final Storage storage;
    private final ReportedWrites reports;
    private final LeafTable<ByteBuffer[]> shadow;
    private final ByteSet shadowed = new ByteSet();
    private final RunJoiner runs = new RunJoiner();

    /** The live bytes are read once, into here, so that a racing store cannot slip between compare and copy. */
    private final ByteBuffer current;

    private long epoch;

    ComparedWrites(Storage storage, ReportedWrites reports) {
        this.storage = storage;
        this.reports = reports;
        this.shadow = new LeafTable<>(storage.sizeBytes());
        this.current = ByteBuffer.allocate((int) Math.min(PAGE_BYTES, storage.sizeBytes()));
    }

    @Override
    public void collect(long start, long end, boolean exact, WriteSink sink) {
        if (start >= end) {
            return;
        }
        reports.absorb(start, end);
        reports.collectExactly(start, end, sink);
        runs.begin(sink, exact ? 0 : INEXACT_GAP_BYTES);
        for (long at = start; at < end; ) {
            long knownEnd = shadowed.nextClear(at, end);
            for (; at < knownEnd; at += bytesInPage(at, knownEnd)) {
                compare(at, bytesInPage(at, knownEnd), exact);
            }
            long unknownEnd = shadowed.nextSet(at, end);
            for (; at < unknownEnd; at += bytesInPage(at, unknownEnd)) {
                storage.copyOut(at, page(at), inPage(at), bytesInPage(at, unknownEnd));
            }
            shadowed.add(knownEnd, unknownEnd);
        }
        runs.end();
    }

    @Override
    public boolean hasReports(long start, long end) {
        return false;
    }

    @Override
    public long epoch() {
        return ++epoch;
    }

    @Override
    public void reset() {
        reports.reset();
        shadow.clear();
        shadowed.clear();
    }

    /** Copies bytes as they were last compared, or as they are now if they never were. */
    void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes) {
        long end = offset + bytes;
        for (long at = offset; at < end; ) {
            long knownEnd = shadowed.nextClear(at, end);
            for (; at < knownEnd; at += bytesInPage(at, knownEnd)) {
                dst.put(dstIndex + (int) (at - offset), page(at), inPage(at), bytesInPage(at, knownEnd));
            }
            long unknownEnd = shadowed.nextSet(at, end);
            if (at < unknownEnd) {
                storage.copyOut(at, dst, dstIndex + (int) (at - offset), (int) (unknownEnd - at));
            }
            at = unknownEnd;
        }
    }

    /** Notes a write-back, so that it is not taken for a CPU write. */
    void wroteBack(long offset, ByteBuffer src, int srcIndex, int bytes) {
        long end = offset + bytes;
        for (long at = offset; at < end; at += bytesInPage(at, end)) {
            page(at).put(inPage(at), src, srcIndex + (int) (at - offset), bytesInPage(at, end));
        }
        shadowed.add(offset, end);
    }

    private void compare(long offset, int bytes, boolean exact) {
        int from = inPage(offset);
        int to = from + bytes;
        long base = offset - from;
        storage.copyOut(offset, current, from, bytes);
        byte[] now = current.array();
        byte[] before = page(offset).array();
        while (from < to) {
            int equalBytes = Arrays.mismatch(now, from, to, before, from, to);
            if (equalBytes < 0) {
                return;
            }
            int start = from + equalBytes;
            from = exact ? endOfDifference(now, before, start, to) : endOfNearDifferences(now, before, start, to);
            System.arraycopy(now, start, before, start, from - start);
            runs.add(base + start, base + from);
        }
    }

    private static int endOfDifference(byte[] now, byte[] before, int start, int limit) {
        int end = start + 1;
        while (end < limit && now[end] != before[end]) {
            end++;
        }
        return end;
    }

    /** Looks back from the farthest byte that may be joined, so that a rewritten buffer costs one test in 64. */
    private static int endOfNearDifferences(byte[] now, byte[] before, int start, int limit) {
        int last = Math.min(limit - 1, start + INEXACT_GAP_BYTES + 1);
        while (now[last] == before[last]) {
            last--;
        }
        return last + 1;
    }

    private ByteBuffer page(long offset) {
        long leaf = Leaves.leafOf(offset);
        ByteBuffer[] pages = shadow.get(leaf);
        if (pages == null) {
            pages = new ByteBuffer[Long.SIZE];
            shadow.put(leaf, pages);
        }
        int index = (int) (offset >>> PAGE_SHIFT) & (Long.SIZE - 1);
        if (pages[index] == null) {
            pages[index] = ByteBuffer.allocate(current.capacity());
        }
        return pages[index];
    }
}
