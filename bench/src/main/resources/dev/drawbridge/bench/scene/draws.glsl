// Also compiled for the peers, which define the prelude's macros with their own bindings.

#ifdef STREAMS
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
#if STREAMS > 1
layout(location = 2) in vec4 secondColor;
#endif
layout(location = 0) flat out uvec4 shade;

void main() {
    gl_Position = vec4(position, 0, 1);
#ifdef Y_POINTS_UP
    gl_Position.y = -position.y;
#endif
    shade = uvec4(255 * color + 0.5);
#if STREAMS > 1
    shade ^= uvec4(255 * secondColor + 0.5);
#endif
}
#endif

#ifdef TINT
layout(location = 0) flat in uvec4 shade;
DB_TEXTURE(0, sampler2D, skin);
#ifdef WHOLE_NUMBERS
DB_COLOR(0, uvec4, screen);
#else
DB_COLOR(0, vec4, screen);
#endif
#if VECTORS > 0
DB_UNIFORMS(0) Material { vec4 material[VECTORS]; };
#endif

void main() {
    uvec4 bytes = shade;
    uint draw = 0;
#if VECTORS > 0
    draw = uint(material[0].x);
    bytes ^= uvec4(draw, draw >> 8, uint(material[VECTORS - 1].w) + 64 * TINT, 0) & 255;
#endif
#if VECTORS > 4
    bytes.g ^= uint(material[draw % VECTORS].y);
#endif
    bytes ^= uvec4(255 * textureLod(skin, fract(gl_FragCoord.xy / 8), draw >> 4 & 3) + 0.5);
#ifdef WHOLE_NUMBERS
    screen = bytes;
#else
    screen = vec4(bytes) / 255;
#endif
}
#endif
