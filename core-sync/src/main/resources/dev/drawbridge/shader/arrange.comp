// Moves a rectangle between its packed runs and its packed rows. Each invocation takes one part: a texel, or a word of it.

// For each run, by rising address: its offset in the surface, and among the packed runs.
readonly DB_STORAGE(1) Runs { uvec2 runs[]; };
readonly DB_STORAGE(2) Source { uint source[]; };
DB_STORAGE(3) Result { uint result[]; };

DB_PUSH_CONSTANTS Job {
    uvec2 tile;
    uint tileSize;
    uint morton;
    uvec2 origin;
    uint width;
    uint parts;
    uint pitch;
    uint swap;
    uint texelBytes;
    uint runCount;
    uint toRows;
    uint unused;
};

uint amongRuns(uint offset) {
    uint low = 0;
    for (uint high = runCount; high - low > 1;) {
        uint middle = (low + high) / 2;
        if (runs[middle].x <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return runs[low].y + offset - runs[low].x;
}

uint swapped(uint bytes, uint mask) {
    bytes = (mask & 1) != 0 ? (bytes & 0x00FF00FFu) << 8 | bytes >> 8 & 0x00FF00FFu : bytes;
    return (mask & 2) != 0 ? bytes << 16 | bytes >> 16 : bytes;
}

void main() {
    uint partBytes = min(texelBytes, 4);
    uint bits = ~0u >> (32 - 8 * partBytes);
    for (uint part = gl_GlobalInvocationID.x; part < parts; part += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        uint inRows = part * partBytes;
        uint texel = inRows / texelBytes;
        uvec2 xy = origin + uvec2(texel % width, texel / width);
        uint inRow = dbPlaceInRow(xy, tile, tileSize, morton != 0) * texelBytes + inRows % texelBytes;
        uint inRuns = amongRuns(xy.y / tile.y * pitch + (inRow ^ (swap & ~(partBytes - 1))));
        uint from = toRows != 0 ? inRuns : inRows;
        uint to = toRows != 0 ? inRows : inRuns;
        uint value = swapped(source[from / 4] >> (from % 4 * 8) & bits, swap & (partBytes - 1));
        if (partBytes == 4) {
            result[to / 4] = value;
        } else {
            // The word's other parts are other invocations'.
            atomicAnd(result[to / 4], ~(bits << (to % 4 * 8)));
            atomicOr(result[to / 4], value << (to % 4 * 8));
        }
    }
}
