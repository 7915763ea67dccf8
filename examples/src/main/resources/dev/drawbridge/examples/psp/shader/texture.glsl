// Chooses a level, filters it, and combines the texel with the vertex colour.

#if TEXTURED

// A position in texels, less half a texel, in the sixteenths that the GE filters with. Where a coordinate falls on an
// edge exactly, the nudge has every GPU pick the same side.
vec2 snap(vec2 texels, bool isLinear) {
    texels += 1.0 / 512.0;
    return isLinear ? floor(texels * 16.0) / 16.0 - 0.5 : floor(texels);
}

#if LAYERED
DB_TEXTURE(0, sampler2DArray, image);

// A level is stretched over its layer, so two texels are mixed where their copies meet.
vec4 sampleLevel(vec2 at, int level, bool isLinear) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 texels = snap(at * levelSize(level), isLinear);
    vec2 inLayer = (floor(texels) + 1.0) * size / min(levelSize(level), 512.0) - 0.5 + fract(texels);
    return 255.0 * textureLod(image, vec3(inLayer / size, level), 0.0);
}
#else
DB_TEXTURE(0, sampler2D, image);

// The image may be larger by the render scale.
vec4 sampleLevel(vec2 at, int level, bool isLinear) {
    vec2 size = vec2(textureSize(image, level));
    vec2 inImage = at * max(levelSize(0) / 512.0, 1.0) * size;
    return 255.0 * textureLod(image, (snap(inImage, isLinear) + 0.5) / size, float(level));
}
#endif

const int BY_DERIVATIVES = 0, BY_SLOPE = 2;

// In sixteenths, and linear between powers of two.
int roughLog2(float value) { return bits(floatBitsToInt(value), 19, 12) - 127 * 16; }

// In sixteenths of a level.
int levelOfDetail(vec2 slope) {
    vec2 texelsToAPixel = abs(slope) * levelSize(0);
    int detail = LEVEL_MODE == BY_DERIVATIVES ? roughLog2(max(texelsToAPixel.x, texelsToAPixel.y) * 1.001)
        : LEVEL_MODE == BY_SLOPE ? roughLog2(2.0 * LEVEL_SLOPE / gl_FragCoord.w) : 0;
    return detail + bitfieldExtract(LEVEL_BIAS, 0, 8);
}

ivec4 filteredTexel() {
    vec2 at = uv.xy / uv.z;
    vec2 across = dFdx(at), down = dFdy(at), slope = vec2(across.x, down.y);

    // Triangles that make up an upright rectangle are textured as a sprite is, from the middle of each pixel.
    bool isUpright = all(lessThan(abs(vec2(down.x, across.y)), abs(slope) / 1024.0));
    if (SPRITES == 0 && isUpright) {
        at += slope * float(dbRenderScale()) / 16.0;
    }

    int detail = levelOfDetail(slope);
    bool isLinear = detail > 0 ? LINEAR_WHEN_SMALL : LINEAR_WHEN_LARGE;
    detail = clamp(detail, 0, USES_LEVELS ? 16 * LAST_LEVEL : 0);
    detail = LINEAR_BETWEEN_LEVELS ? detail : detail + 8 & ~15;

    vec4 texel = sampleLevel(at, detail >> 4, isLinear);
    if ((detail & 15) != 0) {
        texel = mix(texel, sampleLevel(at, (detail >> 4) + 1, isLinear), float(detail & 15) / 16.0);
    }
    return ivec4(texel + 0.25);
}

const int MODULATE = 0, DECAL = 1, BLEND = 2, REPLACE_COLOR = 3;

ivec4 textured(ivec4 primary, ivec4 texel) {
    ivec3 p = primary.rgb, t = texel.rgb;
    int alpha = USES_TEXTURE_ALPHA ? (primary.a + 1) * texel.a >> 8 : primary.a;
    ivec3 times256;
    switch (TEXTURE_FUNCTION) {
        case MODULATE:
            times256 = (p + 1) * t;
            break;
        case DECAL:
            times256 = USES_TEXTURE_ALPHA ? (p + 1) * (255 - texel.a) + (t + 1) * texel.a : t << 8;
            alpha = primary.a;
            break;
        case BLEND:
            times256 = p * (255 - t) + TEXTURE_CONSTANT * t + 255;
            break;
        case REPLACE_COLOR:
            times256 = t << 8;
            alpha = USES_TEXTURE_ALPHA ? texel.a : primary.a;
            break;
        default:
            times256 = p + t << 8;
    }
    return ivec4(times256 >> (DOUBLES_COLOR ? 7 : 8), alpha);
}

#endif
