const vec2 SIZE = vec2(960, 540);
const int WATERLINE = 370;

#ifdef PLACE
layout(location = 0) in vec2 position;
layout(location = 1) in uvec4 color;
layout(location = 0) out vec3 tint;
layout(location = 1) out vec2 fromCentre;

void main() {
    gl_Position = vec4(2 * position / SIZE - 1, 0, 1);
    tint = color.rgb;
    fromCentre = 2 * (ivec2(gl_VertexIndex + 1, gl_VertexIndex) >> 1 & 1) - 1;
}
#endif

#ifdef DB_FRAGMENT
layout(location = 0) in vec3 tint;
layout(location = 1) in vec2 fromCentre;
DB_COLOR(0, uvec4, screen);

uvec4 opaque(vec3 color) {
    return uvec4(clamp(color, 0, 255), 255);
}
#endif

#ifdef SKY
void main() {
    vec2 pixel = dbPixel();
    float height = pixel.y / WATERLINE;
    vec3 color = mix(vec3(18, 16, 58), vec3(150, 66, 118), smoothstep(0.0, 0.62, height));
    color = mix(color, vec3(255, 160, 96), smoothstep(0.42, 0.9, height));
    float toSun = distance(pixel, vec2(372, 232));
    color += vec3(150, 84, 30) * exp(-toSun / 110);
    screen = opaque(mix(vec3(255, 238, 190), color, smoothstep(43.0, 45.0, toSun)));
}
#endif

#ifdef PAINT
void main() {
    screen = opaque(tint);
}
#endif

#ifdef GLOW
void main() {
    float strength = max(0, 1 - length(fromCentre));
    screen = min(dbOwnPixel(screen) + opaque(tint * strength * strength), 255u);
}
#endif

#ifdef WATER
DB_TEXTURE(0, usampler2D, above);

void main() {
    vec2 pixel = dbPixel();
    float depth = pixel.y - WATERLINE;
    float ripple = sin(26 * log(depth + 9) + 1.5 * sin(pixel.x / 47 + depth / 9));
    vec2 mirrored = vec2(pixel.x + ripple * (1 + depth / 22), WATERLINE - 1 - 1.5 * depth + 2 * ripple);
    vec3 reflection = dbTexel(above, ivec2(mirrored.x, clamp(mirrored.y, 0, WATERLINE - 1))).rgb;
    screen = opaque(mix(reflection, vec3(14, 20, 58), 0.22 + depth / 420 + 0.04 * ripple));
}
#endif
