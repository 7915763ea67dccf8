package dev.drawbridge.examples.psp;

/** What the GE does with one fragment, written from the description of the chip and not from the shaders. */
final class PixelModel {
    static final int[][] CHANNEL_BITS = {{5, 6, 5, 0}, {5, 5, 5, 1}, {4, 4, 4, 4}, {8, 8, 8, 8}};

    private final int[] registers;
    private final int[] target;
    private final int format;
    int depth;

    PixelModel(int[] registers, int stored, int depth) {
        this.registers = registers;
        this.depth = depth;
        format = registers[0xD2];
        target = unpack(stored, format);
    }

    /** Returns red, green, blue and alpha, each with its bits repeated to fill 8. */
    static int[] unpack(int pixel, int format) {
        int[] channels = new int[4];
        for (int channel = 0, shift = 0; channel < 4; shift += CHANNEL_BITS[format][channel++]) {
            int bits = CHANNEL_BITS[format][channel];
            for (int bit = 0; bit < 8 && bits > 0; bit++) {
                channels[channel] |= (pixel >> (shift + bits - 1 - bit % bits) & 1) << (7 - bit);
            }
        }
        return channels;
    }

    /** Returns a channel in the units that the target stores. */
    int stored(int channel) {
        return target[channel] >> (8 - CHANNEL_BITS[format][channel]);
    }

    void draw(int color, int z, int x, int y) {
        int[] source = unpack(color, 3);
        int dither = isOn(0x20) ? registers[0xE2 + y % 4] << (28 - 4 * (x % 4)) >> 28 : 0;
        if (isOn(0xD3)) {
            for (int channel = 0; channel < 4; channel++) {
                if ((registers[0xD3] & (channel < 3 ? 0x100 : 0x200)) != 0) {
                    write(channel, channel < 3 ? clamp(source[channel] + dither) : source[3]);
                }
            }
            depth = (registers[0xD3] & 0x400) != 0 ? z : depth;
            return;
        }
        int alphaMask = byteOf(0xDB, 2);
        int stencilMask = byteOf(0xDC, 2);
        if (fails(0x22, 0xDB, source[3] & alphaMask, byteOf(0xDB, 1) & alphaMask)
                || fails(0x27, 0xD8, color & registers[0xDA], registers[0xD9] & registers[0xDA])) {
            return;
        }
        if (fails(0x24, 0xDC, byteOf(0xDC, 1) & stencilMask, target[3] & stencilMask)) {
            updateStencil(0);
        } else if (fails(0x23, 0xDE, z, depth)) {
            updateStencil(1);
        } else {
            for (int channel = 0; channel < 3; channel++) {
                write(channel, logic(clamp(blend(source, channel) + dither), target[channel]));
            }
            updateStencil(2);
            depth = isOn(0x23) && !isOn(0xE7) ? z : depth;
        }
    }

    private boolean fails(int enable, int function, int left, int right) {
        boolean[] outcomes = {
            false, true, left == right, left != right, left < right, left <= right, left > right, left >= right
        };
        return isOn(enable) && !outcomes[byteOf(function, 0)];
    }

    private void updateStencil(int outcome) {
        int old = target[3];
        int step = 256 >> CHANNEL_BITS[format][3];
        int[] results = {old, 0, byteOf(0xDC, 1), old ^ 0xFF, clamp(old + step), clamp(old - step)};
        if (isOn(0x24)) {
            write(3, results[byteOf(0xDD, outcome)]);
        }
    }

    private int blend(int[] source, int channel) {
        int s = source[channel];
        int t = target[channel];
        int ours = (2 * s + 1) * (2 * factor(registers[0xDF] & 15, t, source[3], byteOf(0xE0, channel)) + 1) / 1024;
        int theirs =
                (2 * t + 1) * (2 * factor(registers[0xDF] >> 4 & 15, s, source[3], byteOf(0xE1, channel)) + 1) / 1024;
        int[] results = {ours + theirs, ours - theirs, theirs - ours, Math.min(s, t), Math.max(s, t), Math.abs(s - t)};
        return isOn(0x21) ? results[byteOf(0xDF, 1)] : s;
    }

    private int factor(int code, int other, int s, int constant) {
        int t = target[3];
        int[] factors = {other, 255 - other, s, 255 - s, t, 255 - t, 2 * s, 255 - 2 * s, 2 * t, 255 - 2 * t, constant};
        return Math.max(0, factors[code]);
    }

    private int logic(int s, int t) {
        int[] results = {
            0, s & t, s & ~t, s, ~s & t, t, s ^ t, s | t, ~(s | t), ~(s ^ t), ~t, s | ~t, ~s, ~s | t, ~(s & t), -1
        };
        return isOn(0x28) ? results[registers[0xE6]] & 0xFF : s;
    }

    private void write(int channel, int value) {
        int kept = channel < 3 ? byteOf(0xE8, channel) : registers[0xE9];
        target[channel] = (value & ~kept) | (target[channel] & kept);
    }

    private boolean isOn(int register) {
        return (registers[register] & 1) != 0;
    }

    private int byteOf(int register, int which) {
        return registers[register] >> (8 * which) & 0xFF;
    }

    private static int clamp(int value) {
        return Math.max(0, Math.min(255, value));
    }
}
