package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** Gathers bytes that are to be taken out of surfaces, so that a rectangle's rows cost one copy from each. */
final class WantedBytes {
    private final Function<CachedSurface, ByteSet> held;
    private final ObjLongConsumer<CachedSurface> taker;
    private final ObjectArrayList<CachedSurface> queue = new ObjectArrayList<>();
    private final RectFinder finder = new RectFinder();

    /**
     * Only one of these may have anything queued at a time, since they share {@link CachedSurface#wanted}.
     *
     * @param held the bytes that only a surface has
     * @param taker takes the wanted bytes of a rectangle
     */
    WantedBytes(Function<CachedSurface, ByteSet> held, ObjLongConsumer<CachedSurface> taker) {
        this.held = held;
        this.taker = taker;
    }

    void add(BackingState backing, long start, long end) {
        ObjectArrayList<SurfacePiece> pieces = backing.surfaces.meeting(start, end);
        for (int i = 0; i < pieces.size(); i++) {
            SurfacePiece piece = pieces.get(i);
            add(piece.surface, piece.toSurface(start), piece.toSurface(end));
        }
    }

    void addAll(CachedSurface surface) {
        add(surface, 0, surface.layout.end(surface.image.whole));
    }

    private void add(CachedSurface surface, long start, long end) {
        ByteSet bytes = held.apply(surface);
        for (long at = bytes.nextSet(start, end); at < end; ) {
            long runEnd = bytes.nextClear(at, end);
            if (surface.wanted.isEmpty()) {
                queue.add(surface);
            }
            surface.wanted.add(at, runEnd);
            at = bytes.nextSet(runEnd, end);
        }
    }

    void take() {
        try {
            for (int i = 0; i < queue.size(); i++) {
                CachedSurface surface = queue.get(i);
                LongArrayList rects = finder.cover(surface.wanted, surface.layout, surface.image.whole);
                for (int r = 0; r < rects.size(); r++) {
                    taker.accept(surface, rects.getLong(r));
                }
            }
        } finally {
            for (int i = 0; i < queue.size(); i++) {
                queue.get(i).wanted.clear();
            }
            queue.clear();
        }
    }
}
