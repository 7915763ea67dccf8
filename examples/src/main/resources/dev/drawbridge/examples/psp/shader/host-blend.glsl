// Stores a pixel through the host's blending; see HostBlend.java.

DB_COLOR(0, vec4, result);
#if SECOND_COLOR
DB_SECOND_COLOR(targetFactor);
#endif

bool isLeftToHost(int sourceFactor) { return (sourceFactor & ~1) == OTHER_COLOR || (sourceFactor & ~1) == TARGET_ALPHA; }

// The GE dithers the blended colour and truncates it, and the host rounds. So the source carries the dither, and the
// half step down. Widening a 16-bit target adds about as much as truncating takes, to the extent that it shows through.
vec3 shiftedForRounding(ivec3 source, vec3 throughput) {
    vec3 stepSize = vec3(ivec3(256) >> TARGET_BITS.rgb);
    vec3 shift = float(dither()) - (stepSize - 1.0) / 2.0 * (1.0 - throughput);
    return (vec3(source) + (BLEND_EQUATION == REVERSE_SUBTRACT ? -shift : shift)) / (256.0 - stepSize);
}

void store(ivec4 source) {
    bool usesFactors = isOn(BLENDING) && BLEND_EQUATION < MINIMUM;
    ivec3 rgb = source.rgb;
    vec3 throughput = vec3(0);
    if (usesFactors) {
        rgb = isLeftToHost(SOURCE_FACTOR) ? rgb : product(rgb, factor(SOURCE_FACTOR, rgb, source.a, 0, SOURCE_CONSTANT));
        throughput = vec3(factor(TARGET_FACTOR, source.rgb, source.a, 0, TARGET_CONSTANT)) / 255.0;
    }
    bool replaces = throughput == vec3(0) && !(usesFactors && BLEND_EQUATION == REVERSE_SUBTRACT);
    result.rgb = replaces ? truncated(ivec4(rgb + dither(), 0)).rgb : shiftedForRounding(rgb, throughput);
    result.a = CLEAR_MODE ? truncated(source).a : throughput.r;
#if SECOND_COLOR
    targetFactor = vec4(throughput, 0);
#endif
}
