// Decodes and filters a texture from its words; see RawTextures.java.

DB_UNIFORMS(5) Palette { ivec4 palette[64]; };

DB_TEXTURE(8, usampler2D, level0);
#if RAW_LEVELS
DB_TEXTURE(9, usampler2D, level1);
DB_TEXTURE(10, usampler2D, level2);
DB_TEXTURE(11, usampler2D, level3);
DB_TEXTURE(12, usampler2D, level4);
DB_TEXTURE(13, usampler2D, level5);
DB_TEXTURE(14, usampler2D, level6);
DB_TEXTURE(15, usampler2D, level7);
#define OF_LEVEL(level, F) (level < 4 \
    ? level < 2 ? level == 0 ? F(level0) : F(level1) : level == 2 ? F(level2) : F(level3) \
    : level < 6 ? level == 4 ? F(level4) : F(level5) : level == 6 ? F(level6) : F(level7))
#else
#define OF_LEVEL(level, F) F(level0)
#endif

const int INDEX4 = 4, INDEX8 = 5, INDEX32 = 7, DXT1 = 8, DXT3 = 9;

// A row of the image is a band of the level. Where the stride is less than the width, a band runs on into the next.
int wordAt(int level, int band, int word) {
#define WIDTH(image) textureSize(image, 0).x
#define FETCH(image) texelFetch(image, ivec2(word % width, band + word / width), 0).r
    int width = OF_LEVEL(level, WIDTH);
    return int(OF_LEVEL(level, FETCH));
}

// The ends are widened by a shift alone.
ivec4 dxtColor(int codes, int ends, int place) {
    ivec2 end = ivec2(ends, ends >> 16) & 0xFFFF;
    ivec3 first = ivec3(end.x >> 8, end.x >> 3, end.x << 3) & ivec3(0xF8, 0xFC, 0xF8);
    ivec3 second = ivec3(end.y >> 8, end.y >> 3, end.y << 3) & ivec3(0xF8, 0xFC, 0xF8);
    int code = bits(codes, 2 * place, 2);
    if (code < 2) {
        return ivec4(code == 0 ? first : second, 255);
    }
    if (end.x > end.y) {
        return ivec4((first + second + (code == 2 ? first : second)) / 3, 255);
    }
    return code == 2 ? ivec4((first + second) / 2, 255) : ivec4(0);
}

// Takes 48 bits of codes, then the two ends.
int dxt5Alpha(ivec2 words, int place) {
    int code = place < 8 ? bits(words.x, 3 * place, 3) : bits(bits(words.x, 24, 8) | words.y << 8, 3 * place - 24, 3);
    ivec2 end = bytesOf(words.y).zw;
    int steps = end.x > end.y ? 7 : 5;
    if (code < 2) {
        return end[code];
    }
    return code > steps + 1 || code == 6 && steps == 5 ? (code & 1) * 255 : (end.x * (steps + 1 - code) + end.y * (code - 1)) / steps;
}

ivec4 dxtTexel(int level, ivec2 xy) {
    int band = xy.y >> 2, block = (xy.x >> 2) * (TEXTURE_FORMAT == DXT1 ? 2 : 4), place = (xy.y & 3) * 4 + (xy.x & 3);
    ivec4 texel = dxtColor(wordAt(level, band, block), wordAt(level, band, block + 1), place);
    if (TEXTURE_FORMAT != DXT1) {
        ivec2 words = ivec2(wordAt(level, band, block + 2), wordAt(level, band, block + 3));
        texel.a = TEXTURE_FORMAT == DXT3 ? bits(words[place >> 3], 4 * (place & 7), 4) << 4 : dxt5Alpha(words, place);
    }
    return texel;
}

ivec4 paletteEntry(int level, int index) {
    int entry = int(uint(index) >> INDEX_SHIFT) & INDEX_MASK | INDEX_START << 4;
    entry += TEXTURE_FORMAT == INDEX4 && PALETTE_FOR_EACH_LEVEL ? 16 * level : 0;
    int word = (PALETTE_FORMAT == RGBA8888 ? entry : entry >> 1) & 0xFF;
    return unpackColor(WORD(palette, word) >> (PALETTE_FORMAT == RGBA8888 ? 0 : 16 * (entry & 1)), PALETTE_FORMAT);
}

ivec4 texelAt(int level, ivec2 xy) {
    ivec2 last = min(ivec2(levelSize(level)), 512) - 1;
    xy = mix(xy & last, clamp(xy, ivec2(0), last), bvec2(CLAMPS_U, CLAMPS_V));
    int format = TEXTURE_FORMAT;
    if (format >= DXT1) {
        return dxtTexel(level, xy);
    }
    int size = format == INDEX4 ? 4 : format == INDEX8 ? 8 : format == RGBA8888 || format == INDEX32 ? 32 : 16;
    int word = xy.x * size >> 5;
    // A swizzled block is 4 words wide and 8 rows high.
    ivec2 at = SWIZZLED ? ivec2(xy.y >> 3, (word >> 2) * 32 + (xy.y & 7) * 4 + (word & 3)) : ivec2(xy.y, word);
    int stored = int(bitfieldExtract(uint(wordAt(level, at.x, at.y)), xy.x * size & 31, size));
    return format < INDEX4 ? unpackColor(stored, format) : paletteEntry(level, stored);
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
}
