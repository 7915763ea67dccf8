#include "state.glsl"

layout(location = 0) SHADING in vec4 color;
layout(location = 1) SHADING in vec3 highlight;
layout(location = 2) noperspective in float fog;
layout(location = 3) in vec3 uv;

#include "texture.glsl"
#include "pixel.glsl"
#if OWN_PIXEL
#include "own-pixel.glsl"
#else
#include "host-blend.glsl"
#endif

// Interpolation may leave a whole number just short of itself.
ivec4 whole(vec4 interpolated) { return ivec4(clamp(interpolated + 1.0 / 64.0, 0.0, 255.0)); }

ivec3 fogged(ivec3 rgb) {
    int clearness = whole(vec4(fog * 256.0)).x;
    return rgb * clearness + FOG_COLOR * (255 - clearness) + 255 >> 8;
}

bool passesTests(ivec4 source) {
    int rgb = source.r | source.g << 8 | source.b << 16;
    return (THROUGH == 1 || depth() >= LEAST_DEPTH && depth() <= GREATEST_DEPTH)
        && (!isOn(ALPHA_TEST) || passes(ALPHA_COMPARISON, source.a & ALPHA_MASK, ALPHA_REFERENCE & ALPHA_MASK))
        && (!isOn(COLOR_TEST) || passes(COLOR_COMPARISON, rgb & COLOR_MASK, COLOR_REFERENCE & COLOR_MASK));
}

void main() {
    ivec4 source = whole(color);
#if TEXTURED
    source = textured(source, filteredTexel());
#endif
    source.rgb = min(source.rgb + whole(vec4(highlight, 0)).rgb, 255);
    if (THROUGH == 0 && isOn(FOG)) {
        source.rgb = fogged(source.rgb);
    }
#if DISCARDS
    if (!passesTests(source)) {
        discard;
    }
#endif
    store(source);
}
