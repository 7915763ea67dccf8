#ifdef PLACE
layout(location = 0) in vec4 position;
layout(location = 1) in uvec4 color;
layout(location = 0) flat out uvec4 tint;

void main() {
    gl_Position = position;
    tint = color;
}
#endif

#ifdef PAINT
layout(location = 0) flat in uvec4 tint;
DB_COLOR(0, uvec4, screen);

void main() {
    screen = tint;
}
#endif
