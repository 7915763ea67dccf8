package dev.drawbridge.coherence;

import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Slice;
import org.jspecify.annotations.Nullable;

/** Hands out bytes that live for the open batch and are written once. It never submits: running short takes a new chunk. */
public final class Staging {
    private static final int MAX_CHUNK_BYTES = 4 << 20;

    private final BufferPool pool;
    private final Batches batches;
    private final int chunkBytes;
    private @Nullable Buffer chunk;
    private long used;

    Staging(BufferPool pool, Batches batches, long batchBytes) {
        this.pool = pool;
        this.batches = batches;
        chunkBytes = (int) Math.min(MAX_CHUNK_BYTES, batchBytes);
    }

    /** Points a slice at fresh bytes. Its lead fits before them, and starts at a multiple of the alignment. */
    public void reserve(long bytes, int alignment, Slice slice) {
        long lead = slice.leadBytes;
        long offset = ((Math.max(0, used - lead) + alignment - 1) & -alignment) + lead;
        Buffer current = chunk;
        if (current == null || offset + bytes > current.bytes) {
            current = nextChunk(lead + bytes);
            offset = lead;
        }
        batches.hold(offset + bytes - used);
        used = offset + bytes;
        slice.set(current, offset, bytes);
    }

    private Buffer nextChunk(long bytes) {
        Buffer next = pool.take((int) Math.max(chunkBytes, bytes));
        release();
        chunk = next;
        used = 0;
        return next;
    }

    void release() {
        if (chunk != null) {
            pool.giveBack(chunk);
            chunk = null;
        }
    }
}
