// What both stages know about a primitive. Batch.java writes them; the flags are those of Flags.java.

const int DITHER = 1 << 9;
const int SET_MASK = 1 << 10;
const int CHECK_MASK = 1 << 11;
const int FLIP_X = 1 << 12;
const int FLIP_Y = 1 << 13;
const int TEXTURED = 1 << 16;
const int RAW_TEXTURE = 1 << 17;
const int BLENDED = 1 << 18;
const int SAVED_PALETTE = 1 << 19;

const int TRIANGLE = 0;
const int LINE = 1;
const int RECTANGLE = 2;
const int COPY = 3;
const int UPLOAD = 4;

const ivec2 VRAM_SIZE = ivec2(1024, 512);

// A pair is two signed 16-bit numbers in one word.
struct Primitive {
    int topLeft;      // pair
    int bottomRight;  // pair, just outside
    int flags;
    int textureWindow;
    // Three corners: position pair, colour, texel pair, and in the first the palette's position pair.
    // An upload has its 24 pixels here instead.
    ivec4 body[3];
};

readonly DB_STORAGE(0) Primitives { Primitive primitives[]; };

ivec2 pair(int word) {
    return ivec2(word << 16, word) >> 16;
}

bool has(int flags, int flag) {
    return (flags & flag) != 0;
}

int shapeOf(int flags) {
    return flags >> 20;
}

// Eight numbers that each change by a fixed step from pixel to pixel describe every shape.
struct Values {
    ivec3 edges;  // The pixel is covered where none is negative.
    ivec3 color;  // 12 fraction bits
    ivec2 texel;  // 12 fraction bits
};

#ifdef DB_FRAGMENT
#define VARYING(slot) layout(location = slot) flat in
#else
#define VARYING(slot) layout(location = slot) flat out
#endif

VARYING(0) Values atOrigin;
VARYING(3) Values stepRight;
VARYING(6) Values stepDown;
VARYING(9) ivec2 origin;
VARYING(10) ivec4 header;  // flags, texture window, palette's position pair, index of the primitive
