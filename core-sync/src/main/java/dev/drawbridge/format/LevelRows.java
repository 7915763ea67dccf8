package dev.drawbridge.format;

import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import it.unimi.dsi.fastutil.HashCommon;

/** One level of a {@link Texture} as rows of tiles, whose sides are counted in elements. A row takes up whole bytes. */
public record LevelRows(int tileWidth, int tileHeight, int count, long rowBytes) {
    public static LevelRows of(Texture texture, int level) {
        int width = Encodings.elements(texture, texture.width(level));
        int height = Encodings.elements(texture, texture.height(level));
        boolean morton = texture.tiling().equals(Tiling.MORTON);
        int tileWidth =
                morton ? HashCommon.nextPowerOfTwo(width) : texture.tiling().tileWidth();
        int tileHeight =
                morton ? HashCommon.nextPowerOfTwo(height) : texture.tiling().tileHeight();
        long rowBits = parts(width, tileWidth) * tileWidth * tileHeight * Encodings.elementBits(texture);
        return new LevelRows(tileWidth, tileHeight, (int) parts(height, tileHeight), parts(rowBits, Byte.SIZE));
    }

    private static long parts(long whole, int partSize) {
        return (whole + partSize - 1) / partSize;
    }
}
