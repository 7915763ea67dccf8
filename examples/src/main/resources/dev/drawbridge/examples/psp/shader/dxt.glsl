// Decodes the GE's DXT blocks: four bytes of colour codes, the two colours, then alpha. DXT is 1, 3 or 5.

int number(int offset, int bytes) {
    uint value = 0u;
    for (int i = 0; i < bytes; i++) {
        value |= dbByte(offset + i) << 8 * i;
    }
    return int(value);
}

// The GE widens a colour by a shift alone.
ivec3 widened(int color) { return ivec3(color >> 8, color >> 3, color << 3) & ivec3(0xF8, 0xFC, 0xF8); }

ivec4 dxtColor(int place) {
    ivec2 end = ivec2(number(4, 2), number(6, 2));
    ivec3 first = widened(end.x), second = widened(end.y);
    int code = number(0, 4) >> 2 * place & 3;
    if (code < 2) {
        return ivec4(code == 0 ? first : second, 255);
    }
    if (end.x > end.y) {
        return ivec4((first + second + (code == 2 ? first : second)) / 3, 255);
    }
    return code == 2 ? ivec4((first + second) / 2, 255) : ivec4(0);
}

int dxt3Alpha(int place) { return (number(8 + place / 2, 1) >> 4 * (place & 1) & 15) << 4; }

// There are 48 bits of codes, then the two ends.
int dxt5Alpha(int place) {
    int code = number(8 + place / 8 * 3, 3) >> 3 * (place & 7) & 7;
    ivec2 end = ivec2(number(14, 1), number(15, 1));
    int steps = end.x > end.y ? 7 : 5;
    if (code < 2) {
        return end[code];
    }
    return code > steps ? (code & 1) * 255 : (end.x * (steps + 1 - code) + end.y * (code - 1)) / steps;
}

vec4 decode(ivec2 texel) {
    int place = texel.y * 4 + texel.x;
    ivec4 color = dxtColor(place);
    return vec4(color.rgb, DXT == 1 ? color.a : DXT == 3 ? dxt3Alpha(place) : dxt5Alpha(place)) / 255.0;
}
