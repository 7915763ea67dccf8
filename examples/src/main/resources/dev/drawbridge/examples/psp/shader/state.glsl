// The GE's state, for both stages. Glsl.java has defined each Field as one of these macros, applied to its place.

// The zero hides from the driver where a word lies. Lavapipe of Mesa 22 looks for uniforms that a shader branches on,
// and crashes if it finds one at a known place in a stage's fourth block or later. So the matrices' blocks come first.
#define WORD(block, at) block[zero + ((at) >> 2)][(at) & 3]
#define PUSHED(at) pushed[zero + at]

#define AS_NUMBER(block, at, shift, size) bits(WORD(block, at), shift, size)
#define AS_FLAG(block, at, shift, size) (bits(WORD(block, at), shift, 1) != 0)
#define AS_COLOR(block, at, shift, size) bytesOf(WORD(block, at)).rgb
#define AS_FLOAT(block, at, shift, size) floatOf(WORD(block, at))
#define AS_VEC2(block, at, shift, size) vec2(floatOf(WORD(block, at)), floatOf(WORD(block, at + 1)))
#define AS_VEC3(block, at, shift, size) vec3(AS_VEC2(block, at, shift, size), floatOf(WORD(block, at + 2)))

DB_UNIFORMS(2) Geometry { ivec4 geometry[12]; };
DB_UNIFORMS(4) Pixels { ivec4 pixels[13]; };

DB_PUSH_CONSTANTS Pushed {
    vec4 world[3];
    int zero;
    int pushed[9];
};

int bits(int word, int shift, int size) { return word >> shift & (1 << size) - 1; }
ivec4 bytesOf(int word) { return ivec4(word) >> ivec4(0, 8, 16, 24) & 0xFF; }
bool isOn(int stage) { return (SWITCHES & stage) != 0; }

// The GE has no infinity and no NaN, only large numbers, and games count on 0 times those being 0.
float finite(int floatBits) {
    const int SIGN = 1 << 31, LARGE = 0x5F000000;
    return intBitsToFloat(floatBits & SIGN | min(floatBits & ~SIGN, LARGE));
}

float floatOf(int value) { return finite(value << 8); }

vec2 levelSize(int level) { return vec2(1 << LEVEL_WIDTH_LOG2(level), 1 << LEVEL_HEIGHT_LOG2(level)); }

// Colours are whole numbers from 0 to 255 throughout.

const int RGB565 = 0, RGBA5551 = 1, RGBA4444 = 2, RGBA8888 = 3;

ivec4 channelBits(int format) {
    return format == RGB565 ? ivec4(5, 6, 5, 0) : format == RGBA5551 ? ivec4(5, 5, 5, 1) : ivec4(format == RGBA4444 ? 4 : 8);
}

ivec4 channelShifts(ivec4 size) { return ivec4(0, size.r, size.r + size.g, size.r + size.g + size.b); }

// Repeats each channel's bits to fill 8. A channel with none is 0.
ivec4 widen(ivec4 stored, ivec4 size) {
    ivec4 top = stored << 8 - size;
    return mix(top | top >> size, stored * 255, equal(size, ivec4(1)));
}

// A texel, palette entry or vertex colour. With no alpha it is opaque.
ivec4 unpackColor(int word, int format) {
    ivec4 size = channelBits(format);
    ivec4 color = widen(ivec4(word) >> channelShifts(size) & (ivec4(1) << size) - 1, size);
    return ivec4(color.rgb, format == RGB565 ? 255 : color.a);
}

#if FLAT
#define SHADING flat
#else
#define SHADING noperspective
#endif
