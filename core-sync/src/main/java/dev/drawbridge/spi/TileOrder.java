package dev.drawbridge.spi;

import dev.drawbridge.Tiling;
import dev.drawbridge.format.Limits;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The elements of one tile in the order of memory, as a tree. A <em>node</em> of level {@code n} is {@code 4^n} positions that
 * follow each other, and knows the box round their texels. So a question about a rectangle or a run of bytes goes down only
 * where the answer is not the same for a whole node.
 */
abstract class TileOrder {
    static final int LEVEL_BITS = 2;

    /** The level that has a single node. */
    final int top;

    private TileOrder(int size) {
        top = (Integer.SIZE - Integer.numberOfLeadingZeros(size - 1) + LEVEL_BITS - 1) / LEVEL_BITS;
    }

    static TileOrder of(Tiling tiling) {
        return Table.KNOWN.computeIfAbsent(tiling, Table::new);
    }

    /** Both sides are powers of two. */
    static TileOrder morton(int width, int height) {
        return new Morton(width, height);
    }

    /** Is empty for a node of gaps. */
    abstract long box(int level, int node);

    /** Returns how many of a node's positions hold a texel. */
    abstract int texels(int level, int node);

    /** Says whether two texels have one position. */
    abstract boolean repeats();

    private static final class Table extends TileOrder {
        static final Map<Tiling, TileOrder> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());
        private static final int GAP = -1;

        private final int width;

        /** For each position, the number of its texel, counted by rows. */
        private final int[] texelAt;

        /** By level, from 1 up. */
        private final long[][] boxes;

        private final int[][] counts;
        private boolean repeats;

        Table(Tiling tiling) {
            super(tiling.tileSize());
            width = tiling.tileWidth();
            texelAt = new int[tiling.tileSize()];
            Arrays.fill(texelAt, GAP);
            // No surface reaches further.
            for (int y = 0; y < Math.min(tiling.tileHeight(), Limits.SURFACE_SIDE); y++) {
                for (int x = 0; x < Math.min(width, Limits.SURFACE_SIDE); x++) {
                    repeats |= texelAt[tiling.position(x, y)] != GAP;
                    texelAt[tiling.position(x, y)] = y * width + x;
                }
            }
            boxes = new long[top + 1][];
            counts = new int[top + 1][];
            for (int level = 1, below = texelAt.length; level <= top; below = boxes[level++].length) {
                boxes[level] = new long[((below - 1) >> LEVEL_BITS) + 1];
                counts[level] = new int[boxes[level].length];
                for (int child = 0; child < below; child++) {
                    int node = child >> LEVEL_BITS;
                    boxes[level][node] = Rects.hull(boxes[level][node], box(level - 1, child));
                    counts[level][node] += texels(level - 1, child);
                }
            }
        }

        @Override
        long box(int level, int node) {
            if (texels(level, node) == 0) {
                return Rects.EMPTY;
            }
            return level > 0 ? boxes[level][node] : Rects.ofSize(texelAt[node] % width, texelAt[node] / width, 1, 1);
        }

        @Override
        int texels(int level, int node) {
            if (level > 0) {
                return node < counts[level].length ? counts[level][node] : 0;
            }
            return node < texelAt.length && texelAt[node] != GAP ? 1 : 0;
        }

        @Override
        boolean repeats() {
            return repeats;
        }
    }

    private static final class Morton extends TileOrder {
        private final int size;
        private final int sideBits;
        private final boolean wide;

        Morton(int width, int height) {
            super(width * height);
            size = width * height;
            sideBits = Integer.numberOfTrailingZeros(Math.min(width, height));
            wide = width > height;
        }

        @Override
        long box(int level, int node) {
            int first = node << (level * LEVEL_BITS);
            int last = first + texels(level, node) - 1;
            return last < first ? Rects.EMPTY : Rects.ofEdges(x(first), y(first), x(last) + 1L, y(last) + 1L);
        }

        @Override
        int texels(int level, int node) {
            int shift = level * LEVEL_BITS;
            return Math.max(0, Math.min(size - (node << shift), 1 << shift));
        }

        private int x(int position) {
            return coordinate(position, 0, wide);
        }

        private int y(int position) {
            return coordinate(position, 1, !wide);
        }

        private int coordinate(int position, int firstBit, boolean longer) {
            int value = longer ? position >> (2 * sideBits) << sideBits : 0;
            for (int bit = 0; bit < sideBits; bit++) {
                value |= (position >> (2 * bit + firstBit) & 1) << bit;
            }
            return value;
        }

        @Override
        boolean repeats() {
            return false;
        }
    }
}
