package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** Moves dirty bytes from surfaces to the mirror, on the GPU: exactly those that are wanted, and no neighbours. */
final class SurfaceFlusher {
    private final Mirrors mirrors;
    private final TexelCodec codec;
    private final Tally tally;

    private final ObjectArrayList<CachedSurface> queue = new ObjectArrayList<>();
    private final RectFinder finder = new RectFinder();
    private final RectRuns runs = new RectRuns();
    private final ByteSource.Copy rows;

    SurfaceFlusher(Mirrors mirrors, TexelCodec codec, Plan plan, Tally tally) {
        this.mirrors = mirrors;
        this.codec = codec;
        this.tally = tally;
        rows = new ByteSource.Copy(plan);
    }

    void flush(BackingState backing, long start, long end) {
        want(backing, start, end);
        flushWanted();
    }

    void flushAll(CachedSurface surface) {
        want(surface, 0, surface.layout.end(surface.image.whole));
        flushWanted();
    }

    /** Adds a collected range to the next flush, so that a rectangle's rows cost one copy from each surface. */
    void want(BackingState backing, long start, long end) {
        if (backing.owned.intersects(start, end)) {
            ObjectArrayList<SurfacePiece> pieces = backing.surfaces.meeting(start, end);
            for (int i = 0; i < pieces.size(); i++) {
                SurfacePiece piece = pieces.get(i);
                want(piece.surface, piece.toSurface(start), piece.toSurface(end));
            }
        }
    }

    private void want(CachedSurface surface, long start, long end) {
        for (long at = surface.dirty.nextSet(start, end); at < end; ) {
            long runEnd = surface.dirty.nextClear(at, end);
            if (surface.wanted.isEmpty()) {
                queue.add(surface);
            }
            surface.wanted.add(at, runEnd);
            at = surface.dirty.nextSet(runEnd, end);
        }
    }

    void flushWanted() {
        try {
            for (int i = 0; i < queue.size(); i++) {
                CachedSurface surface = queue.get(i);
                LongArrayList rects = finder.cover(surface.wanted, surface.layout, surface.image.whole);
                for (int r = 0; r < rects.size(); r++) {
                    flush(surface, rects.getLong(r));
                }
            }
        } finally {
            for (int i = 0; i < queue.size(); i++) {
                queue.get(i).wanted.clear();
            }
            queue.clear();
        }
    }

    private void flush(CachedSurface surface, long rect) {
        surface.note(tally, Cause.SURFACE_FLUSH, rect);
        surface.claimed.removeOverlapping(rect);
        for (long rest = rect; rest != Rects.EMPTY; ) {
            long band = TexelCodec.firstBand(surface.image, rest);
            codec.reserveRows(surface.image, band, rows.slice);
            runs.reset(surface, band);
            codec.fromImage(rows.slice, runs, surface.layout, surface.image, band);
            // One mirror for the whole band, not one for each few rows.
            while (runs.next()) {
                mirrors.at(
                        runs.piece().backing, runs.backingStart(), runs.piece().toBacking(surface.layout.end(band)));
                storeWanted(surface);
            }
            rest = TexelCodec.afterBand(rest, band);
        }
        tally.count(Counter.SURFACE_FLUSHES);
    }

    private void storeWanted(CachedSurface surface) {
        SurfacePiece piece = runs.piece();
        for (long at = surface.wanted.nextSet(runs.start, runs.end); at < runs.end; ) {
            long end = surface.wanted.nextClear(at, runs.end);
            mirrors.write(
                    piece.backing,
                    piece.toBacking(at),
                    piece.toBacking(end),
                    rows,
                    runs.packedOffset + at - runs.start);
            piece.backing.mirrored.add(piece.toBacking(at), piece.toBacking(end));
            surface.dirty.remove(at, end);
            // A draw that finds its target as it left it would not claim these bytes again.
            piece.backing.memory().advanceEpoch();
            at = surface.wanted.nextSet(end, runs.end);
        }
    }
}
