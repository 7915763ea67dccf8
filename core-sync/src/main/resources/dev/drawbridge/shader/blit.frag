DB_PUSH_CONSTANTS Blit {
    ivec2 fromOrigin;
    ivec2 fromSize;  // negative to flip
    ivec2 toOrigin;
    ivec2 toSize;
    int sourceWidth;
    int linear;
    ivec2 limits;    // the lowest and highest integer that the target holds
};
DB_TEXTURE(0, ${prefix}sampler2D, source);
DB_COLOR(0, ${prefix}vec4, color);

vec4 fitted(vec4 value) { return value; }
uvec4 fitted(uvec4 value) { return min(value, uint(limits.y)); }
ivec4 fitted(ivec4 value) { return clamp(value, limits.x, limits.y); }

const int SAMPLES = ${number};

${prefix}vec4 fetch(ivec2 pixel, int scale, int which) {
    return texelFetch(source, SAMPLES == 1 ? pixel : db_hostPlaceOfSample(pixel, scale, SAMPLES, which), 0);
}

// Fractions are averaged. Integers, and so depth, are the first sample's.
uvec4 resolved(uvec4 first, ivec2 pixel, int scale) { return first; }
ivec4 resolved(ivec4 first, ivec2 pixel, int scale) { return first; }
vec4 resolved(vec4 first, ivec2 pixel, int scale) {
    vec4 mean = first / SAMPLES;
    for (int which = 1; which < SAMPLES; which++) {
        mean += fetch(pixel, scale, which) / SAMPLES;
    }
    return SAMPLES == 1 ? first : mean;
}

// All in the images' own pixels, so that a blit keeps the detail of a render scale.
void main() {
    ivec2 size = textureSize(source, 0);
    int sourceScale = size.x / sourceWidth;
    ivec2 origin = fromOrigin * sourceScale;
    uvec2 extent = uvec2(abs(fromSize) * sourceScale);

    // The distance of this pixel's centre from the origin, as a fraction: integers pick the same texel on every GPU.
    uvec2 numerator = uvec2(2 * (ivec2(gl_FragCoord.xy) - toOrigin * dbRenderScale()) + 1) * extent;
    uvec2 denominator = uvec2(2 * toSize * dbRenderScale());
    if (linear != 0) {
        vec2 along = clamp(vec2(numerator) / vec2(denominator), vec2(0.5), vec2(extent) - 0.5);
        color = textureLod(source, (vec2(origin) + vec2(sign(fromSize)) * along) / vec2(size), 0.0);
    } else {
        ivec2 along = ivec2(numerator / denominator);
        ivec2 pixel = origin + mix(along, -1 - along, lessThan(fromSize, ivec2(0)));
        color = fitted(resolved(fetch(pixel, sourceScale, 0), pixel, sourceScale));
    }
}
