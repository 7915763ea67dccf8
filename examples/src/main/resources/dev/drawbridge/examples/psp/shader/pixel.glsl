// The rules for tests, blending and dither that both ways of storing a pixel use.

#define TARGET_BITS channelBits(TARGET_FORMAT)

int depth() { return int(clamp(gl_FragCoord.z, 0.0, 1.0) * 65535.0 + 0.5); }

// Never, always, =, !=, <, <=, > and >=, as the set of comparisons that each outcome satisfies.
bool passes(int comparison, int left, int right) {
    const int IF_LESS = 0x3A, IF_EQUAL = 0xA6, IF_GREATER = 0xCA;
    return bits(left < right ? IF_LESS : left == right ? IF_EQUAL : IF_GREATER, comparison, 1) != 0;
}

const int ADD = 0, SUBTRACT = 1, REVERSE_SUBTRACT = 2, MINIMUM = 3, MAXIMUM = 4;
const int OTHER_COLOR = 0, SOURCE_ALPHA = 2, TARGET_ALPHA = 4, DOUBLE_SOURCE_ALPHA = 6, DOUBLE_TARGET_ALPHA = 8, CONSTANT = 10;

// An odd code is the inverse of the one before.
ivec3 factor(int code, ivec3 other, int sourceAlpha, int targetAlpha, ivec3 constant) {
    if (code >= CONSTANT) {
        return constant;
    }
    int kind = code & ~1;
    int alpha = kind == SOURCE_ALPHA || kind == DOUBLE_SOURCE_ALPHA ? sourceAlpha : targetAlpha;
    ivec3 value = kind == OTHER_COLOR ? other : ivec3(kind >= DOUBLE_SOURCE_ALPHA ? 2 * alpha : alpha);
    return code == kind ? value : max(255 - value, 0);
}

ivec3 product(ivec3 rgb, ivec3 weight) { return (2 * rgb + 1) * (2 * weight + 1) >> 10; }

int dither() {
    ivec2 cell = dbPixel() & 3;
    return isOn(DITHER) ? bitfieldExtract(DITHER_ROW(cell.y), 4 * cell.x, 4) : 0;
}

// The GE drops the bits that its target has no room for.
vec4 truncated(ivec4 rgba) {
    return vec4(clamp(rgba, 0, 255) >> 8 - TARGET_BITS) / vec4(max((ivec4(1) << TARGET_BITS) - 1, 1));
}

ivec4 widened(vec4 stored) { return widen(ivec4(stored * vec4((ivec4(1) << TARGET_BITS) - 1) + 0.5), TARGET_BITS); }
