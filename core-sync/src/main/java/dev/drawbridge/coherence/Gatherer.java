package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import java.nio.ByteBuffer;

/** Assembles the newest bytes of a range in a buffer: the CPU's are captured now, the GPU's are copied in order. */
public final class Gatherer {
    private final Mirrors mirrors;
    private final InPlaceWrites inPlaceWrites;
    private final SurfaceFlusher flusher;
    private final Staging staging;
    private final Plan plan;
    private final Tally tally;
    private final Slice staged = new Slice();

    Gatherer(
            Mirrors mirrors,
            InPlaceWrites inPlaceWrites,
            SurfaceFlusher flusher,
            Staging staging,
            Plan plan,
            Tally tally) {
        this.mirrors = mirrors;
        this.inPlaceWrites = inPlaceWrites;
        this.flusher = flusher;
        this.staging = staging;
        this.plan = plan;
        this.tally = tally;
    }

    /** Gathers a span at the start of a slice that no command has used yet. */
    public void gather(Span span, Slice into) {
        for (int extent = 0; extent < span.extents(); extent++) {
            BackingState.of(span.backing(extent)).collect(span.start(extent), span.end(extent));
        }
        gatherCollected(span, into);
    }

    void gatherCollected(Span span, Slice into) {
        for (int extent = 0; extent < span.extents(); extent++) {
            flusher.want(BackingState.of(span.backing(extent)), span.start(extent), span.end(extent));
        }
        flusher.flushWanted();
        long offset = into.offset;
        for (int extent = 0; extent < span.extents(); extent++) {
            gather(BackingState.of(span.backing(extent)), span.start(extent), span.end(extent), into.buffer(), offset);
            offset += span.end(extent) - span.start(extent);
        }
    }

    void gatherExtent(Span span, int extent, Buffer into, long offset) {
        BackingState backing = BackingState.of(span.backing(extent));
        backing.collect(span.start(extent), span.end(extent));
        flusher.flush(backing, span.start(extent), span.end(extent));
        gather(backing, span.start(extent), span.end(extent), into, offset);
    }

    /** Gathers a range that has been collected and flushed. */
    void gather(BackingState backing, long start, long end, Buffer into, long offset) {
        for (long at = start; at < end; ) {
            long runEnd = backing.nextOnGpu(at, end);
            if (runEnd > at && into.isMapped()) {
                capture(backing, at, runEnd, into, offset + at - start);
            } else if (runEnd > at) {
                stage(backing, at, runEnd);
                plan.copy(staged.buffer(), staged.offset, into, offset + at - start, staged.bytes);
            } else if (backing.inPlace.intersects(at, at + 1)) {
                runEnd = backing.inPlace.nextClear(at, end);
                inPlaceWrites.read(backing, at, runEnd, into, offset + at - start);
            } else {
                runEnd = backing.overlay.held.nextSet(at, backing.heldEnd(at, end));
                mirrors.read(backing, at, runEnd, into, offset + at - start);
            }
            at = runEnd;
        }
    }

    /** Writes bytes that the host has to a mirror, where no recorded or unfinished command uses them. */
    void writeDirectly(Mirror mirror, long start, long end) {
        if (mirror.buffer.isMapped()) {
            capture(mirror.backing, start, end, mirror.buffer, start - mirror.start);
        } else {
            stage(mirror.backing, start, end);
            plan.upload(staged, mirror.buffer, start - mirror.start);
            tally.count(Counter.STAGED_WRITES);
        }
    }

    private void stage(BackingState backing, long start, long end) {
        staging.reserve(end - start, 1, staged);
        capture(backing, start, end, staged.buffer(), staged.offset);
    }

    void capture(BackingState backing, long start, long end, Buffer into, long offset) {
        backing.copyOut(start, end, into.mapped(), (int) offset);
        tally.add(Counter.UPLOADED_BYTES, end - start);
    }

    /** Says whether only the GPU has some of a span, and readies it to be {@linkplain #copyOut copied out} if not. */
    public static boolean isGpuOwned(Span span) {
        boolean owned = false;
        for (int extent = 0; extent < span.extents(); extent++) {
            BackingState backing = BackingState.of(span.backing(extent));
            // Reports elsewhere are left alone, so that their pages can go on being streamed.
            if (backing.isCompared() || backing.owned.intersects(span.start(extent), span.end(extent))) {
                backing.collect(span.start(extent), span.end(extent));
                owned |= backing.nextOnGpu(span.start(extent), span.end(extent)) < span.end(extent);
            }
        }
        return owned;
    }

    /** Copies a span that the host has to the start of a buffer. */
    public static void copyOut(Span span, ByteBuffer into) {
        int index = 0;
        for (int extent = 0; extent < span.extents(); extent++) {
            int bytes = (int) (span.end(extent) - span.start(extent));
            BackingState.of(span.backing(extent)).copyOut(span.start(extent), span.end(extent), into, index);
            index += bytes;
        }
    }
}
