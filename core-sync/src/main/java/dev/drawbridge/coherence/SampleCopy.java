package dev.drawbridge.coherence;

import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Span;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** Takes {@link Samples} along with a copy of guest bytes: they are read before it, and written after it. */
final class SampleCopy {
    private static final int MAX_PIECE_BYTES = 16 << 10;

    private final Samples samples;
    private final SurfaceFlusher flusher;
    private final Staging staging;
    private final Slice staged = new Slice();

    // For each piece of the source that has samples: where it starts and ends in the span, and where they are staged.
    private final LongArrayList starts = new LongArrayList();
    private final LongArrayList ends = new LongArrayList();
    private final ObjectArrayList<Buffer> buffers = new ObjectArrayList<>();
    private final LongArrayList offsets = new LongArrayList();

    SampleCopy(Samples samples, SurfaceFlusher flusher, Staging staging) {
        this.samples = samples;
        this.flusher = flusher;
        this.staging = staging;
    }

    /** Also allocates all that {@link #write} needs. */
    void read(Span source, Span destination) {
        starts.clear();
        ends.clear();
        buffers.clear();
        offsets.clear();
        if (!hasSamples(source)) {
            return;
        }
        for (int extent = 0; extent < source.extents(); extent++) {
            flusher.want(BackingState.of(source.backing(extent)), source.start(extent), source.end(extent));
        }
        flusher.flushWanted();
        samples.save(source);
        long before = 0;
        for (int extent = 0; extent < source.extents(); extent++) {
            stage(BackingState.of(source.backing(extent)), source.start(extent), source.end(extent), before);
            before += source.end(extent) - source.start(extent);
        }
        place(destination, false);
    }

    private static boolean hasSamples(Span span) {
        boolean has = false;
        for (int extent = 0; extent < span.extents(); extent++) {
            BackingState backing = BackingState.of(span.backing(extent));
            if (Samples.areIn(backing, span.start(extent), span.end(extent))) {
                backing.collect(span.start(extent), span.end(extent));
                has = true;
            }
        }
        return has;
    }

    private void stage(BackingState backing, long start, long end, long before) {
        for (long at = backing.sampled.nextSet(start, end); at < end; ) {
            long pieceEnd = backing.sampled.nextClear(at, Math.min(end, at + MAX_PIECE_BYTES));
            staging.reserve((pieceEnd - at) * samples.pages.stride, Integer.BYTES, staged);
            samples.pages.read(backing, at, pieceEnd, staged.buffer(), staged.offset);
            starts.add(before + at - start);
            ends.add(before + pieceEnd - start);
            buffers.add(staged.buffer());
            offsets.add(staged.offset);
            at = backing.sampled.nextSet(pieceEnd, end);
        }
    }

    void write(Span destination) {
        place(destination, true);
    }

    private void place(Span destination, boolean writes) {
        long before = 0;
        for (int extent = 0, first = 0; !starts.isEmpty() && extent < destination.extents(); extent++) {
            BackingState backing = BackingState.of(destination.backing(extent));
            long shift = destination.start(extent) - before;
            long after = destination.end(extent) - shift;
            if (writes) {
                // It may lie over an earlier row.
                backing.sampled.remove(destination.start(extent), destination.end(extent));
            }
            for (int piece = first; piece < starts.size() && starts.getLong(piece) < after; piece++) {
                long start = Math.max(before, starts.getLong(piece));
                long end = Math.min(after, ends.getLong(piece));
                samples.pages.reserve(backing, start + shift, end + shift);
                if (writes) {
                    long skipped = (start - starts.getLong(piece)) * samples.pages.stride;
                    samples.pages.write(
                            backing, start + shift, end + shift, buffers.get(piece), offsets.getLong(piece) + skipped);
                }
                first += ends.getLong(piece) <= after ? 1 : 0;
            }
            before = after;
        }
    }
}
