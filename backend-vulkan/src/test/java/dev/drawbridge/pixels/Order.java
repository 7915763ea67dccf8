package dev.drawbridge.pixels;

import dev.drawbridge.Tiling;

/** A {@link Tiling}, with the places that its documentation gives to elements. */
enum Order {
    LINEAR(1, 1),
    TILES(8, 4),
    /** Three by five, with columns from the right: sides that divide nothing, and an odd number of 4-bit indices. */
    ODD_TILES(3, 5),
    MORTON(0, 0);

    private final int tileWidth;
    private final int tileHeight;

    Order(int tileWidth, int tileHeight) {
        this.tileWidth = tileWidth;
        this.tileHeight = tileHeight;
    }

    Tiling tiling() {
        return switch (this) {
            case LINEAR -> Tiling.LINEAR;
            case TILES -> Tiling.of(tileWidth, tileHeight);
            case ODD_TILES -> Tiling.of(tileWidth, tileHeight, this::inTile);
            case MORTON -> Tiling.MORTON;
        };
    }

    /** A row is a row of tiles; in Morton order, the whole level. */
    int elementsInARow(int width, int height) {
        return this == MORTON
                ? roundedUp(width) * roundedUp(height)
                : (width + tileWidth - 1) / tileWidth * tileWidth * tileHeight;
    }

    int row(int y) {
        return this == MORTON ? 0 : y / tileHeight;
    }

    int placeInRow(int x, int y, int width, int height) {
        if (this != MORTON) {
            return x / tileWidth * tileWidth * tileHeight + inTile(x % tileWidth, y % tileHeight);
        }
        int place = 0;
        int next = 0;
        for (int bit = 0; bit < 16; bit++) {
            if (1 << bit < width) {
                place |= (x >> bit & 1) << next++;
            }
            if (1 << bit < height) {
                place |= (y >> bit & 1) << next++;
            }
        }
        return place;
    }

    private int inTile(int x, int y) {
        return this == ODD_TILES ? (tileWidth - 1 - x) * tileHeight + y : y * tileWidth + x;
    }

    private static int roundedUp(int side) {
        return Integer.highestOneBit(2 * side - 1);
    }
}
