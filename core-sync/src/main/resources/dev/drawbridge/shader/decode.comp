// Decodes the library's own encodings.

readonly DB_STORAGE(2) Palette { uint palette[]; };

// In the order of Texture.Encoding.
const uint PLAIN = 0, BC1 = 1, BC2 = 2, BC3 = 3, INDEX4 = 4, BC4 = 9, BC4_SIGNED = 10, BC5_SIGNED = 12;

uint entryBytes(uint entry, uint first, uint count) {
    uint bytes = 0;
    for (uint i = 0; i < count; i++) {
        uint at = ((entry * dbJob.unitBytes + first + i) ^ dbJob.paletteSwap) - dbJob.paletteStart;
        bytes |= (palette[at / 4] >> (at % 4 * 8) & 0xFF) << (8 * i);
    }
    return bytes;
}

uint unitPart(dbElement element, uint first, uint count) {
    if (dbJob.encoding == PLAIN) {
        return dbElementBytes(element, first, count);
    }
    uint index = dbJob.encoding == INDEX4
            ? dbElementBytes(element, 0, 1) >> (element.place % 2 * 4) & 0xF
            : dbElementBytes(element, 0, dbJob.elementBits / 8);
    return entryBytes(dbJob.firstEntry + (index >> dbJob.indexShift & dbJob.indexMask), first, count);
}

vec3 endColor(uint bits) { return vec3(bits >> 11, bits >> 5 & 63, bits & 31) / vec3(31, 63, 31); }

vec4 blockColor(dbElement block, uint texel) {
    uint at = dbJob.encoding == BC1 ? 0 : 8;
    uint first = dbElementBytes(block, at, 2);
    uint second = dbElementBytes(block, at + 2, 2);
    uint code = dbElementBytes(block, at + 4 + texel / 4, 1) >> (texel % 4 * 2) & 3;
    bool thirds = first > second || dbJob.encoding != BC1;
    if (code == 3 && !thirds) {
        return vec4(0);
    }
    float weight = code < 2 ? float(code) : thirds ? float(code - 1) / 3.0 : 0.5;
    return vec4(mix(endColor(first), endColor(second), weight), 1);
}

// One channel in the 8 bytes from an offset on: the alpha of BC3, and each channel of BC4 and BC5.
float blendedChannel(dbElement block, uint at, uint texel, bool isSigned) {
    int bytes = int(dbElementBytes(block, at, 2));
    ivec2 ends = isSigned ? ivec2(bytes << 24, bytes << 16) >> 24 : ivec2(bytes & 0xFF, bytes >> 8);
    uint code = dbElementBytes(block, at + 2 + texel / 8 * 3, 3) >> (texel % 8 * 3) & 7;
    if (ends.x <= ends.y && code >= 6) {
        return code == 7 ? 1.0 : isSigned ? -1.0 : 0.0;
    }
    float weight = code < 2 ? float(code) : float(code - 1) / (ends.x > ends.y ? 7.0 : 5.0);
    vec2 values = vec2(max(ends, -127));
    return mix(values.x, values.y, weight) / (isSigned ? 127.0 : 255.0);
}

uint channelsTexel(uvec2 xy) {
    bool isSigned = dbJob.encoding == BC4_SIGNED || dbJob.encoding == BC5_SIGNED;
    vec4 color = vec4(0);
    for (uint channel = 0; channel < dbJob.unitBytes; channel++) {
        color[channel] = blendedChannel(dbElementAt(xy / 4), 8 * channel, xy.y % 4 * 4 + xy.x % 4, isSigned);
    }
    return isSigned ? packSnorm4x8(color) : packUnorm4x8(color);
}

uint blockTexel(uvec2 xy) {
    uint texel = xy.y % 4 * 4 + xy.x % 4;
    dbElement block = dbElementAt(xy / 4);
    vec4 color = blockColor(block, texel);
    if (dbJob.encoding == BC2) {
        color.a = float(dbElementBytes(block, texel / 2, 1) >> (texel % 2 * 4) & 0xF) / 15.0;
    } else if (dbJob.encoding == BC3) {
        color.a = blendedChannel(block, 0, texel, false);
    }
    return packUnorm4x8(color);
}

uint dbPart(uvec2 xy, uint first, uint count) {
    if (dbJob.encoding >= BC4) {
        return channelsTexel(xy);
    }
    return dbJob.encoding >= BC1 && dbJob.encoding <= BC3
            ? blockTexel(xy)
            : toDeviceOrder(unitPart(dbElementAt(xy), first, count), dbJob.channelOrder);
}
