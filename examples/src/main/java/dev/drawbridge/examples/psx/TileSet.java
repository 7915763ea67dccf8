package dev.drawbridge.examples.psx;

import dev.drawbridge.Promises;
import java.util.Arrays;

/** A part of VRAM, rounded out to tiles of 16 by 8 pixels. Rectangles given to it wrap at the edges. */
final class TileSet {
    private static final int TILE_WIDTH = Vram.WIDTH / Long.SIZE;
    private static final int TILE_HEIGHT = 8;
    private static final int ROWS = Vram.HEIGHT / TILE_HEIGHT;

    /** A bit for each tile. */
    private final long[] rows = new long[ROWS];

    /** The columns that have a tile in any row. */
    private long usedColumns;

    void add(int x, int y, int width, int height) {
        long columns = columns(x, width);
        for (int row = y / TILE_HEIGHT, end = rowAfter(y, height); row < end; row++) {
            rows[row & (ROWS - 1)] |= columns;
        }
        usedColumns |= columns;
    }

    boolean touches(int x, int y, int width, int height) {
        long columns = columns(x, width) & usedColumns;
        for (int row = y / TILE_HEIGHT, end = rowAfter(y, height); columns != 0 && row < end; row++) {
            if ((rows[row & (ROWS - 1)] & columns) != 0) {
                return true;
            }
        }
        return false;
    }

    boolean isEmpty() {
        return usedColumns == 0;
    }

    void clear() {
        Arrays.fill(rows, 0);
        usedColumns = 0;
    }

    /** Promises that a texture is read only inside these tiles, in a few rectangles, and leaves the set empty. */
    void drainAsReads(Promises promises, int textureSlot) {
        for (int top = 0; top < ROWS; top++) {
            while (rows[top] != 0) {
                int left = Long.numberOfTrailingZeros(rows[top]);
                int width = Long.numberOfTrailingZeros(~(rows[top] >>> left));
                long run = lowBits(width) << left;
                int bottom = top;
                while (bottom < ROWS && (rows[bottom] & run) == run) {
                    rows[bottom++] &= ~run;
                }
                int height = bottom - top;
                promises.readsWithin(
                        textureSlot, left * TILE_WIDTH, top * TILE_HEIGHT, width * TILE_WIDTH, height * TILE_HEIGHT);
            }
        }
        usedColumns = 0;
    }

    private static int rowAfter(int y, int height) {
        return (y + height + TILE_HEIGHT - 1) / TILE_HEIGHT;
    }

    private static long columns(int x, int width) {
        int first = x / TILE_WIDTH;
        int last = (x + width - 1) / TILE_WIDTH;
        return Long.rotateLeft(lowBits(last + 1 - first), first);
    }

    private static long lowBits(int count) {
        return count >= Long.SIZE ? -1 : (1L << count) - 1;
    }
}
