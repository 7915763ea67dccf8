package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Tally;

/** Moves dirty bytes from surfaces to the mirror, on the GPU: exactly those that are wanted, and no neighbours. */
final class SurfaceFlusher {
    private final Mirrors mirrors;
    private final TexelCodec codec;
    private final Multisampling multisampling;
    private final Tally tally;

    private final WantedBytes wanted = new WantedBytes(surface -> surface.dirty, this::flush);
    private final RectRuns runs = new RectRuns();
    private final ByteSource.Copy rows;

    SurfaceFlusher(Mirrors mirrors, TexelCodec codec, Multisampling multisampling, Plan plan, Tally tally) {
        this.mirrors = mirrors;
        this.codec = codec;
        this.multisampling = multisampling;
        this.tally = tally;
        rows = new ByteSource.Copy(plan);
    }

    void flush(BackingState backing, long start, long end) {
        want(backing, start, end);
        flushWanted();
    }

    void flushAll(CachedSurface surface) {
        wanted.addAll(surface);
        flushWanted();
    }

    /** Adds a collected range to the next flush. */
    void want(BackingState backing, long start, long end) {
        if (backing.owned.intersects(start, end)) {
            wanted.add(backing, start, end);
        }
    }

    void flushWanted() {
        wanted.take();
    }

    private void flush(CachedSurface surface, long rect) {
        multisampling.store(surface);
        surface.note(tally, Cause.SURFACE_FLUSH, rect);
        surface.claimed.removeOverlapping(rect);
        for (long rest = rect; rest != Rects.EMPTY; ) {
            long band = TexelCodec.firstBand(surface.image, rest);
            codec.reserveRows(surface.image, band, rows.slice);
            runs.reset(surface, band);
            codec.fromImage(rows.slice, runs, surface.layout, surface.image, band);
            // One mirror for the whole band, not one for each few rows.
            for (runs.rewind(); runs.next(); ) {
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
