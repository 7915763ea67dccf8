package dev.drawbridge.coherence;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import org.jspecify.annotations.Nullable;

/** Finds the pieces over a range of one backing, in time that does not grow with those elsewhere. */
final class PieceGrid<P extends Piece> {
    private static final int CELL_SHIFT = 16;

    private final Long2ObjectOpenHashMap<ObjectArrayList<P>> cells = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<ObjectArrayList<P>> byStart = new Long2ObjectOpenHashMap<>();
    private final ObjectArrayList<P> none = new ObjectArrayList<>(0);
    private final ObjectArrayList<P> found = new ObjectArrayList<>();

    void add(P piece) {
        for (long cell = piece.start >> CELL_SHIFT; cell <= (piece.end - 1) >> CELL_SHIFT; cell++) {
            cells.computeIfAbsent(cell, unused -> new ObjectArrayList<>(2)).add(piece);
        }
        byStart.computeIfAbsent(piece.start, unused -> new ObjectArrayList<>(1)).add(piece);
    }

    void remove(P piece) {
        for (long cell = piece.start >> CELL_SHIFT; cell <= (piece.end - 1) >> CELL_SHIFT; cell++) {
            remove(cells, cell, piece);
        }
        remove(byStart, piece.start, piece);
    }

    private void remove(Long2ObjectOpenHashMap<ObjectArrayList<P>> lists, long key, P piece) {
        ObjectArrayList<P> list = lists.get(key);
        list.remove(piece);
        if (list.isEmpty()) {
            lists.remove(key);
        }
    }

    /** The list must not be changed. */
    ObjectArrayList<P> startingAt(long start) {
        return byStart.getOrDefault(start, none);
    }

    /** Returns each piece that meets a range once, in a list that the next call uses again. */
    ObjectArrayList<P> meeting(long start, long end) {
        found.clear();
        for (long cell = start >> CELL_SHIFT; !cells.isEmpty() && cell <= (end - 1) >> CELL_SHIFT; cell++) {
            ObjectArrayList<P> pieces = cells.get(cell);
            for (int i = 0; pieces != null && i < pieces.size(); i++) {
                P piece = pieces.get(i);
                if (piece.start < end && start < piece.end && Math.max(start, piece.start) >> CELL_SHIFT == cell) {
                    found.add(piece);
                }
            }
        }
        return found;
    }

    /** Makes a range stale in every piece but its holder. */
    void invalidate(long start, long end, @Nullable P holder) {
        if (cells.isEmpty()) {
            return;
        }
        ObjectArrayList<P> pieces = meeting(start, end);
        for (int i = 0; i < pieces.size(); i++) {
            P piece = pieces.get(i);
            if (piece != holder) {
                piece.invalidate(start, end);
            }
        }
    }
}
