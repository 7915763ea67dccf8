package dev.drawbridge.coherence;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks the bytes of a surface's rectangle in rising order, in runs that are contiguous in a backing. */
final class RectRuns {
    /** The start and end of each run of the surface's bytes, wherever its pieces end. */
    private final LongArrayList edges = new LongArrayList();

    private @Nullable CachedSurface surface;
    private int pieceIndex;
    private int nextEdge;
    private long limit;

    /** The run's surface offsets. */
    long start;

    long end;

    /** The run's offset when all are packed with no gaps. */
    long packedOffset;

    void reset(CachedSurface walked, long rect) {
        surface = walked;
        walked.layout.runs(rect, edges);
        rewind();
    }

    /** Starts the same rectangle again. */
    void rewind() {
        pieceIndex = 0;
        nextEdge = 0;
        limit = 0;
        start = 0;
        end = 0;
        packedOffset = 0;
    }

    boolean next() {
        packedOffset += end - start;
        start = end;
        if (start == limit) {
            if (nextEdge == edges.size()) {
                return false;
            }
            start = edges.getLong(nextEdge++);
            limit = edges.getLong(nextEdge++);
        }
        while (start >= piece().toSurface(piece().end)) {
            pieceIndex++;
        }
        end = Math.min(limit, piece().toSurface(piece().end));
        return true;
    }

    SurfacePiece piece() {
        return Objects.requireNonNull(surface).pieces.get(pieceIndex);
    }

    long backingStart() {
        return piece().toBacking(start);
    }

    long backingEnd() {
        return piece().toBacking(end);
    }
}
