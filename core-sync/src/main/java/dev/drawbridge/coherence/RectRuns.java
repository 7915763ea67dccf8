package dev.drawbridge.coherence;

import dev.drawbridge.spi.Rects;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks the bytes of a surface's rectangle in runs that are contiguous both in a backing and in packed rows. */
final class RectRuns {
    private @Nullable CachedSurface surface;
    private int pieceIndex;
    private long rowStart;
    private long rowBytes;
    private int rowsLeft;

    /** The run's surface offsets. */
    long start;

    long end;

    /** The run's offset in the rectangle's rows, packed with no gaps. */
    long packedOffset;

    void reset(CachedSurface walked, long rect) {
        surface = walked;
        SurfaceLayout layout = walked.layout;
        boolean oneRow = layout.isContiguous(rect);
        rowStart = layout.start(rect);
        rowBytes = oneRow
                ? layout.end(rect) - rowStart
                : (long) Rects.width(rect) * layout.format().texelBytes();
        rowsLeft = oneRow ? 0 : Rects.height(rect) - 1;
        pieceIndex = 0;
        start = rowStart;
        end = rowStart;
        packedOffset = 0;
    }

    boolean next() {
        packedOffset += end - start;
        start = end;
        if (start == rowStart + rowBytes) {
            if (rowsLeft-- == 0) {
                return false;
            }
            rowStart += Objects.requireNonNull(surface).layout.pitchBytes();
            start = rowStart;
        }
        while (start >= piece().toSurface(piece().end)) {
            pieceIndex++;
        }
        end = Math.min(rowStart + rowBytes, piece().toSurface(piece().end));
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
