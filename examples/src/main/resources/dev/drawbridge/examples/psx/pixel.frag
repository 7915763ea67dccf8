// Makes one 16-bit pixel as the chip does: coverage, texture, dither, blend, mask.

DB_TEXTURE(0, usampler2D, vram);
DB_TEXTURE(1, usampler2D, savedPalettes);
DB_COLOR(0, uvec4, target);

const int MASK_BIT = 0x8000;

// A nibble for each pixel of a 4x4 block, as 4 more than the amount added; two rows to a word.
const ivec2 DITHER_NIBBLES = ivec2(0x37265140, 0x26374051);

ivec3 channels(int pixel) {
    return (ivec3(pixel) >> ivec3(0, 5, 10)) & 31;
}

int pack(ivec3 color) {
    return color.r | color.g << 5 | color.b << 10;
}

int readVram(ivec2 position) {
    return int(dbTexel(vram, position & (VRAM_SIZE - 1)).r);
}

int readTexture(ivec2 uv, int flags) {
    ivec4 window = 8 * ((ivec4(header.y) >> ivec4(0, 5, 10, 15)) & 31);
    uv = (uv & 255 & ~window.xy) | (window.zw & window.xy);

    int shift = max(0, 2 - (flags >> 7 & 3));
    ivec2 page = ivec2(flags & 15, flags >> 4 & 1) * ivec2(64, 256);
    int word = readVram(page + ivec2(uv.x >> shift, uv.y));
    if (shift == 0) {
        return word;
    }
    int bits = 16 >> shift;
    int index = word >> (uv.x * bits & 15) & ((1 << bits) - 1);
    ivec2 entry = (pair(header.z) + ivec2(index, 0)) & (VRAM_SIZE - 1);
    return has(flags, SAVED_PALETTE) ? int(dbTexel(savedPalettes, entry).r) : readVram(entry);
}

int uploadedPixel(int column) {
    int word = primitives[header.w].body[column >> 3][column >> 1 & 3];
    return word >> 16 * (column & 1) & 0xFFFF;
}

int toFiveBits(ivec3 color, int flags) {
    if (has(flags, DITHER)) {
        ivec2 cell = dbPixel() & 3;
        int nibbles = cell.y < 2 ? DITHER_NIBBLES.x : DITHER_NIBBLES.y;
        color += (nibbles >> 16 * (cell.y & 1) + 4 * cell.x & 15) - 4;
    }
    return pack(clamp(color, 0, 255) >> 3);
}

int shade(ivec3 color, ivec2 uv, int flags) {
    if (!has(flags, TEXTURED)) {
        return toFiveBits(color, flags);
    }
    int texel = readTexture(uv, flags);
    if (texel == 0) {
        discard;
    }
    return has(flags, RAW_TEXTURE) ? texel : toFiveBits(channels(texel) * color >> 4, flags) | (texel & MASK_BIT);
}

ivec3 blend(ivec3 back, ivec3 front, int mode) {
    switch (mode) {
        case 0: return (back + front) >> 1;
        case 1: return min(back + front, 31);
        case 2: return max(back - front, 0);
        default: return min(back + (front >> 2), 31);
    }
}

void main() {
    ivec2 offset = dbPixel() - origin;
    ivec3 edges = atOrigin.edges + stepRight.edges * offset.x + stepDown.edges * offset.y;
    if ((edges.x | edges.y | edges.z) < 0) {
        discard;
    }
    ivec3 color = (atOrigin.color + stepRight.color * offset.x + stepDown.color * offset.y) >> 12 & 255;
    ivec2 uv = (atOrigin.texel + stepRight.texel * offset.x + stepDown.texel * offset.y) >> 12;

    int flags = header.x;
    int pixel;
    switch (shapeOf(flags)) {
        case COPY: pixel = readVram(uv); break;
        case UPLOAD: pixel = uploadedPixel(offset.x); break;
        default: pixel = shade(color, uv, flags); break;
    }

#ifdef READS_OWN_PIXEL
    int old = int(dbOwnPixel(target).r);
    if (has(flags, CHECK_MASK) && has(old, MASK_BIT)) {
        discard;
    }
    bool isOpaqueTexel = has(flags, TEXTURED) && !has(pixel, MASK_BIT);
    if (has(flags, BLENDED) && !isOpaqueTexel) {
        pixel = pack(blend(channels(old), channels(pixel), flags >> 5 & 3)) | (pixel & MASK_BIT);
    }
#endif

    target = uvec4(has(flags, SET_MASK) ? pixel | MASK_BIT : pixel);
}
