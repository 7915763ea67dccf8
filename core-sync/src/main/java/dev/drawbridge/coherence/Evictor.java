package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.spi.Tally;
import java.util.Comparator;
import java.util.List;

/** Frees surfaces, textures and mirrors: to meet the budget, and when their memory is unmapped. No GPU-written byte is lost. */
final class Evictor {
    /** A mirror in host memory is dropped when it has been of no use for this many batches. */
    private static final int IDLE_BATCHES = 16;

    private final MemoryBudget budget;
    private final SurfaceCache surfaces;
    private final TextureCache textures;
    private final Mirrors mirrors;
    private final SamplePages samplePages;
    private final TileTables tables;
    private final Batches batches;
    private final Tally tally;

    Evictor(
            MemoryBudget budget,
            SurfaceCache surfaces,
            TextureCache textures,
            Mirrors mirrors,
            SamplePages samplePages,
            TileTables tables,
            Batches batches,
            Tally tally) {
        this.budget = budget;
        this.surfaces = surfaces;
        this.textures = textures;
        this.mirrors = mirrors;
        this.samplePages = samplePages;
        this.tables = tables;
        this.batches = batches;
        this.tally = tally;
    }

    /** Runs between commands, so that none loses what it has bound. */
    void meetBudget() {
        for (CachedSurface buried = surfaces.nextBuried(); buried != null; buried = surfaces.nextBuried()) {
            evict(buried);
        }
        if (budget.takePressure()) {
            budget.someInHost().forEach(this::dropIfIdle);
            if (!budget.isComfortable()) {
                budget.leastRecentlyUsedOnDevice().forEach(this::evictIfUseful);
            }
        }
    }

    private void dropIfIdle(Mirror mirror) {
        if (mirror.lastUse() < batches.open() - IDLE_BATCHES && !mirrors.holdsNewest(mirror)) {
            mirrors.drop(mirror);
        }
    }

    private void evictIfUseful(Resident resident) {
        if (!budget.isComfortable()) {
            evict(resident);
        }
    }

    void evictAll(boolean dirtyToo) {
        List<Resident> residents = budget.all();
        // Images come first: flushing one may use any mirror or page.
        residents.sort(
                Comparator.comparing(resident -> resident instanceof Mirror || resident instanceof SamplePages.Page));
        for (Resident resident : residents) {
            if (!holdsNewest(resident) || (dirtyToo && resident.residentBytes() > 0)) {
                evict(resident);
            }
        }
    }

    private boolean holdsNewest(Resident resident) {
        return (resident instanceof Mirror mirror && mirrors.holdsNewest(mirror))
                || (resident instanceof CachedSurface surface && surface.holdsNewest())
                || (resident instanceof SamplePages.Page page && !page.isEmpty());
    }

    private void evict(Resident resident) {
        if (resident instanceof Mirror mirror) {
            mirrors.evict(mirror);
        } else if (resident instanceof SamplePages.Page page) {
            samplePages.evict(page);
        } else if (resident instanceof CachedSurface surface) {
            surfaces.evict(surface);
        } else {
            destroy(resident);
        }
        tally.count(Counter.EVICTIONS);
    }

    /** Forgets the copies of a range that the GPU does not own, and frees what is then of no use. */
    void forget(BackingState backing, long start, long end) {
        dropTextures(backing, start, end);
        backing.collectOwned(start, end);
        for (long at = backing.owned.nextClear(start, end); at < end; ) {
            long runEnd = backing.owned.nextSet(at, end);
            backing.written(at, runEnd);
            at = backing.owned.nextClear(runEnd, end);
        }
        for (SurfacePiece piece : backing.surfaces.allMeeting(start, end)) {
            if (!piece.surface.holdsNewest() && !piece.surface.isDestroyed()) {
                surfaces.destroy(piece.surface);
            }
        }
        samplePages.dropEmpty(backing, start, end);
        for (Mirror mirror : backing.mirrors.meeting(start, end)) {
            if (!backing.mirrored.intersects(mirror.start, mirror.end)) {
                mirrors.drop(mirror);
            }
        }
    }

    /** Frees all that refers to a backing. A surface that lies in others too leaves its bytes in their mirrors. */
    void forgetAll(BackingState backing) {
        long end = backing.memory().sizeBytes();
        backing.written(0, end);
        dropTextures(backing, 0, end);
        for (SurfacePiece piece : backing.surfaces.allMeeting(0, end)) {
            if (!piece.surface.isDestroyed()) {
                surfaces.evict(piece.surface);
            }
        }
        samplePages.dropEmpty(backing, 0, end);
        backing.mirrors.meeting(0, end).forEach(mirrors::drop);
    }

    private void dropTextures(BackingState backing, long start, long end) {
        for (TextureBytes.Extent part : backing.textures.allMeeting(start, end)) {
            if (!part.owner().isDestroyed()) {
                textures.destroy(part.owner());
            }
        }
    }

    void close() {
        budget.all().forEach(this::destroy);
    }

    private void destroy(Resident resident) {
        if (resident instanceof Mirror mirror) {
            mirrors.drop(mirror);
        } else if (resident instanceof TextureBytes texture) {
            textures.destroy(texture);
        } else if (resident instanceof SamplePages.Page page) {
            samplePages.drop(page);
        } else if (resident instanceof TileTables.Table table) {
            tables.destroy(table);
        } else if (resident instanceof Conversions conversions) {
            conversions.destroy();
        } else {
            surfaces.destroy((CachedSurface) resident);
        }
    }
}
