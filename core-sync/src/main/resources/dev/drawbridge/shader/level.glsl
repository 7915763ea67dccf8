// Turns a rectangle of one level of a guest texture into packed rows of the device's texels or blocks, a word for each invocation.
// What follows it defines dbPart. Its names are all reserved ones, since that may be the caller's GLSL.

readonly DB_STORAGE(1) dbLevelBlock { uint dbLevel[]; };
DB_STORAGE(3) dbResultBlock { uint dbResult[]; };

// Places and sizes are in units of the result: texels, or blocks that stay blocks.
DB_PUSH_CONSTANTS dbJobBlock {
    uint encoding;      // PLAIN for blocks that stay blocks
    uint words;         // of the result
    uvec2 size;         // of the rectangle
    uvec2 origin;
    uvec2 imageSize;    // of the level in the image
    uvec2 levelSize;    // as the guest describes it
    uvec2 dataSize;
    uvec2 tile;         // in elements
    uvec2 byteOrder;    // four bits for each byte of an element, to flip in its position
    uint unitBytes;
    uint elementBits;
    uint pitch;
    uint levelStart;    // where the level's first byte would lie in its buffer, modulo 2^32
    uint morton;
    uint channelOrder;
    uint indexShift;
    uint indexMask;
    uint firstEntry;
    uint paletteStart;  // the offset in the palette of its buffer's first byte
    uint swap;
    uint paletteSwap;
    uvec2 block;        // in texels
    uint tileSize;
    uint unused;
} dbJob;

// Where an element's row starts in the buffer, and how many elements of the row lie before it.
struct dbElement { uint row; uint place; };

dbElement dbElementAt(uvec2 xy) {
    return dbElement(dbJob.levelStart + xy.y / dbJob.tile.y * dbJob.pitch, dbPlaceInRow(xy, dbJob.tile, dbJob.tileSize, dbJob.morton != 0));
}

// Returns up to four bytes of an element, in their usual order.
uint dbElementBytes(dbElement element, uint first, uint count) {
    uint start = dbJob.elementBits < 8 ? element.place / 2 : element.place * (dbJob.elementBits / 8);
    uint bytes = 0;
    for (uint i = 0; i < count; i++) {
        uint usual = first + i;
        uint inElement = usual ^ (usual < 8 ? dbJob.byteOrder.x : dbJob.byteOrder.y) >> (usual % 8 * 4) & 0xF;
        uint at = element.row + ((start + inElement) ^ dbJob.swap);
        bytes |= (dbLevel[at / 4] >> (at % 4 * 8) & 0xFF) << (8 * i);
    }
    return bytes;
}

// Returns some bytes of a unit of the result, which lie in one word of it.
uint dbPart(uvec2 xy, uint first, uint count);

// The last word may reach beyond the last unit.
uint dbResultPart(uint at, uint count) {
    uint unit = at / dbJob.unitBytes;
    uvec2 xy = dbJob.origin + uvec2(unit % dbJob.size.x, min(unit / dbJob.size.x, dbJob.size.y - 1));
    if (dbJob.levelSize != dbJob.imageSize) {
        xy = (2 * xy + 1) * dbJob.levelSize / (2 * dbJob.imageSize);
    }
    return any(greaterThanEqual(xy, dbJob.dataSize)) ? 0 : dbPart(xy, at % dbJob.unitBytes, count);
}

void main() {
    uint count = min(dbJob.unitBytes, 4);
    for (uint word = gl_GlobalInvocationID.x; word < dbJob.words; word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        uint bytes = 0;
        for (uint at = 0; at < 4; at += count) {
            bytes |= dbResultPart(word * 4 + at, count) << (8 * at);
        }
        dbResult[word] = bytes;
    }
}
