// Moves a rectangle between its packed runs and its packed rows, or between their samples and fine rows. See Arranger.java.

// For each run, by rising address: its offset in the surface, and among the packed runs.
readonly DB_STORAGE(1) Runs { uvec2 runs[]; };
readonly DB_STORAGE(2) Source { uint source[]; };
readonly DB_STORAGE(3) Samples { uint samples[]; };
DB_STORAGE(4) Result { uint result[]; };

DB_PUSH_CONSTANTS Job {
    uvec2 tile;
    uint tileSize;
    uint morton;
    uvec2 origin;
    uvec2 size;
    uint pitch;
    uint swap;
    uint texelBytes;
    uint runCount;
    uint kind;
    uint items;
    uint scale;
    uint unused;
};

// In the order of Arranger.Job.
const uint TO_ROWS = 0, TO_RUNS = 1, TO_FINE_ROWS = 2, TO_SAMPLES = 3;
const uint HAS_SAMPLES = 1u << 31;

uint lastRun = 0;

// Finds a byte of a texel of the rectangle among the packed runs.
uint amongRuns(uvec2 texel, uint inTexel, uint flipped) {
    uvec2 xy = origin + texel;
    uint offset = xy.y / tile.y * pitch + ((dbPlaceInRow(xy, tile, tileSize, morton != 0) * texelBytes + inTexel) ^ flipped);
    if (offset < runs[lastRun].x || (lastRun + 1 < runCount && offset >= runs[lastRun + 1].x)) {
        lastRun = 0;
        for (uint high = runCount; high - lastRun > 1;) {
            uint middle = (lastRun + high) / 2;
            if (runs[middle].x <= offset) {
                lastRun = middle;
            } else {
                high = middle;
            }
        }
    }
    return runs[lastRun].y + offset - runs[lastRun].x;
}

uvec2 texelOf(uint inRows, uint width) { return uvec2(inRows / texelBytes % width, inRows / texelBytes / width); }
uint sourceByte(uint at) { return source[at / 4] >> (at % 4 * 8) & 0xFF; }
uint sampleWords() { return (scale * scale + 3) / 4; }

uint swapped(uint bytes, uint mask) {
    bytes = (mask & 1) != 0 ? (bytes & 0x00FF00FFu) << 8 | bytes >> 8 & 0x00FF00FFu : bytes;
    return (mask & 2) != 0 ? bytes << 16 | bytes >> 16 : bytes;
}

// A part is a texel, or a word of it.
void movePart(uint part) {
    uint partBytes = min(texelBytes, 4);
    uint bits = ~0u >> (32 - 8 * partBytes);
    uint inRows = part * partBytes;
    uint inRuns = amongRuns(texelOf(inRows, size.x), inRows % texelBytes, swap & ~(partBytes - 1));
    uint from = kind == TO_ROWS ? inRuns : inRows;
    uint to = kind == TO_ROWS ? inRows : inRuns;
    uint value = swapped(source[from / 4] >> (from % 4 * 8) & bits, swap & (partBytes - 1));
    if (partBytes == 4) {
        result[to / 4] = value;
    } else {
        // The word's other parts are other invocations'.
        atomicAnd(result[to / 4], ~(bits << (to % 4 * 8)));
        atomicOr(result[to / 4], value << (to % 4 * 8));
    }
}

// The last word may reach beyond the last texel.
void makeFineWord(uint word) {
    uint bytes = 0;
    for (uint at = word * 4; at < word * 4 + 4; at++) {
        uvec2 host = min(texelOf(at, size.x * scale), size * scale - 1);
        uint found = amongRuns(host / scale, at % texelBytes, swap);
        uint which = host.y % scale * scale + host.x % scale;
        uint value = found < HAS_SAMPLES ? sourceByte(found) : samples[(found - HAS_SAMPLES) * sampleWords() + which / 4] >> (which % 4 * 8) & 0xFF;
        bytes |= value << (at % 4 * 8);
    }
    result[word] = bytes;
}

// Makes four samples of one guest byte. Padding repeats the last.
void makeSampleWord(uint item) {
    uint inRows = item / sampleWords();
    uvec2 texel = texelOf(inRows, size.x);
    uint bytes = 0;
    for (uint i = 0; i < 4; i++) {
        uint which = min(item % sampleWords() * 4 + i, scale * scale - 1);
        uvec2 host = texel * scale + uvec2(which % scale, which / scale);
        bytes |= sourceByte((host.y * size.x * scale + host.x) * texelBytes + inRows % texelBytes) << (8 * i);
    }
    result[amongRuns(texel, inRows % texelBytes, swap) * sampleWords() + item % sampleWords()] = bytes;
}

void main() {
    for (uint item = gl_GlobalInvocationID.x; item < items; item += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        if (kind == TO_FINE_ROWS) {
            makeFineWord(item);
        } else if (kind == TO_SAMPLES) {
            makeSampleWord(item);
        } else {
            movePart(item);
        }
    }
}
