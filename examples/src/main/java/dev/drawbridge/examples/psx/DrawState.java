package dev.drawbridge.examples.psx;

/** What the commands E1 to E6 set. */
final class DrawState {
    /** Page, blend mode, depth, dither and flips, as {@link Flags}. */
    int mode;

    /** {@link Flags#SET_MASK} and {@link Flags#CHECK_MASK}. */
    int mask;

    /** Five bits each for the U mask, V mask, U offset and V offset, in steps of 8 texels. */
    int textureWindow;

    int areaLeft;
    int areaTop;
    int areaRight;
    int areaBottom;
    int offsetX;
    int offsetY;

    DrawState() {
        reset();
    }

    void reset() {
        for (int opcode = 0xE1; opcode <= 0xE6; opcode++) {
            set(opcode << 24);
        }
    }

    void set(int word) {
        switch (word >>> 24) {
            case 0xE1 -> mode = word & (Flags.PAGE_BLEND_AND_DEPTH | Flags.DITHER | Flags.FLIP_X | Flags.FLIP_Y);
            case 0xE2 -> textureWindow = word & 0xF_FFFF;
            case 0xE3 -> {
                areaLeft = word & 0x3FF;
                areaTop = word >> 10 & 0x3FF;
            }
            case 0xE4 -> { // The chip names the last pixel inside; the area here is half-open.
                areaRight = (word & 0x3FF) + 1;
                areaBottom = Math.min((word >> 10 & 0x3FF) + 1, Vram.HEIGHT);
            }
            case 0xE5 -> {
                offsetX = signed11(word);
                offsetY = signed11(word >> 11);
            }
            case 0xE6 -> mask = (word & 3) * Flags.SET_MASK;
            default -> {}
        }
    }

    /** Takes the part of the mode that a textured polygon carries, which outlasts the polygon. */
    void setTexturePage(int attribute) {
        mode = (mode & ~Flags.PAGE_BLEND_AND_DEPTH) | (attribute & Flags.PAGE_BLEND_AND_DEPTH);
    }

    /** Places a corner where a vertex word puts it in VRAM. */
    void place(Corner corner, int vertex) {
        corner.x = signed11(vertex) + offsetX;
        corner.y = signed11(vertex >> 16) + offsetY;
    }

    private static int signed11(int bits) {
        return bits << 21 >> 21;
    }
}
