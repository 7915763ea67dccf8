// Finds an element in rows of tiles. See LevelRows.java.

readonly DB_STORAGE(0) dbPositionsBlock { uint dbPositions[]; };

// Moves each of 16 bits to twice its place.
uint dbSpread(uint bits) {
    bits = (bits | bits << 8) & 0x00FF00FFu;
    bits = (bits | bits << 4) & 0x0F0F0F0Fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

// How many elements of its row of tiles lie before this one.
uint dbPlaceInRow(uvec2 element, uvec2 tile, uint tileSize, bool morton) {
    if (morton) {
        uint side = min(tile.x, tile.y);
        return dbSpread(element.x % side) | dbSpread(element.y % side) << 1 | (element.x | element.y) / side * side * side;
    }
    return element.x / tile.x * tileSize + dbPositions[element.y % tile.y * tile.x + element.x % tile.x];
}
