// Decodes BC6H. The first ten modes have two subsets, and the last four have one.

// In the order of Texture.Encoding.
const uint BC6H_SIGNED = 14;

// The bits of red, green and blue in the later endpoints, then those of the first. Where they differ, the later ones are distances from the first.
const uvec4 WIDTHS[14] = uvec4[](
    uvec4(5, 5, 5, 10), uvec4(6, 6, 6, 7), uvec4(5, 4, 4, 11), uvec4(4, 5, 4, 11), uvec4(4, 4, 5, 11),
    uvec4(5, 5, 5, 9), uvec4(6, 5, 5, 8), uvec4(5, 6, 5, 8), uvec4(5, 5, 6, 8), uvec4(6, 6, 6, 6),
    uvec4(10, 10, 10, 10), uvec4(9, 9, 9, 11), uvec4(8, 8, 8, 12), uvec4(4, 4, 4, 16));

// Where each mode with two subsets keeps the bits that have no fixed place; 0 for one that it lacks. They are bits 4 and 5 of the third
// green, of the fourth green and of the third blue, and bits 0 to 5 of the fourth blue.
const uint STRAYS[120] = uint[](
     2,  0, 40,  0,  3,  0, 50, 60, 70, 76,  4,  0,
    24,  2,  3,  4, 14, 22, 12, 13, 23, 32, 34, 33,
     0,  0,  0,  0,  0,  0, 50, 60, 70, 76,  0,  0,
    75,  0, 40,  0,  0,  0, 69, 60, 70, 76,  0,  0,
     0,  0,  0,  0, 40,  0, 50, 69, 70, 76, 75,  0,
    24,  0, 40,  0, 14,  0, 50, 60, 70, 76, 34,  0,
    24,  0, 13,  0, 14,  0, 50, 60, 23, 33, 34,  0,
    24, 23, 40, 33, 14,  0, 13, 60, 70, 76, 34,  0,
    24,  0, 40,  0, 14, 23, 50, 13, 70, 76, 34, 33,
    24, 21, 11, 31, 14, 22, 12, 13, 23, 32, 34, 33);

uint strays(uint mode, uint first, uint count) {
    uint bits = 0;
    for (uint i = 0; i < count; i++) {
        uint at = STRAYS[12 * mode + first + i];
        bits |= at == 0 ? 0 : bitsAt(at, 1) << i;
    }
    return bits;
}

uint firstEndpoint(uint mode, uint channel) {
    uvec4 widths = WIDTHS[mode];
    uint value = bitsAt(5 + 10 * channel, min(widths.w, 10));
    // The bits above ten follow the second endpoint's, the highest first.
    for (uint bit = 10; bit < widths.w; bit++) {
        value |= bitsAt(35 + 10 * channel + widths[channel] + widths.w - 1 - bit, 1) << bit;
    }
    return value;
}

uint laterEndpoint(uint mode, uint channel, uint number) {
    uint width = WIDTHS[mode][channel];
    if (number == 1) {
        return bitsAt(35 + 10 * channel, width);
    } else if (channel == 0) {
        return bitsAt(number == 2 ? 65 : 71, width);
    } else if (channel == 1) {
        return bitsAt(number == 2 ? 41 : 51, 4) | strays(mode, number == 2 ? 0 : 2, 2) << 4;
    }
    return number == 2 ? bitsAt(61, 4) | strays(mode, 4, 2) << 4 : strays(mode, 6, 6);
}

int withSign(uint value, uint bits) { return int(value << (32 - bits)) >> (32 - bits); }

// Returns it on a scale of 16 bits.
int endpoint(uint mode, uint channel, uint number, bool isSigned) {
    uint bits = WIDTHS[mode].w;
    uint laterBits = WIDTHS[mode][channel];
    uint stored = firstEndpoint(mode, channel);
    if (number != 0) {
        uint later = laterEndpoint(mode, channel, number);
        stored = laterBits == bits ? later : stored + withSign(later, laterBits) & (1u << bits) - 1;
    }
    int value = isSigned ? withSign(stored, bits) : int(stored);
    if (bits == 16) {
        return value;
    }
    int top = isSigned ? 0x7FFF : 0xFFFF;
    return sign(value) * (abs(value) >= top >> (16 - bits) ? top : (2 * abs(value) + 1) << (15 - bits));
}

uint halfAt(uint texel, uint channel) {
    const uint ONE = 0x3C00;
    uint code = block.x & 31;
    uint mode = (code & 2) == 0 ? code & 1 : (code & 1) == 0 ? 2 + code / 4 : 10 + code / 4;
    if (channel == 3 || mode >= 14) {
        return channel == 3 ? ONE : 0;
    }
    bool isSigned = dbJob.encoding == BC6H_SIGNED;
    uint subsets = mode < 10 ? 2 : 1;
    uint shape = bitsAt(77, 5);
    uint subset = subsetOf(texel, subsets, shape);
    int weight = int(weightOf(texel, subsets, shape, subsets == 2 ? 82 : 65, subsets == 2 ? 3 : 4));
    int mixed = (endpoint(mode, channel, 2 * subset, isSigned) * (64 - weight) + endpoint(mode, channel, 2 * subset + 1, isSigned) * weight + 32) >> 6;
    return (mixed < 0 ? 0x8000 : 0) | abs(mixed) * 31 >> (isSigned ? 5 : 6);
}

uint dbPart(uvec2 xy, uint first, uint count) {
    readBlock(xy);
    uint texel = xy.y % 4 * 4 + xy.x % 4;
    uint halves = 0;
    for (uint i = 0; i < count / 2; i++) {
        halves |= halfAt(texel, first / 2 + i) << (16 * i);
    }
    return halves;
}
