package dev.drawbridge.examples.psx;

/**
 * The word that tells the shaders how to draw a primitive; {@code primitive.glsl} has the same constants. The low bits
 * lie as in the chip's draw mode.
 *
 * <pre>
 *  22-20   19      18      17   16      13-12  11     10    9       8-7    6-5    4-0
 *  shape   saved   blended raw  textured  flips  check  set   dither  depth  blend  page
 *          palette                               mask   mask                 mode
 * </pre>
 */
final class Flags {
    static final int PAGE_BLEND_AND_DEPTH = 0x1FF;
    static final int DITHER = 1 << 9;
    static final int SET_MASK = 1 << 10;
    static final int CHECK_MASK = 1 << 11;
    static final int FLIP_X = 1 << 12;
    static final int FLIP_Y = 1 << 13;
    static final int TEXTURED = 1 << 16;
    static final int RAW_TEXTURE = 1 << 17;
    static final int BLENDED = 1 << 18;
    static final int SAVED_PALETTE = 1 << 19;

    static final int TRIANGLE = 0;
    static final int LINE = 1 << 20;
    static final int RECTANGLE = 2 << 20;
    static final int COPY = 3 << 20;
    static final int UPLOAD = 4 << 20;

    static final int PAGE_TEXELS = 256;
    /** Texture pages begin at multiples of this many pixels across. */
    static final int PAGE_STEP = 64;

    private Flags() {}

    static boolean has(int flags, int flag) {
        return (flags & flag) != 0;
    }

    static boolean readsOwnPixel(int flags) {
        return has(flags, BLENDED | CHECK_MASK);
    }

    static int pageX(int flags) {
        return (flags & 0xF) * PAGE_STEP;
    }

    static int pageY(int flags) {
        return (flags >> 4 & 1) * PAGE_TEXELS;
    }

    /** Returns how far U is shifted right to give a VRAM column: 2 for 4-bit texels, 1 for 8-bit, 0 for 15-bit. */
    static int texelShift(int flags) {
        return Math.max(0, 2 - (flags >> 7 & 3));
    }

    /** Returns 16, 256, or 0 for a texture that holds its own colours. */
    static int paletteEntries(int flags) {
        return switch (texelShift(flags)) {
            case 2 -> 16;
            case 1 -> 256;
            default -> 0;
        };
    }
}
