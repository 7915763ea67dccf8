<<<<<<< Updated upstream
// The library lacks DXT blocks that round as the GE's do, so a texel here is a block, and a layer is a level.

DB_TEXTURE(0, usampler2DArray, blocks);

const int DXT1 = 8, DXT3 = 9;

// The ends are widened by a shift alone.
ivec4 dxtColor(int codes, int ends, int place) {
    ivec2 end = ivec2(ends, ends >> 16) & 0xFFFF;
    ivec3 first = ivec3(end.x >> 8, end.x >> 3, end.x << 3) & ivec3(0xF8, 0xFC, 0xF8);
    ivec3 second = ivec3(end.y >> 8, end.y >> 3, end.y << 3) & ivec3(0xF8, 0xFC, 0xF8);
    int code = bits(codes, 2 * place, 2);
=======
// Decodes the GE's DXT blocks: four bytes of colour codes, the two colours, then alpha. DXT is 1, 3 or 5.

int number(int offset, int bytes) {
    uint value = 0u;
    for (int i = 0; i < bytes; i++) {
        value |= dbByte(offset + i) << 8 * i;
    }
    return int(value);
}

// The GE widens a colour by a shift alone.
ivec3 widened(int color) { return ivec3(color >> 8, color >> 3, color << 3) & ivec3(0xF8, 0xFC, 0xF8); }

ivec4 dxtColor(int place) {
    ivec2 end = ivec2(number(4, 2), number(6, 2));
    ivec3 first = widened(end.x), second = widened(end.y);
    int code = number(0, 4) >> 2 * place & 3;
>>>>>>> Stashed changes
    if (code < 2) {
        return ivec4(code == 0 ? first : second, 255);
    }
    if (end.x > end.y) {
        return ivec4((first + second + (code == 2 ? first : second)) / 3, 255);
    }
    return code == 2 ? ivec4((first + second) / 2, 255) : ivec4(0);
}

<<<<<<< Updated upstream
// Takes 48 bits of codes, then the two ends.
int dxt5Alpha(ivec2 words, int place) {
    int code = place < 8 ? bits(words.x, 3 * place, 3) : bits(bits(words.x, 24, 8) | words.y << 8, 3 * place - 24, 3);
    ivec2 end = bytesOf(words.y).zw;
=======
int dxt3Alpha(int place) { return (number(8 + place / 2, 1) >> 4 * (place & 1) & 15) << 4; }

// There are 48 bits of codes, then the two ends.
int dxt5Alpha(int place) {
    int code = number(8 + place / 8 * 3, 3) >> 3 * (place & 7) & 7;
    ivec2 end = ivec2(number(14, 1), number(15, 1));
>>>>>>> Stashed changes
    int steps = end.x > end.y ? 7 : 5;
    if (code < 2) {
        return end[code];
    }
<<<<<<< Updated upstream
    return code > steps + 1 || code == 6 && steps == 5 ? (code & 1) * 255 : (end.x * (steps + 1 - code) + end.y * (code - 1)) / steps;
}

ivec4 texelAt(int level, ivec2 xy) {
    ivec2 last = min(ivec2(levelSize(level)), 512) - 1;
    xy = mix(xy & last, clamp(xy, ivec2(0), last), bvec2(CLAMPS_U, CLAMPS_V));
    ivec2 inLayer = (xy >> 2) * textureSize(blocks, 0).xy / ((last >> 2) + 1);
    ivec4 block = ivec4(texelFetch(blocks, ivec3(inLayer, level), 0));
    int place = (xy.y & 3) * 4 + (xy.x & 3);
    ivec4 texel = dxtColor(block.x, block.y, place);
    if (TEXTURE_FORMAT != DXT1) {
        texel.a = TEXTURE_FORMAT == DXT3 ? bits(block[2 + (place >> 3)], 4 * (place & 7), 4) << 4 : dxt5Alpha(block.zw, place);
    }
    return texel;
}

vec4 sampleLevel(vec2 at, int level, bool isLinear) {
    vec2 texels = snap(clamp(at * levelSize(level), -1e6, 1e6), isLinear);
    vec4 sum = vec4(0);
    for (int tap = 0; tap < (isLinear ? 4 : 1); tap++) {
        ivec2 side = ivec2(tap & 1, tap >> 1);
        vec2 weight = mix(1.0 - fract(texels), fract(texels), bvec2(side));
        sum += weight.x * weight.y * vec4(texelAt(level, ivec2(floor(texels)) + side));
    }
    return sum;
=======
    return code > steps ? (code & 1) * 255 : (end.x * (steps + 1 - code) + end.y * (code - 1)) / steps;
}

vec4 decode(ivec2 texel) {
    int place = texel.y * 4 + texel.x;
    ivec4 color = dxtColor(place);
    return vec4(color.rgb, DXT == 1 ? color.a : DXT == 3 ? dxt3Alpha(place) : dxt5Alpha(place)) / 255.0;
>>>>>>> Stashed changes
}
