// From clip space to the host's rasteriser, by the GE's rules for snapping, clipping and dropping.

// Games draw the same triangles again, with other programs, and test for equal depth.
invariant gl_Position;
out float gl_ClipDistance[2];

layout(location = 0) SHADING out vec4 color;
layout(location = 1) SHADING out vec3 highlight;
layout(location = 2) noperspective out float fog;
layout(location = 3) out vec3 uv;

const float GRID = 4096.0, MAX_DEPTH = 65535.0;

// The second clip distance decides about whole primitives: one DROPPED corner outweighs the others, and corners that
// are TOO_FAR count only if all are.
const float KEPT = 1.0, TOO_FAR = -1e-6, DROPPED = -1e9;

struct Place {
    vec4 pixel;     // x, y and depth times w, and w
    float near;     // negative behind the near plane
    float fate;
};

#include "workaround/near-clip.glsl"

Place place(vec4 clip) {
#if THROUGH
    return Place(vec4(trunc(clip.xy * 16.0) / 16.0, floor(clamp(clip.z, 0.0, MAX_DEPTH)), 1), 1.0, KEPT);
#else
    vec3 offset = vec3(SCREEN_OFFSET_X, SCREEN_OFFSET_Y, 0) / 16.0;
    float near = clip.z + clip.w;
    if (near < 0.0 || clip.w <= 0.0) {
        vec3 pixel = clip.xyz * VIEWPORT_SCALE + (VIEWPORT_CENTER - offset) * clip.w;
        bool isClipped = isOn(DEPTH_CLAMP) && near < 0.0 && !wouldClipOffGrid(clip);
        return Place(vec4(pixel, clip.w), near, isClipped ? KEPT : DROPPED);
    }
    vec3 screen = clip.xyz / clip.w * VIEWPORT_SCALE + VIEWPORT_CENTER;
    bool isTooFar = clip.z / clip.w >= 1.0 + 1.0 / 32768.0;
    bool isOffGrid = min(screen.x, screen.y) < 0.0 || max(screen.x, screen.y) >= GRID;
    bool isOutOfDepth = isTooFar || screen.z < 0.0 || screen.z >= MAX_DEPTH + 1.0;
    float fate = isOffGrid || isOutOfDepth && !isOn(DEPTH_CLAMP) ? DROPPED : isTooFar ? TOO_FAR : KEPT;
    vec3 snapped = vec3(floor(screen.xy * 16.0 + 0.375) / 16.0, floor(clamp(screen.z, 0.0, MAX_DEPTH)));
    return Place(vec4(snapped - offset, 1) * clip.w, near, fate);
#endif
}

// Points and lines go in the pixel that they name. The GE samples triangles at 7/16 of a pixel, and sprites in the
// middle, as the host does.
vec2 forHost(vec2 pixel) {
    return SPRITES == 1 ? pixel : CORNERS == 3 ? pixel + 1.0 / 16.0 : floor(pixel + 1.0 / 64.0) + 0.5;
}

void emit(Corner corner, Place at) {
    float w = at.pixel.w;
    vec2 xy = at.near < 0.0 || w <= 0.0 ? at.pixel.xy : forHost(at.pixel.xy / w) * w;
    gl_Position = vec4((xy - (VIEWPORT_CORNER + VIEWPORT_SIDE / 2.0) * w) / (VIEWPORT_SIDE / 2.0), at.pixel.z / MAX_DEPTH, w);
    gl_ClipDistance[0] = at.near;
    gl_ClipDistance[1] = at.fate;
    gl_PointSize = 1.0;
    color = floor(corner.color + 1.0 / 64.0);
    highlight = floor(corner.highlight);
    fog = corner.fog;
    uv = corner.uv;
}

void emit(Corner corner) { emit(corner, place(corner.clip)); }
