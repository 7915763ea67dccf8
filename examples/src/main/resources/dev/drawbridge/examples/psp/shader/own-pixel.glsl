// Stores a pixel exactly as the GE does, from blending on, by reading what the target holds.

#if PACKED_TARGET
DB_COLOR(0, uvec4, result);

ivec4 readTarget() { return unpackColor(int(dbOwnPixel(result).r), RGBA4444); }

void writeTarget(ivec4 rgba) {
    ivec4 nibbles = rgba >> 4 << ivec4(0, 4, 8, 12);
    result = uvec4(nibbles.r | nibbles.g | nibbles.b | nibbles.a, 0, 0, 0);
}
#else
DB_COLOR(0, vec4, result);

ivec4 readTarget() { return widened(dbOwnPixel(result)); }
void writeTarget(ivec4 rgba) { result = truncated(rgba); }
#endif

ivec3 blend(ivec4 source, ivec4 target) {
    ivec3 s = product(source.rgb, factor(SOURCE_FACTOR, target.rgb, source.a, target.a, SOURCE_CONSTANT));
    ivec3 t = product(target.rgb, factor(TARGET_FACTOR, source.rgb, source.a, target.a, TARGET_CONSTANT));
    switch (BLEND_EQUATION) {
        case ADD: return s + t;
        case SUBTRACT: return s - t;
        case REVERSE_SUBTRACT: return t - s;
        case MINIMUM: return min(source.rgb, target.rgb);
        case MAXIMUM: return max(source.rgb, target.rgb);
        default: return abs(source.rgb - target.rgb);
    }
}

// The function's code is its truth table.
ivec3 logic(ivec3 s, ivec3 t) {
    ivec4 rows = -(ivec4(LOGIC_FUNCTION) >> ivec4(0, 1, 2, 3) & 1);
    return (s & t & rows.x | s & ~t & rows.y | ~s & t & rows.z | ~s & ~t & rows.w) & 0xFF;
}

ivec4 keptBits() {
    ivec4 kept = ivec4(KEPT_COLOR_BITS, KEPT_STENCIL_BITS);
    return CLEAR_MODE ? kept | ivec4(ivec3(CLEARS_COLOR ? 0 : 0xFF), CLEARS_STENCIL ? 0 : 0xFF) : kept;
}

void store(ivec4 source) {
    ivec4 target = readTarget();
    ivec3 rgb = clamp((isOn(BLENDING) ? blend(source, target) : source.rgb) + dither(), 0, 255);
    ivec4 next = ivec4(isOn(LOGIC_OP) ? logic(rgb, target.rgb) : rgb, CLEAR_MODE ? source.a : target.a);
    writeTarget(next & ~keptBits() | target & keptBits());
}
