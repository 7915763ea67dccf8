package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.PAGE_BYTES;
import static dev.drawbridge.memory.internal.Leaves.PAGE_SHIFT;
import static dev.drawbridge.memory.internal.Leaves.bytesInPage;
import static dev.drawbridge.memory.internal.Leaves.inPage;

import java.nio.ByteBuffer;

/**
 * A copy of a backing's bytes as they were last compared, made as each is first used. Nothing outside a given span is ever
 * read: the host memory there may be gone.
 *
 * <p>A store may race with a comparison. Whatever is copied to the shadow is handed over as written, and commands take
 * their bytes from the shadow, so a store that is missed is found the next time.
 */
final class Shadow {
    /** The end of the changes in a page is looked for in steps of this size. */
    private static final int STEP_BYTES = 64;

    /** Fewer equal bytes between two changes were most likely stored too, as the alpha of a row of pixels is. */
    private static final int MIN_SPARED_BYTES = 16;

    private final Storage storage;
    private final LeafTable<Storage[]> leaves;
    private final ByteSet shadowed = new ByteSet();
    private final RunJoiner runs = new RunJoiner();

    Shadow(Storage storage) {
        this.storage = storage;
        this.leaves = new LeafTable<>(storage.sizeBytes());
    }

    /** Hands over what has changed in a span: exactly, or else each page from its first change to its last, in parts if the sink minds. */
    void compare(long start, long end, boolean exact, WriteSink sink) {
        for (long at = start; at < end; ) {
            long knownEnd = shadowed.covers(at, end) ? end : shadowed.nextClear(at, end);
            for (; at < knownEnd; at += bytesInPage(at, knownEnd)) {
                Storage page = page(at);
                int bytes = bytesInPage(at, knownEnd);
                int equalBytes = storage.equalBytes(at, page, bytes);
                if (equalBytes < bytes) {
                    takeChanges(at + equalBytes, at + bytes, page, exact, sink);
                }
            }
            if (at < end) {
                long unknownEnd = shadowed.nextSet(at, end);
                for (; at < unknownEnd; at += bytesInPage(at, unknownEnd)) {
                    storage.copyToPage(at, page(at), bytesInPage(at, unknownEnd));
                }
                shadowed.add(knownEnd, unknownEnd);
            }
        }
        runs.end(sink);
    }

    private void takeChanges(long first, long limit, Storage page, boolean exact, WriteSink sink) {
        boolean inParts = exact || sink.mindsUnwritten(first, limit);
        for (long at = first; at < limit; ) {
            long end = inParts
                    ? endOfChange(at, limit, page, exact ? 1 : MIN_SPARED_BYTES)
                    : endOfLastChange(at, limit, page);
            storage.copyToPage(at, page, (int) (end - at));
            runs.add(at, end, sink);
            at = inParts && end < limit ? end + storage.equalBytes(end, page, (int) (limit - end)) : limit;
        }
    }

    /** A change ends where so many equal bytes follow it. */
    private long endOfChange(long first, long limit, Storage page, int equalBytes) {
        long end = first + 1;
        for (long at = end; at < Math.min(limit, end + equalBytes); at++) {
            if (storage.byteAt(at) != page.byteAt(inPage(at))) {
                end = at + 1;
            }
        }
        return end;
    }

    private long endOfLastChange(long first, long limit, Storage page) {
        long end = limit;
        while (end - first > STEP_BYTES && storage.equalBytes(end - STEP_BYTES, page, STEP_BYTES) == STEP_BYTES) {
            end -= STEP_BYTES;
        }
        while (end - first > 1 && storage.byteAt(end - 1) == page.byteAt(inPage(end - 1))) {
            end--;
        }
        return end;
    }

    /** Copies bytes as they were last compared, or as they are now if they never were. */
    void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes) {
        long end = offset + bytes;
        for (long at = offset; at < end; ) {
            long knownEnd = shadowed.nextClear(at, end);
            for (; at < knownEnd; at += bytesInPage(at, knownEnd)) {
                page(at).copyOut(inPage(at), dst, dstIndex + (int) (at - offset), bytesInPage(at, knownEnd));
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
            page(at).copyIn(inPage(at), src, srcIndex + (int) (at - offset), bytesInPage(at, end));
        }
        shadowed.add(offset, end);
    }

    void clear() {
        leaves.clear();
        shadowed.clear();
    }

    private Storage page(long offset) {
        long leaf = Leaves.leafOf(offset);
        Storage[] pages = leaves.get(leaf);
        if (pages == null) {
            pages = new Storage[Long.SIZE];
            leaves.put(leaf, pages);
        }
        int index = (int) (offset >>> PAGE_SHIFT) & (Long.SIZE - 1);
        if (pages[index] == null) {
            pages[index] = storage.newPage((int) Math.min(PAGE_BYTES, storage.sizeBytes()));
        }
        return pages[index];
    }
}
