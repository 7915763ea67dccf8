package dev.drawbridge.coherence;

import dev.drawbridge.Texture;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.LevelRows;
import dev.drawbridge.spi.Rects;

/**
 * One level of a texture as <em>strips</em>: runs of guest bytes that each become a rectangle of the image. A strip is a row of
 * tiles, or a square of a level in Morton order. The bits of a {@code long} stand for 64 equal shares of a row, its <em>columns</em>.
 */
final class Strips {
    static final long ALL_COLUMNS = -1;
    private static final int MIN_SQUARE_SIDE = 16;
    private static final int MAX_SQUARES = 1024;

    final LevelRows rows;

    /** The size that the level has in the image. */
    final int width;

    final int height;

    final int count;

    /** Whether the image has the level's data texel for texel, and nothing else. */
    final boolean isExact;

    private final int elementWidth;
    private final int dataWidth;
    private final long pitchBytes;
    private final long stripBytes;
    private final long columnBytes;

    /** In texels, where there is more than one strip. */
    private final int stripHeight;

    Strips(Texture texture, int level) {
        rows = LevelRows.of(texture, level);
        int halvings = texture.levelsAreLayers() ? 0 : level;
        width = Math.max(1, texture.width(0) >> halvings);
        height = Math.max(1, texture.height(0) >> halvings);
        elementWidth = Encodings.elementWidth(texture);
        int elementHeight = Encodings.elementHeight(texture);
        dataWidth = texture.dataWidth(level);
        boolean stretched = width != texture.width(level) || height != texture.height(level);
        isExact = !stretched && width == dataWidth && height == texture.dataHeight(level);
        int side = MIN_SQUARE_SIDE;
        while ((long) (rows.tileWidth() / side) * (rows.tileHeight() / side) > MAX_SQUARES) {
            side *= 2;
        }
        if (rows.morton()
                && isExact
                && elementWidth == elementHeight
                && side <= Math.min(rows.tileWidth(), rows.tileHeight())) {
            count = (rows.tileWidth() / side) * (rows.tileHeight() / side);
            stripHeight = side * elementWidth;
            stripBytes = rows.rowBytes() / count;
            pitchBytes = stripBytes;
        } else if (rows.morton() || stretched) {
            count = 1;
            stripHeight = height;
            stripBytes = texture.sizeBytes(level);
            pitchBytes = stripBytes;
        } else {
            stripHeight = rows.tileHeight() * elementHeight;
            count = Math.min(rows.count(), (height - 1) / stripHeight + 1);
            stripBytes = rows.rowBytes();
            pitchBytes = texture.pitchBytes(level);
        }
        columnBytes = (stripBytes - 1) / Long.SIZE + 1;
    }

    private boolean areSquares() {
        return rows.morton() && count > 1;
    }

    long startByte(int strip) {
        return strip * pitchBytes;
    }

    /** Returns where the strip before this one ends. */
    long endByte(int endStrip) {
        return startByte(endStrip - 1) + stripBytes;
    }

    /** Marks the columns that some bytes lie in. The level's strips start at an index of the array. */
    void mark(long from, long to, long[] columns, int index) {
        long last = Math.min(count - 1L, (to - 1) / pitchBytes);
        for (long strip = Math.max(0, Math.floorDiv(from - stripBytes, pitchBytes) + 1); strip <= last; strip++) {
            long start = strip * pitchBytes;
            columns[index + (int) strip] |= columns(Math.max(0, from - start), Math.min(stripBytes, to - start));
        }
    }

    private long columns(long from, long to) {
        return (ALL_COLUMNS << (from / columnBytes)) & (ALL_COLUMNS >>> (Long.SIZE - 1 - (to - 1) / columnBytes));
    }

    /** Returns the columns that a rectangle reads in each strip that it meets. */
    long columnsOf(long rect) {
        if (rows.morton() || count == 1) {
            return ALL_COLUMNS;
        }
        return columns(rows.startInRow(element(Rects.left(rect)), 0), rows.endInRow(element(Rects.right(rect) - 1), 0));
    }

    private int element(int x) {
        return Math.min(x, dataWidth - 1) / elementWidth;
    }

    /** Returns a strip before which none meets a rectangle. */
    int firstOf(long rect) {
        return areSquares() ? 0 : Math.min(count - 1, Rects.top(rect) / stripHeight);
    }

    int endOf(long rect) {
        return areSquares() ? count : Math.min(count, (Rects.bottom(rect) - 1) / stripHeight + 1);
    }

    /** Says of a strip between those two whether it meets the rectangle. */
    boolean meets(int strip, long rect) {
        return !areSquares() || Rects.overlap(square(strip), rect);
    }

    /** Returns the end of the longest start of a run of strips that is one rectangle. */
    int endOfRect(int first, int end) {
        return areSquares()
                ? first + Math.min(Integer.highestOneBit(end - first), Integer.lowestOneBit(first | count))
                : end;
    }

    /** Returns the rectangle of such a run. Rows take in the texels beside and below them that hold no data. */
    long rect(int first, int end) {
        long rect = areSquares()
                ? Rects.hull(square(first), square(end - 1))
                : Rects.ofEdges(0, (long) first * stripHeight, width, end == count ? height : (long) end * stripHeight);
        return Rects.intersection(rect, Rects.ofSize(0, 0, width, height));
    }

    private long square(int strip) {
        int across = Math.min(rows.tileWidth(), rows.tileHeight()) * elementWidth / stripHeight;
        int x = 0;
        int y = 0;
        for (int bit = 1; bit < across; bit *= 2) {
            x |= (strip / bit) & bit;
            y |= (strip / bit / 2) & bit;
        }
        int beyond = strip / (across * across) * across;
        boolean wide = rows.tileWidth() > rows.tileHeight();
        return Rects.ofSize(
                (x + (wide ? beyond : 0)) * stripHeight,
                (y + (wide ? 0 : beyond)) * stripHeight,
                stripHeight,
                stripHeight);
    }
}
