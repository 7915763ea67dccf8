const ivec2 TILES = ivec2(22, 20);

#ifdef TILE
void main() {
    int tile = gl_VertexIndex >> 2;
    ivec2 corner = ivec2(tile % TILES.x, tile / TILES.x) + (ivec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1);
    gl_Position = vec4(2 * vec2(corner) / TILES - 1, 0, 1);
}
#endif

// Every byte of the range goes into one pixel of its tile.
#ifdef SUM
readonly DB_STORAGE(0) Range { uvec4 words[]; };
DB_COLOR(0, uvec4, screen);

void main() {
    ivec2 pixel = dbPixel() & 15;
    int first = 4 * (16 * pixel.y + pixel.x);
    uvec4 sums = words[first] + words[first + 1] + words[first + 2] + words[first + 3];
    screen = uvec4(sums.x + sums.y + sums.z + sums.w) >> uvec4(0, 8, 16, 24) & 255u;
}
#endif
