package dev.drawbridge.coherence;

import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands out bytes that live for the open batch and are written once. It never submits: running short takes a new chunk. */
public final class Staging {
    private static final int MAX_CHUNK_BYTES = 4 << 20;

    private final BufferPool pool;
    private final Consumer<Buffer> keeper;
    private final Plan plan;
    private final Batches batches;
    private final int chunkBytes;
    private @Nullable Buffer chunk;
    private long used;
    private long uploaded;
    private long growth;

    Staging(BufferPool pool, Plan plan, Batches batches, long batchBytes) {
        this(pool, pool::giveBack, plan, batches, batchBytes);
    }

    /** Bytes live for as long as the keeper holds on to their chunk. */
    Staging(BufferPool pool, Consumer<Buffer> keeper, Plan plan, Batches batches, long batchBytes) {
        this.keeper = keeper;
        this.plan = plan;
        this.pool = pool;
        this.batches = batches;
        chunkBytes = (int) Math.min(MAX_CHUNK_BYTES, batchBytes);
    }

    /** Points a slice at fresh bytes. Its lead fits before them, and starts at a multiple of the alignment and of any stride. */
    public void reserve(long bytes, int alignment, Slice slice) {
        long lead = slice.leadBytes;
        int start = (int) Math.max(0, used - lead);
        int stride = slice.strideBytes;
        // A stride is a multiple of its stream's alignment.
        long offset =
                (stride == 0 ? (start + alignment - 1) & -alignment : (start + stride - 1) / stride * stride) + lead;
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
        growth += next.bytes;
        used = 0;
        uploaded = 0;
        return next;
    }

    /** Returns the size of the chunks that it has taken since it was last asked. */
    long takeGrowth() {
        long bytes = growth;
        growth = 0;
        return bytes;
    }

    /** Comes before the open batch is sealed. */
    void upload() {
        if (chunk != null) {
            plan.upload(chunk, uploaded, used - uploaded);
            uploaded = used;
        }
    }

    void release() {
        upload();
        if (chunk != null) {
            keeper.accept(chunk);
            chunk = null;
        }
    }
}
