package dev.drawbridge.coherence;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pieces over a range of one backing, in time that does not grow with those elsewhere. Where many lie over each other, one that
 * is wholly stale is put to <em>sleep</em>: writes pass it by until it is woken, to be loaded or drawn to.
 */
final class PieceGrid<P extends Piece> {
    private static final int CELL_SHIFT = 16;
    private static final int CROWD = 4;

    private final Long2ObjectOpenHashMap<ObjectArrayList<P>> awake = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Set<P>> asleep = new Long2ObjectOpenHashMap<>(0);
    private final ObjectArrayList<P> found = new ObjectArrayList<>();

    void add(P piece) {
        piece.asleep = false;
        for (long cell = piece.start >> CELL_SHIFT; cell <= (piece.end - 1) >> CELL_SHIFT; cell++) {
            awake.computeIfAbsent(cell, unused -> new ObjectArrayList<>(2)).add(piece);
        }
    }

    void remove(P piece) {
        Long2ObjectOpenHashMap<? extends Collection<P>> cells = piece.asleep ? asleep : awake;
        for (long cell = piece.start >> CELL_SHIFT; cell <= (piece.end - 1) >> CELL_SHIFT; cell++) {
            cells.get(cell).remove(piece);
            if (cells.get(cell).isEmpty()) {
                cells.remove(cell);
            }
        }
    }

    private void putToSleep(P piece) {
        remove(piece);
        piece.asleep = true;
        for (long cell = piece.start >> CELL_SHIFT; cell <= (piece.end - 1) >> CELL_SHIFT; cell++) {
            asleep.computeIfAbsent(cell, unused -> new LinkedHashSet<>()).add(piece);
        }
    }

    void wake(P piece) {
        if (piece.asleep) {
            remove(piece);
            add(piece);
        }
    }

    /** Returns each piece that is awake and meets a range once, in a list that the next call uses again. */
    ObjectArrayList<P> meeting(long start, long end) {
        found.clear();
        for (long cell = start >> CELL_SHIFT; !awake.isEmpty() && cell <= (end - 1) >> CELL_SHIFT; cell++) {
            ObjectArrayList<P> pieces = awake.get(cell);
            for (int i = 0; pieces != null && i < pieces.size(); i++) {
                if (firstMeetsIn(cell, pieces.get(i), start, end)) {
                    found.add(pieces.get(i));
                }
            }
        }
        return found;
    }

    /** Returns a new list that has those that are asleep too. */
    List<P> allMeeting(long start, long end) {
        List<P> all = new ArrayList<>(meeting(start, end));
        for (long cell = start >> CELL_SHIFT; !asleep.isEmpty() && cell <= (end - 1) >> CELL_SHIFT; cell++) {
            for (P piece : asleep.getOrDefault(cell, Set.of())) {
                if (firstMeetsIn(cell, piece, start, end)) {
                    all.add(piece);
                }
            }
        }
        return all;
    }

    private static boolean firstMeetsIn(long cell, Piece piece, long start, long end) {
        return piece.start < end && start < piece.end && Math.max(start, piece.start) >> CELL_SHIFT == cell;
    }

    /** Makes a range stale in every piece but its holder. */
    void invalidate(long start, long end, @Nullable P holder) {
        if (awake.isEmpty()) {
            return;
        }
        ObjectArrayList<P> pieces = meeting(start, end);
        for (int i = 0; i < pieces.size(); i++) {
            P piece = pieces.get(i);
            if (piece != holder) {
                piece.invalidate(start, end);
                if (pieces.size() > CROWD && piece.isWhollyStaleAfter(start, end)) {
                    putToSleep(piece);
                }
            }
        }
    }
}
