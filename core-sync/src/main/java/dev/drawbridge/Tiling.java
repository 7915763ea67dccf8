package dev.drawbridge;

import dev.drawbridge.format.Limits;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The order of a {@link Texture}'s elements in guest memory: of its texels, or of its blocks if it is compressed. An
 * immutable value; make each once.
 */
public final class Tiling {
    /** Rows from the top, each from the left. */
    public static final Tiling LINEAR = new Tiling(1, 1, new char[1]);

    /**
     * Morton order over each level, with its sides rounded up to powers of two. Bits of x and y alternate, x's lowest
     * first, and the longer side's remaining bits come last.
     */
    public static final Tiling MORTON = new Tiling(0, 0, new char[0]);

    private static final int MAX_TILE_ELEMENTS = 1 << 16;

    private final int tileWidth;
    private final int tileHeight;
    private final char[] positions;
    private final int hash;

    private Tiling(int tileWidth, int tileHeight, char[] positions) {
        this.tileWidth = tileWidth;
        this.tileHeight = tileHeight;
        this.positions = positions;
        this.hash = Arrays.hashCode(positions) * 31 + tileWidth;
    }

    /** Describes rows of tiles, each of which holds its own rows one after another. */
    public static Tiling of(int tileWidth, int tileHeight) {
        return of(tileWidth, tileHeight, (x, y) -> y * tileWidth + x);
    }

    /**
     * Describes rows of tiles with any order inside. A tile has at most 65,536 elements.
     *
     * @param position gives for an x and y in the tile how many elements lie before that one; it is called only now. Two may share a position, and then show the same bytes
     */
    public static Tiling of(int tileWidth, int tileHeight, IntBinaryOperator position) {
        Limits.check("tile width", tileWidth, 1, MAX_TILE_ELEMENTS);
        Limits.check("tile height", tileHeight, 1, MAX_TILE_ELEMENTS / tileWidth);
        char[] positions = new char[tileWidth * tileHeight];
        for (int at = 0; at < positions.length; at++) {
            positions[at] = (char) Limits.check(
                    "a position in the tile",
                    position.applyAsInt(at % tileWidth, at / tileWidth),
                    0,
                    positions.length - 1);
        }
        return new Tiling(tileWidth, tileHeight, positions);
    }

    /** Returns a tile's width in elements; 0 for {@link #MORTON}, whose one tile is the whole level. */
    public int tileWidth() {
        return tileWidth;
    }

    /** Returns a tile's height in elements; 0 for {@link #MORTON}. */
    public int tileHeight() {
        return tileHeight;
    }

    /** Returns how many elements of a tile lie before this one. {@link #MORTON} has no fixed tile to ask about. */
    public int position(int x, int y) {
        Limits.checkSlot("x in the tile", x, tileWidth);
        Limits.checkSlot("y in the tile", y, tileHeight);
        return positions[y * tileWidth + x];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Tiling that
                        && tileWidth == that.tileWidth
                        && Arrays.equals(positions, that.positions));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
