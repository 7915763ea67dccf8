package dev.drawbridge.coherence;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the surfaces over a range of one backing, in time that does not grow with the surfaces elsewhere. */
final class SurfaceGrid {
    private static final int CELL_SHIFT = 16;

    private final Long2ObjectOpenHashMap<ObjectArrayList<SurfacePiece>> cells = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<ObjectArrayList<SurfacePiece>> byStart = new Long2ObjectOpenHashMap<>();
    private final ObjectArrayList<SurfacePiece> found = new ObjectArrayList<>();

    void add(SurfacePiece piece) {
        for (long cell = piece.start >> CELL_SHIFT; cell <= (piece.end - 1) >> CELL_SHIFT; cell++) {
            cells.computeIfAbsent(cell, unused -> new ObjectArrayList<>(2)).add(piece);
        }
        byStart.computeIfAbsent(piece.start, unused -> new ObjectArrayList<>(1)).add(piece);
    }

    void remove(SurfacePiece piece) {
        for (long cell = piece.start >> CELL_SHIFT; cell <= (piece.end - 1) >> CELL_SHIFT; cell++) {
            remove(cells, cell, piece);
        }
        remove(byStart, piece.start, piece);
    }

    private static void remove(
            Long2ObjectOpenHashMap<ObjectArrayList<SurfacePiece>> lists, long key, SurfacePiece piece) {
        ObjectArrayList<SurfacePiece> list = lists.get(key);
        list.remove(piece);
        if (list.isEmpty()) {
            lists.remove(key);
        }
    }

    List<SurfacePiece> startingAt(long start) {
        ObjectArrayList<SurfacePiece> pieces = byStart.get(start);
        return pieces == null ? List.of() : pieces;
    }

    /** Returns each piece that meets a range once, in a list that the next call uses again. */
    ObjectArrayList<SurfacePiece> meeting(long start, long end) {
        found.clear();
        for (long cell = start >> CELL_SHIFT; !cells.isEmpty() && cell <= (end - 1) >> CELL_SHIFT; cell++) {
            ObjectArrayList<SurfacePiece> pieces = cells.get(cell);
            for (int i = 0; pieces != null && i < pieces.size(); i++) {
                SurfacePiece piece = pieces.get(i);
                if (piece.start < end && start < piece.end && Math.max(start, piece.start) >> CELL_SHIFT == cell) {
                    found.add(piece);
                }
            }
        }
        return found;
    }

    /** Makes a range stale in every piece but its holder. */
    void invalidate(long start, long end, @Nullable SurfacePiece holder) {
        ObjectArrayList<SurfacePiece> pieces = meeting(start, end);
        for (int i = 0; i < pieces.size(); i++) {
            SurfacePiece piece = pieces.get(i);
            if (piece != holder) {
                piece.surface.invalidate(piece.toSurface(start), piece.toSurface(end));
            }
        }
    }
}
