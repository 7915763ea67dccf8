// Also compiled for the peers, which define the prelude's macros with their own bindings.

#ifdef PLACE
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 0) flat out vec4 shade;

void main() {
    gl_Position = vec4(position, 0, 1);
#ifdef Y_POINTS_UP
    gl_Position.y = -position.y;
#endif
    shade = color;
}
#endif

#ifdef PROGRAM
layout(location = 0) flat in vec4 shade;
DB_TEXTURE(0, sampler2D, skin);
DB_COLOR(0, uvec4, screen);
#if PROGRAM > 0
DB_UNIFORMS(0) Material { vec4 material[4]; };
#endif

void main() {
    screen = uvec4(255 * shade + 0.5) ^ uvec4(255 * texture(skin, fract(gl_FragCoord.xy / 8)) + 0.5);
#if PROGRAM > 0
    uint draw = uint(material[0].x);
    screen ^= uvec4(draw, draw >> 8, uint(material[3].w) + 64 * PROGRAM, 0) & 255;
#endif
}
#endif
