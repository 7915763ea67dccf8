package dev.drawbridge.format;

import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import it.unimi.dsi.fastutil.HashCommon;

/** One level of a {@link Texture} as rows of tiles, whose sides are counted in elements. A row takes up whole bytes. */
public record LevelRows(int tileWidth, int tileHeight, int count, long rowBytes, int elementBits, boolean morton) {
    public static LevelRows of(Texture texture, int level) {
        int width = Encodings.elements(texture, texture.dataWidth(level));
        int height = Encodings.elements(texture, texture.dataHeight(level));
        boolean morton = texture.tiling().equals(Tiling.MORTON);
        int tileWidth =
                morton ? HashCommon.nextPowerOfTwo(width) : texture.tiling().tileWidth();
        int tileHeight =
                morton ? HashCommon.nextPowerOfTwo(height) : texture.tiling().tileHeight();
        long rowBits = parts(width, tileWidth) * tileWidth * tileHeight * Encodings.elementBits(texture);
        return new LevelRows(
                tileWidth,
                tileHeight,
                (int) parts(height, tileHeight),
                parts(rowBits, Byte.SIZE),
                Encodings.elementBits(texture),
                morton);
    }

    /** Returns where in its row the tile of an element starts; in Morton order, the element itself. */
    public long startInRow(int x, int y) {
        return firstElement(x, y) * elementBits / Byte.SIZE;
    }

    public long endInRow(int x, int y) {
        return parts((firstElement(x, y) + (morton ? 1 : (long) tileWidth * tileHeight)) * elementBits, Byte.SIZE);
    }

    private long firstElement(int x, int y) {
        if (!morton) {
            return (long) (x / tileWidth) * tileWidth * tileHeight;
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
