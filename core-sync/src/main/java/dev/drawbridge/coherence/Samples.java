package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/**
 * Carries the detail of a render scale from one surface to another. A byte that was drawn has a <em>sample</em> for each of its
 * pixel's host pixels. They stay in the image that drew them until something else needs them, and are then <em>saved</em> to
 * {@link SamplePages}, by backing byte as in a mirror. Any other write drops them.
 */
final class Samples {
    final SamplePages pages;
    private final TexelCodec codec;
    private final Scratch scratch;

    private final Tally tally;
    private final WantedBytes wanted = new WantedBytes(surface -> surface.unsaved, this::save);
    private final RectRuns runs = new RectRuns();

    Samples(SamplePages pages, TexelCodec codec, Scratch scratch, Tally tally) {
        this.pages = pages;
        this.codec = codec;

        this.scratch = scratch;
        this.tally = tally;
    }

    /** Says whether any byte of a collected range has samples. */
    static boolean areIn(BackingState backing, long start, long end) {
        ObjectArrayList<SurfacePiece> pieces = backing.surfaces.meeting(start, end);
        for (int i = 0; i < pieces.size(); i++) {
            SurfacePiece piece = pieces.get(i);
            if (piece.surface.unsaved.intersects(piece.toSurface(start), piece.toSurface(end))) {
                return true;
            }
        }
        return backing.sampled.intersects(start, end);
    }

    boolean areIn(CachedSurface surface, long rect) {
        boolean near = false;
        for (int i = 0; !near && i < surface.pieces.size(); i++) {
            SurfacePiece piece = surface.pieces.get(i);
            near = areIn(piece.backing, piece.start, piece.end);
        }
        if (near) {
            for (runs.reset(surface, rect); runs.next(); ) {
                if (areIn(runs.piece().backing, runs.backingStart(), runs.backingEnd())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Like the others that save, it takes bytes that have been flushed, so that the next draw there claims them again. */
    void save(Span span) {
        for (int extent = 0; extent < span.extents(); extent++) {
            wanted.add(BackingState.of(span.backing(extent)), span.start(extent), span.end(extent));
        }
        wanted.take();
    }

    void saveAll(CachedSurface surface) {
        wanted.addAll(surface);
        wanted.take();
    }

    /** Saves what any surface has under some rectangles of one. */
    void saveUnder(CachedSurface surface, LongArrayList rects) {
        for (int i = 0; i < rects.size(); i++) {
            for (runs.reset(surface, rects.getLong(i)); runs.next(); ) {
                wanted.add(runs.piece().backing, runs.backingStart(), runs.backingEnd());
            }
        }
        wanted.take();
    }

    private void save(CachedSurface surface, long rect) {

        surface.note(tally, Cause.SAVED_SAMPLES, rect);
        for (long rest = rect; rest != Rects.EMPTY; ) {
            long band = TexelCodec.firstBand(surface.image, rest);
            Slice saved = reserve(surface, band);
            runs.reset(surface, band);
            codec.samplesFromImage(saved, runs, surface.layout, surface.image, band);
            for (runs.rewind(); runs.next(); ) {
                storeWanted(surface, saved);
            }
            rest = TexelCodec.afterBand(rest, band);
        }
        tally.count(Counter.SAMPLE_SAVES);
    }

    private void storeWanted(CachedSurface surface, Slice saved) {
        SurfacePiece piece = runs.piece();
        for (long at = surface.wanted.nextSet(runs.start, runs.end); at < runs.end; ) {
            long end = surface.wanted.nextClear(at, runs.end);
            pages.reserve(piece.backing, piece.toBacking(at), piece.toBacking(end));
            pages.write(
                    piece.backing,
                    piece.toBacking(at),
                    piece.toBacking(end),
                    saved.buffer(),
                    saved.offset + (runs.packedOffset + at - runs.start) * pages.stride);
            surface.unsaved.remove(at, end);
            at = surface.wanted.nextSet(end, runs.end);
        }
    }

    /** Loads a band from its guest bytes and what has been saved of it; false if that is nothing. */
    boolean load(Slice bytes, CachedSurface surface, Image image, long band) {
        Slice saved = null;
        for (runs.reset(surface, band); runs.next(); ) {
            BackingState backing = runs.piece().backing;
            long start = runs.backingStart();
            long end = runs.backingEnd();
            for (long at = backing.sampled.nextSet(start, end); at < end; ) {
                long runEnd = backing.sampled.nextClear(at, end);
                saved = saved != null ? saved : reserve(surface, band);
                pages.read(
                        backing,
                        at,
                        runEnd,
                        saved.buffer(),
                        saved.offset + (runs.packedOffset + at - start) * pages.stride);
                at = backing.sampled.nextSet(runEnd, end);
            }
        }
        if (saved != null) {
            codec.samplesToImage(bytes, saved, runs, surface.layout, image, band);
        }
        return saved != null;
    }

    private Slice reserve(CachedSurface surface, long band) {
        return scratch.reserve(
                (long) Rects.width(band) * Rects.height(band) * surface.layout.format.texelBytes() * pages.stride);
    }

    void release() {
        scratch.release();
    }
}
