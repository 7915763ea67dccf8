package dev.drawbridge.format;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * A {@link Surface}, or one level of a {@link Texture}, as rows of tiles. Sides and sizes of tiles are counted in elements. A row
 * takes up whole bytes, and whole units of its swap.
 */
public record LevelRows(
        int tileWidth,
        int tileHeight,
        int tileSize,
        int count,
        long rowBytes,
        int elementBits,
        boolean morton,
        ByteSwap swap) {

    public static LevelRows of(Texture texture, int level) {
        return of(
                texture.tiling(),
                texture.swap(),
                (int) parts(texture.dataWidth(level), Encodings.elementWidth(texture)),
                (int) parts(texture.dataHeight(level), Encodings.elementHeight(texture)),
                Encodings.elementBits(texture));
    }

    public static LevelRows of(Surface surface) {
        return of(
                surface.tiling(),
                surface.swap(),
                surface.width(),
                surface.height(),
                surface.format().texelBytes() * Byte.SIZE);
    }

    private static LevelRows of(Tiling tiling, ByteSwap swap, int width, int height, int elementBits) {
        boolean morton = tiling.equals(Tiling.MORTON);
        int tileWidth = morton ? HashCommon.nextPowerOfTwo(width) : tiling.tileWidth();
        int tileHeight = morton ? HashCommon.nextPowerOfTwo(height) : tiling.tileHeight();
        int tileSize = morton ? tileWidth * tileHeight : tiling.tileSize();
        long rowBytes = Swaps.roundUp(parts(parts(width, tileWidth) * tileSize * elementBits, Byte.SIZE), swap);
        return new LevelRows(
                tileWidth, tileHeight, tileSize, (int) parts(height, tileHeight), rowBytes, elementBits, morton, swap);
    }

    /** Returns where in its row the tile of an element starts; in Morton order, the element itself. */
    public long startInRow(int x, int y) {
        return Swaps.roundDown(firstElement(x, y) * elementBits / Byte.SIZE, swap);
    }

    public long endInRow(int x, int y) {
        return Swaps.roundUp(parts((firstElement(x, y) + (morton ? 1 : tileSize)) * elementBits, Byte.SIZE), swap);
    }

    /** Returns how many elements of its row lie before one, in the tiling that the rows were made from. */
    public long place(Tiling tiling, int x, int y) {
        return firstElement(x, y) + (morton ? 0 : tiling.position(x % tileWidth, y % tileHeight));
    }

    private long firstElement(int x, int y) {
        if (!morton) {
            return (long) (x / tileWidth) * tileSize;
        }
        int side = Math.min(tileWidth, tileHeight);
        long position = (long) ((x | y) / side) * side * side;
        for (int bit = 1; bit < side; bit *= 2) {
            position += ((x & bit) + 2L * (y & bit)) * bit;
        }
        return position;
    }

    private static long parts(long whole, int partSize) {
        return (whole + partSize - 1) / partSize;
    }
}
