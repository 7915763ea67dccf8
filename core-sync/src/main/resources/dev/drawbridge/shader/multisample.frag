// Moves texels between a larger surface, which holds depth and stencil as the guest's integers, and a multisampled image. See SampleDraws.java.
DB_PUSH_CONSTANTS Job {
    int samples;
    int part;  // the sample that a load sets, or the bit of the stencil
    int depthBits;
    int depthShift;
};

// The device has four samples, and a surface with two uses the first and the last.
int onDevice(int which) { return samples == 2 ? 3 * which : which; }

int stencilShift() { return depthShift == 0 ? 24 : 0; }

// Beside 32 bits of depth, the stencil has a word of its own.
uint stencilOf(uvec4 words) { return depthBits == 32 ? words.g : words.r >> stencilShift(); }

#if defined(LOAD_COLOR) || defined(STORE_COLOR)
DB_COLOR(0, ${prefix}vec4, color);
#elif defined(STORE_DEPTH) || defined(STORE_DEPTH_STENCIL)
DB_COLOR(0, uvec4, color);
#endif

#if defined(LOAD_COLOR) || defined(LOAD_DEPTH) || defined(LOAD_STENCIL)
DB_TEXTURE(0, ${prefix}sampler2D, larger);

${prefix}vec4 texel(int which) {
    return texelFetch(larger, db_hostPlaceOfSample(ivec2(gl_FragCoord.xy), db_renderScale, samples, which), 0);
}

void main() {
#if defined(LOAD_STENCIL)
    int mask = 0;
    for (int which = 0; which < samples; which++) {
        mask |= int(stencilOf(texel(which)) >> part & 1) << onDevice(which);
    }
    gl_SampleMask[0] = mask;
#else
    gl_SampleMask[0] = 1 << onDevice(part);
#endif
#if defined(LOAD_COLOR)
    color = texel(part);
#elif defined(LOAD_DEPTH)
    uint word = texel(part).r;
    gl_FragDepth = depthBits == 32 ? uintBitsToFloat(word) : depthBits == 16 ? float(word) / 65535.0 : db_depthOf(word >> depthShift & 0xFFFFFF);
#endif
}
#else
#ifdef STORE_COLOR
DB_TEXTURE(0, ${prefix}sampler2DMS, image);
#else
DB_TEXTURE(0, sampler2DMS, image);
DB_TEXTURE(1, usampler2DMS, stencil);
#endif

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    ivec2 grid = ivec2(2, samples / 2);
    ivec2 pixel = dbPixel() / grid * db_renderScale + here % db_renderScale;
    ivec2 within = dbPixel() % grid;
    int which = onDevice(within.x + 2 * within.y);
#if defined(STORE_COLOR)
    color = texelFetch(image, pixel, which);
#elif defined(STORE_DEPTH)
    float depth = texelFetch(image, pixel, which).r;
    color = uvec4(depthBits == 32 ? floatBitsToUint(depth) : uint(depth * 65535.0 + 0.5));
#else
    float depth = texelFetch(image, pixel, which).r;
    uint bits = texelFetch(stencil, pixel, which).r;
    color = depthBits == 32 ? uvec4(floatBitsToUint(depth), bits, 0, 0) : uvec4(db_valueOf(depth) << depthShift | bits << stencilShift());
#endif
}
#endif
