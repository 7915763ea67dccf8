package dev.drawbridge;

import dev.drawbridge.format.Limits;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The order of a {@link Surface}'s or {@link Texture}'s elements in guest memory: of its texels, or of its blocks if it is
 * compressed. An immutable value; make each once.
 */
public final class Tiling {
    /** Rows from the top, each from the left. */
    public static final Tiling LINEAR = new Tiling(1, 1, new int[1]);

    /**
     * Morton order over each level, with its sides rounded up to powers of two. Bits of x and y alternate, x's lowest
     * first, and the longer side's remaining bits come last.
     */
    public static final Tiling MORTON = new Tiling(0, 0, new int[0]);

    private static final int MAX_TILE_ELEMENTS = 1 << 16;

    /** Equal tilings are one object, or each draw that looks one up would compare its whole table. */
    private static final Map<Tiling, WeakReference<Tiling>> IN_USE = new WeakHashMap<>();

    private final int tileWidth;
    private final int tileHeight;
    private final int tileSize;
    private final int[] positions;
    private final int hash;

    private Tiling(int tileWidth, int tileHeight, int[] positions) {
        this.tileWidth = tileWidth;
        this.tileHeight = tileHeight;
        this.tileSize =
                Math.max(positions.length, Arrays.stream(positions).max().orElse(-1) + 1);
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
        return tabulate(tileWidth, tileHeight, position, tileWidth * tileHeight);
    }

    /**
     * Describes a layout that no small tile does, such as one that mixes banks by row and column. It is a single tile as large as
     * the picture, of at most 2<sup>24</sup> elements, and costs some 12 bytes for each.
     *
     * @param address gives for an x and y how many elements lie before that one, below 2<sup>24</sup>; it is called only now. It may leave gaps, which are no part of the picture
     */
    public static Tiling ofAddresses(int width, int height, IntBinaryOperator address) {
        Limits.check("tile width", width, 1, Limits.TILE_POSITIONS);
        Limits.check("tile height", height, 1, Limits.TILE_POSITIONS / width);
        return tabulate(width, height, address, Limits.TILE_POSITIONS);
    }

    private static Tiling tabulate(int width, int height, IntBinaryOperator position, int limit) {
        int[] positions = new int[width * height];
        for (int at = 0; at < positions.length; at++) {
            positions[at] =
                    Limits.check("a position in the tile", position.applyAsInt(at % width, at / width), 0, limit - 1);
        }
        Tiling made = new Tiling(width, height, positions);
        synchronized (IN_USE) {
            Tiling earlier = IN_USE.computeIfAbsent(made, WeakReference::new).get();
            return earlier == null ? made : earlier;
        }
    }

    /** Returns a tile's width in elements; 0 for {@link #MORTON}, whose one tile is the whole level. */
    public int tileWidth() {
        return tileWidth;
    }

    /** Returns a tile's height in elements; 0 for {@link #MORTON}. */
    public int tileHeight() {
        return tileHeight;
    }

    /** Returns the distance in elements from one tile to the next, which takes in any gaps; 0 for {@link #MORTON}. */
    public int tileSize() {
        return tileSize;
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
                        && hash == that.hash
                        && tileWidth == that.tileWidth
                        && Arrays.equals(positions, that.positions));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return equals(LINEAR)
                ? "rows"
                : equals(MORTON) ? "Morton order" : "%dx%d tiles".formatted(tileWidth, tileHeight);
    }
}
