package dev.drawbridge.examples.psx;

/** A vertex in VRAM coordinates. The decoder fills the same few again for every command. */
final class Corner {
    int x;
    int y;

    /** Eight bits each of red, green and blue, from the lowest up; the top byte is ignored. */
    int color;

    int u;
    int v;

    void setTexel(int word) {
        u = word & 0xFF;
        v = word >> 8 & 0xFF;
    }
}
