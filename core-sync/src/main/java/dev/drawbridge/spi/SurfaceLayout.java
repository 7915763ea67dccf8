package dev.drawbridge.spi;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Tiling;
import dev.drawbridge.format.LevelRows;
import dev.drawbridge.format.Swaps;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The one mapping between a surface's rectangles and its bytes, as offsets from the first. A linear surface has tiles of one
 * texel, or of one unit of its swap. Whole tiles are taken by the row, so an answer costs what the edges of the question do.
 */
public final class SurfaceLayout {
    private static final Tiling PAIRS = Tiling.of(2, 1);
    private static final Tiling FOURS = Tiling.of(4, 1);

    public final Format format;
    public final int width;
    public final int height;
    public final int pitchBytes;
    public final Tiling tiling;
    public final ByteSwap swap;
    public final LevelRows rows;

    private final TileOrder order;
    private final long whole;
    private final int texelBytes;
    private final int tileWidth;
    private final int tileHeight;
    private final long tileBytes;

    /** The bits in which the swap changes a texel's position. */
    private final int flip;

    public SurfaceLayout(Surface surface) {
        format = surface.format();
        width = surface.width();
        height = surface.height();
        pitchBytes = surface.pitchBytes();
        tiling = surface.tiling();
        swap = surface.swap();
        rows = LevelRows.of(surface);
        whole = Rects.ofSize(0, 0, width, height);
        texelBytes = format.texelBytes();
        flip = swap.mask() / texelBytes;
        if (flip != 0 && tiling.equals(Tiling.LINEAR)) {
            tileWidth = Swaps.unitBytes(swap) / texelBytes;
            tileBytes = Swaps.unitBytes(swap);
            order = TileOrder.of(tileWidth == 2 ? PAIRS : FOURS);
        } else {
            tileWidth = rows.tileWidth();
            tileBytes = (long) rows.tileSize() * texelBytes;
            order = rows.morton() ? TileOrder.morton(tileWidth, rows.tileHeight()) : TileOrder.of(tiling);
        }
        tileHeight = rows.tileHeight();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SurfaceLayout that
                && format == that.format
                && whole == that.whole
                && pitchBytes == that.pitchBytes
                && swap == that.swap
                && tiling.equals(that.tiling);
    }

    @Override
    public int hashCode() {
        return (((format.hashCode() * 31 + width) * 16_411 + height) * 16_411 + pitchBytes) * 31 + tiling.hashCode();
    }

    /** Says whether the runs of a rectangle, one after another, are its little-endian rows. */
    public boolean isPlain() {
        return swap == ByteSwap.NONE && tiling.equals(Tiling.LINEAR);
    }

    /** Says whether each texel has bytes of its own, in its own tile. The other methods need that. */
    boolean keepsTexelsApart() {
        return pitchBytes >= rows.rowBytes()
                && !order.repeats()
                && (flip == 0 || tileBytes % Swaps.unitBytes(swap) == 0);
    }

    /** Returns the first byte of the tiles that a rectangle meets. */
    public long start(long rect) {
        return offset(Rects.left(rect) / tileWidth, Rects.top(rect) / tileHeight);
    }

    public long end(long rect) {
        return offset((Rects.right(rect) - 1) / tileWidth + 1, (Rects.bottom(rect) - 1) / tileHeight);
    }

    private long offset(int column, int row) {
        return (long) row * pitchBytes + column * tileBytes;
    }

    /** Fills a list with the start and end of each run of a rectangle's bytes, in rising order. No two touch. */
    public void runs(long rect, LongArrayList runs) {
        runs.clear();
        int firstColumn = Rects.left(rect) / tileWidth;
        int endColumn = (Rects.right(rect) - 1) / tileWidth + 1;
        int endOfWholeColumns = Rects.right(rect) / tileWidth;
        boolean hasGaps = (long) order.texels(order.top, 0) * texelBytes < tileBytes;
        for (int row = Rects.top(rect) / tileHeight; row * tileHeight < Rects.bottom(rect); row++) {
            for (int column = firstColumn; column < endColumn; column++) {
                long inTile = inTile(rect, column, row);
                if (!hasGaps && Rects.width(inTile) == tileWidth && Rects.height(inTile) == tileHeight) {
                    addRun(offset(column, row), offset(endOfWholeColumns, row), runs);
                    column = endOfWholeColumns - 1;
                } else {
                    addRuns(inTile, offset(column, row), order.top, 0, runs);
                }
            }
        }
    }

    /** Returns the part of a rectangle in a tile, from that tile's corner. */
    private long inTile(long rect, int column, int row) {
        long left = (long) column * tileWidth;
        long top = (long) row * tileHeight;
        return Rects.ofEdges(
                Rects.left(rect) - left,
                Rects.top(rect) - top,
                Math.min(tileWidth, Rects.right(rect) - left),
                Math.min(tileHeight, Rects.bottom(rect) - top));
    }

    private void addRuns(long rect, long tileStart, int level, int node, LongArrayList runs) {
        long box = box(level, node);
        if (!Rects.overlap(box, rect)) {
            return;
        }
        long bytes = nodeBytes(level);
        if (level == 0 || (Rects.contains(rect, box) && (long) order.texels(level, node) * texelBytes == bytes)) {
            addRun(tileStart + node * bytes, tileStart + (node + 1L) * bytes, runs);
            return;
        }
        for (int child = node << TileOrder.LEVEL_BITS; child < (node + 1) << TileOrder.LEVEL_BITS; child++) {
            addRuns(rect, tileStart, level - 1, child, runs);
        }
    }

    private static void addRun(long start, long end, LongArrayList runs) {
        if (!runs.isEmpty() && runs.topLong() == start) {
            runs.popLong();
        } else {
            runs.add(start);
        }
        runs.add(end);
    }

    /** Adds disjoint rectangles to a list, which have exactly the texels inside another that a range of bytes touches. */
    public void cover(long start, long end, long within, LongArrayList rects) {
        long rowBytes = rows.rowBytes();
        for (long at = start; at < end; ) {
            int row = (int) (at / pitchBytes);
            long rowStart = offset(0, row);
            int column = (int) ((at - rowStart) / tileBytes);
            long tileStart = offset(column, row);
            if (at - rowStart >= rowBytes) {
                at = rowStart + pitchBytes;
            } else if (at == rowStart && end - at >= rowBytes) {
                long endRow = (end - rowBytes) / pitchBytes + 1;
                addRect(Rects.ofEdges(0, (long) row * tileHeight, width, endRow * tileHeight), within, rects);
                at = endRow * pitchBytes;
            } else if (at == tileStart && end - at >= tileBytes) {
                int endColumn = (int) (Math.min(end - rowStart, rowBytes) / tileBytes);
                addRect(tiles(column, endColumn, row), within, rects);
                at = offset(endColumn, row);
            } else {
                coverInTile(
                        at - tileStart, end - tileStart, order.top, 0, tiles(column, column + 1, row), within, rects);
                at = tileStart + tileBytes;
            }
        }
    }

    private long tiles(long column, long endColumn, long row) {
        return Rects.ofEdges(column * tileWidth, row * tileHeight, endColumn * tileWidth, (row + 1) * tileHeight);
    }

    private void coverInTile(long start, long end, int level, int node, long tile, long within, LongArrayList rects) {
        long first = node * nodeBytes(level);
        long limit = first + nodeBytes(level);
        long box = first < end && start < limit ? placed(box(level, node), tile) : Rects.EMPTY;
        if (!Rects.overlap(box, within)) {
            return;
        }
        if (level == 0 || (start <= first && limit <= end && isFilled(level, node))) {
            addRect(box, within, rects);
            return;
        }
        for (int child = node << TileOrder.LEVEL_BITS; child < (node + 1) << TileOrder.LEVEL_BITS; child++) {
            coverInTile(start, end, level - 1, child, tile, within, rects);
        }
    }

    private boolean isFilled(int level, int node) {
        long box = order.box(level, node);
        return order.texels(level, node) == Rects.width(box) * Rects.height(box);
    }

    private static long placed(long box, long tile) {
        return Rects.ofSize(
                Rects.left(tile) + Rects.left(box),
                Rects.top(tile) + Rects.top(box),
                Rects.width(box),
                Rects.height(box));
    }

    private static void addRect(long rect, long within, LongArrayList rects) {
        long inside = Rects.intersection(rect, within);
        if (inside != Rects.EMPTY) {
            rects.add(inside);
        }
    }

    /** Returns a rectangle round the texels that a range of bytes touches, at a cost that does not follow its length. */
    public long rectAround(long start, long end) {
        long row = start / pitchBytes;
        long endRow = (end - 1) / pitchBytes + 1;
        long column = (start - row * pitchBytes) / tileBytes;
        long endColumn = (end - 1 - row * pitchBytes) / tileBytes + 1;
        if (endRow - row > 1) {
            return Rects.intersection(whole, Rects.ofEdges(0, row * tileHeight, width, endRow * tileHeight));
        }
        long rect = tiles(column, endColumn, row);
        if (endColumn - column == 1 && rect != Rects.EMPTY) {
            long tileStart = offset((int) column, (int) row);
            int first = (int) ((start - tileStart) / texelBytes);
            int last = (int) ((end - 1 - tileStart) / texelBytes);
            int level = 0;
            while (last >> (level * TileOrder.LEVEL_BITS) > (first >> (level * TileOrder.LEVEL_BITS)) + 1) {
                level++;
            }
            int shift = level * TileOrder.LEVEL_BITS;
            rect = placed(Rects.hull(box(level, first >> shift), box(level, last >> shift)), rect);
        }
        return Rects.intersection(whole, rect);
    }

    /** The swap moves a texel only within its node of level 1. */
    private long box(int level, int node) {
        return order.box(level, level == 0 ? node ^ flip : node);
    }

    private long nodeBytes(int level) {
        return (long) texelBytes << (level * TileOrder.LEVEL_BITS);
    }
}
