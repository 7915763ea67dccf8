// Decodes BC7. A block's fields lie in the order of those of a mode, after the mode's own number in unary.

struct Mode { uint subsets, partitionBits, rotationBits, selectorBits, colorBits, alphaBits, lowBits, indexBits, secondIndexBits; };

// The low bits extend the endpoints: one for each endpoint, or one for each subset.
const Mode MODES[8] = Mode[](
    Mode(3, 4, 0, 0, 4, 0, 6, 3, 0),
    Mode(2, 6, 0, 0, 6, 0, 2, 3, 0),
    Mode(3, 6, 0, 0, 5, 0, 0, 2, 0),
    Mode(2, 6, 0, 0, 7, 0, 4, 2, 0),
    Mode(1, 0, 2, 1, 5, 6, 0, 2, 3),
    Mode(1, 0, 2, 0, 7, 8, 0, 2, 2),
    Mode(1, 0, 0, 0, 7, 7, 2, 4, 0),
    Mode(2, 6, 0, 0, 5, 5, 4, 2, 0));

uint lowBitsStart(Mode mode, uint start) { return start + 2 * mode.subsets * (3 * mode.colorBits + mode.alphaBits); }

uvec4 endpoint(Mode mode, uint start, uint number) {
    uint count = 2 * mode.subsets;
    uvec4 color = uvec4(255);
    for (uint channel = 0; channel < (mode.alphaBits == 0 ? 3 : 4); channel++) {
        uint bits = channel < 3 ? mode.colorBits : mode.alphaBits;
        uint value = bitsAt(start + channel * count * mode.colorBits + number * bits, bits);
        if (mode.lowBits != 0) {
            value = value << 1 | bitsAt(lowBitsStart(mode, start) + number * mode.lowBits / count, 1);
            bits++;
        }
        color[channel] = value << (8 - bits) | value >> (2 * bits - 8);
    }
    return color;
}

uint dbPart(uvec2 xy, uint first, uint count) {
    readBlock(xy);
    if ((block.x & 0xFF) == 0) {
        return 0;
    }
    uint at = findLSB(block.x) + 1;
    Mode mode = MODES[at - 1];
    uint shape = bitsAt(at, mode.partitionBits);
    uint rotation = bitsAt(at + mode.partitionBits, mode.rotationBits);
    bool tradesIndices = bitsAt(at + mode.partitionBits + mode.rotationBits, mode.selectorBits) != 0;
    uint start = at + mode.partitionBits + mode.rotationBits + mode.selectorBits;
    uint indices = lowBitsStart(mode, start) + mode.lowBits;

    uint texel = xy.y % 4 * 4 + xy.x % 4;
    uvec2 weights = uvec2(weightOf(texel, mode.subsets, shape, indices, mode.indexBits));
    if (mode.secondIndexBits != 0) {
        weights.y = weightOf(texel, 1, 0, indices + 16 * mode.indexBits - 1, mode.secondIndexBits);
    }
    uvec4 weight = tradesIndices ? weights.yyyx : weights.xxxy;
    uint subset = subsetOf(texel, mode.subsets, shape);
    uvec4 color = (endpoint(mode, start, 2 * subset) * (64 - weight) + endpoint(mode, start, 2 * subset + 1) * weight + 32) >> 6;
    color = rotation == 0 ? color : rotation == 1 ? color.agbr : rotation == 2 ? color.rabg : color.rgab;
    return color.r | color.g << 8 | color.b << 16 | color.a << 24;
}
