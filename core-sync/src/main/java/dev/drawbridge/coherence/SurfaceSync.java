package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Keeps a rectangle of a surface in step with guest bytes: collect, load, and after drawing claim. */
public final class SurfaceSync {
    private final SurfaceFlusher flusher;
    private final Gatherer gatherer;
    private final TexelCodec codec;
    private final Samples samples;
    private final Multisampling multisampling;
    private final Tally tally;

    private final RectFinder finder = new RectFinder();
    private final RectRuns runs = new RectRuns();
    private final Slice rows = new Slice();

    SurfaceSync(
            SurfaceFlusher flusher,
            Gatherer gatherer,
            TexelCodec codec,
            Samples samples,
            Multisampling multisampling,
            Tally tally) {
        this.flusher = flusher;
        this.gatherer = gatherer;
        this.codec = codec;
        this.multisampling = multisampling;
        this.samples = samples;
        this.tally = tally;
    }

    public void collect(CachedSurface surface, long rect) {
        if (surface.soleBacking != null) {
            long epoch = surface.soleBacking.epoch();
            long collected = epoch == surface.collectedEpoch ? surface.collectedRect : Rects.EMPTY;
            if (!Rects.contains(collected, rect)) {
                surface.collectedEpoch = epoch;
                surface.collectedRect = Rects.hull(collected, rect);
                collectPieces(surface, surface.collectedRect);
            }
        } else {
            collectPieces(surface, rect);
        }
    }

    private static void collectPieces(CachedSurface surface, long rect) {
        for (int i = 0; i < surface.pieces.size(); i++) {
            SurfacePiece piece = surface.pieces.get(i);
            long start = piece.toBacking(surface.layout.start(rect));
            long end = piece.toBacking(surface.layout.end(rect));
            if (start < end && !collectIfDrawnOver(surface, rect, piece.backing, start, end)) {
                piece.backing.collect(start, end);
            }
        }
    }

    /** The GPU owns all of a rectangle that it has drawn over, so a comparison would meet only the gaps between its rows. */
    private static boolean collectIfDrawnOver(
            CachedSurface surface, long rect, BackingState backing, long start, long end) {
        if (!backing.isCompared()) {
            return false;
        }
        backing.collectReports(start, end);
        return surface.claimed.contains(rect) && backing.skipsOwned();
    }

    /** Says whether an image of guest size would lose detail in a rectangle. */
    boolean hasSamples(CachedSurface surface, long rect) {
        collect(surface, rect);
        return samples.areIn(surface, rect);
    }

    /** Brings the image up to date in a rectangle that has been collected. */
    public void load(CachedSurface surface, long rect) {
        multisampling.store(surface);
        loadBesideTwin(surface, rect);
    }

    /** Does the same, but for what its multisampled image alone holds. */
    public void loadBesideTwin(CachedSurface surface, long rect) {
        if (!surface.stale.isEmpty() && !surface.fresh.contains(rect)) {
            loadStale(surface, rect, surface.image);
            surface.fresh.add(rect);
        }
    }

    boolean isStale(CachedSurface surface, long rect) {
        return !surface.stale.isEmpty()
                && !surface.fresh.contains(rect)
                && !finder.cover(surface.stale, surface.layout, rect).isEmpty();
    }

    /** The image is the surface's own, or a version of it. */
    void loadStale(CachedSurface surface, long rect, Image image) {
        surface.wake();
        LongArrayList rects = finder.cover(surface.stale, surface.layout, rect);
        // The surface itself is flushed too, where a rectangle takes in bytes that only it holds.
        for (int i = 0; i < rects.size(); i++) {
            for (runs.reset(surface, rects.getLong(i)); runs.next(); ) {
                flusher.want(runs.piece().backing, runs.backingStart(), runs.backingEnd());
            }
        }
        flusher.flushWanted();
        if (image.scale > 1) {
            samples.saveUnder(surface, rects);
        }
        for (int i = 0; i < rects.size(); i++) {
            multisampling.store(surface);
            surface.note(tally, Cause.SURFACE_LOAD, rects.getLong(i));
            for (long rest = rects.getLong(i); rest != Rects.EMPTY; ) {
                long band = TexelCodec.firstBand(surface.image, rest);
                loadBand(surface, band, image);
                rest = TexelCodec.afterBand(rest, band);
            }
            tally.count(Counter.SURFACE_LOADS);
        }
    }

    private void loadBand(CachedSurface surface, long band, Image image) {
        codec.reserveRows(surface.image, band, rows);
        for (runs.reset(surface, band); runs.next(); ) {
            gatherer.gather(
                    runs.piece().backing,
                    runs.backingStart(),
                    runs.backingEnd(),
                    rows.buffer(),
                    rows.offset + runs.packedOffset);
        }
        if (image.scale == 1 || !samples.load(rows, surface, image, band)) {
            codec.toImage(rows, runs, surface.layout, image, band);
        }
        if (image != surface.image) {
            return;
        }
        surface.outdateSnapshots(band);
        surface.outdateTwin(band);
        for (runs.rewind(); runs.next(); ) {
            surface.stale.remove(runs.start, runs.end);
        }
    }

    /** Notes that the image alone now holds the newest bytes of a rectangle. */
    public void claim(CachedSurface surface, long rect) {
        surface.outdateTwin(rect);
        claimForTwin(surface, rect);
    }

    /** Does the same where those bytes are in its multisampled image. */
    public void claimForTwin(CachedSurface surface, long rect) {
        if (surface.claimed.contains(rect)) {
            return;
        }
        surface.wake();
        for (runs.reset(surface, rect); runs.next(); ) {
            SurfacePiece piece = runs.piece();
            for (long at = surface.dirty.nextClear(runs.start, runs.end);
                    at < runs.end;
                    at = surface.dirty.nextClear(at, runs.end)) {
                long end = surface.dirty.nextSet(at, runs.end);
                piece.backing.claim(piece.toBacking(at), piece.toBacking(end), piece);
                surface.dirty.add(at, end);
                surface.stale.remove(at, end);
                if (surface.image.scale > 1) {
                    surface.unsaved.add(at, end);
                }
            }
        }
        surface.claimed.add(rect);
    }
}
