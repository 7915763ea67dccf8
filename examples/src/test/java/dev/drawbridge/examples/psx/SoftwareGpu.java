package dev.drawbridge.examples.psx;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/** The chip's rules, pixel by pixel and as plainly as they can be written. It shares no code with the example. */
final class SoftwareGpu {
    private static final int[][] DITHER = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}};

    final short[] vram = new short[1024 * 512];
    final List<Integer> wordsRead = new ArrayList<>();

    /** The last word of each of the commands E0 to E7. */
    private final int[] settings = new int[8];

    private int[] palette = {};
    private int paletteAddress;
    private IntBuffer in;
    private int opcode;

    /** The pixels of the primitive in hand, held back so that it cannot texture from itself. */
    private final List<int[]> pending = new ArrayList<>();

    /** A position with red, green, blue, U and V. */
    private record Vertex(int x, int y, int colour, int uv) {
        int attribute(int i) {
            return i < 3 ? bits(colour, 8 * i, 8) : bits(uv, 8 * (i - 3), 8);
        }
    }

    /** Runs whole commands. */
    void run(int... words) {
        in = IntBuffer.wrap(words);
        while (in.hasRemaining()) {
            int first = in.get();
            opcode = first >>> 24;
            if (opcode == 0x01) {
                palette = new int[0];
            } else if (opcode == 0x02) {
                fill(first, in.get(), in.get());
            } else if (opcode >= 0xE0 && opcode <= 0xE7) {
                settings[opcode - 0xE0] = first;
            } else {
                switch (opcode & 0xE0) {
                    case 0x20 -> polygon(first);
                    case 0x40 -> lines(first);
                    case 0x60 -> rectangle(first);
                    case 0x80 -> copy(in.get(), in.get(), in.get());
                    case 0xA0 -> upload(in.get(), in.get());
                    case 0xC0 -> download(in.get(), in.get());
                    default -> {}
                }
            }
        }
    }

    private void polygon(int first) {
        Vertex[] v = new Vertex[opcodeBit(3) ? 4 : 3];
        for (int i = 0; i < v.length; i++) {
            int colour = opcodeBit(4) && i > 0 ? in.get() : first;
            v[i] = vertex(colour, in.get(), opcodeBit(2) ? in.get() : 0);
        }
        if (opcodeBit(2)) {
            settings[1] = (settings[1] >> 9 << 9) | bits(v[1].uv, 16, 9);
            loadPalette(v[0].uv);
        }
        for (int i = 0; i + 2 < v.length; i++) {
            triangle(v[i], v[i + 1], v[i + 2]);
            commit();
        }
    }

    private void triangle(Vertex a, Vertex b, Vertex c) {
        long d = side(a, b, c.x, c.y);
        if (d == 0 || tooFar(a, b) || tooFar(b, c) || tooFar(a, c)) {
            return;
        }
        int minX = Math.min(a.x, Math.min(b.x, c.x));
        Vertex left = a.x == minX && b.x != minX ? a : c.x == minX ? c : b;
        Vertex second = d > 0 ? b : c;
        Vertex third = d > 0 ? c : b;
        int[] values = new int[5];
        for (int y = Math.min(a.y, Math.min(b.y, c.y)); y <= Math.max(a.y, Math.max(b.y, c.y)); y++) {
            for (int x = minX; x <= Math.max(a.x, Math.max(b.x, c.x)); x++) {
                if (!inside(a, second, x, y) || !inside(second, third, x, y) || !inside(third, a, x, y)) {
                    continue;
                }
                for (int i = 0; i < 5; i++) {
                    long ab = (long) b.attribute(i) - a.attribute(i);
                    long ac = (long) c.attribute(i) - a.attribute(i);
                    long gx = 4096 * (ab * (c.y - a.y) - ac * (b.y - a.y)) / d;
                    long gy = 4096 * ((b.x - a.x) * ac - (c.x - a.x) * ab) / d;
                    values[i] = (int) ((4096L * left.attribute(i) + 2048 + gx * (x - left.x) + gy * (y - left.y)) >> 12)
                            & 255;
                }
                plot(x, y, values, opcodeBit(2), opcodeBit(4) || opcodeBit(2));
            }
        }
    }

    private static long side(Vertex from, Vertex to, int x, int y) {
        return (long) (to.x - from.x) * (y - from.y) - (long) (x - from.x) * (to.y - from.y);
    }

    /** Going clockwise on the screen, left edges rise and top edges run to the right. */
    private static boolean inside(Vertex from, Vertex to, int x, int y) {
        long side = side(from, to, x, y);
        return side > 0 || (side == 0 && (to.y < from.y || (to.y == from.y && to.x > from.x)));
    }

    private static boolean tooFar(Vertex a, Vertex b) {
        return Math.abs(a.x - b.x) > 1023 || Math.abs(a.y - b.y) > 511;
    }

    private void lines(int first) {
        Vertex from = vertex(first, in.get(), 0);
        do {
            Vertex to = vertex(opcodeBit(4) ? in.get() : first, in.get(), 0);
            if (!tooFar(from, to)) {
                boolean exchange = from.x > to.x || (from.x == to.x && from.y != to.y);
                line(exchange ? to : from, exchange ? from : to);
                commit();
            }
            from = to;
        } while (opcodeBit(3) && (in.get(in.position()) & 0xF000F000) != 0x50005000);
        if (opcodeBit(3)) {
            in.get();
        }
    }

    private void line(Vertex a, Vertex b) {
        int dx = b.x - a.x;
        int dy = b.y - a.y;
        int k = Math.max(dx, Math.abs(dy));
        int[] values = new int[5];
        for (int i = 0; i <= k; i++) {
            for (int c = 0; c < 3; c++) {
                int step = k == 0 ? 0 : 4096 * (b.attribute(c) - a.attribute(c)) / k;
                values[c] = (4096 * a.attribute(c) + 2048 + i * step) >> 12;
            }
            int x = k == 0 ? 0 : Math.floorDiv(2 * i * dx + k - 1, 2 * k);
            int y = k == 0 ? 0 : Integer.signum(dy) * Math.floorDiv(2 * i * Math.abs(dy) + k, 2 * k);
            plot(a.x + x, a.y + y, values, false, true);
        }
    }

    private void rectangle(int first) {
        Vertex a = vertex(first, in.get(), opcodeBit(2) ? in.get() : 0);
        int size = bits(opcode, 3, 2) == 0 ? in.get() : new int[] {0, 0x10001, 0x80008, 0x100010}[bits(opcode, 3, 2)];
        if (opcodeBit(2)) {
            loadPalette(a.uv);
        }
        for (int row = 0; row < bits(size, 16, 9); row++) {
            for (int column = 0; column < bits(size, 0, 10); column++) {
                int u = bits(settings[1], 12, 1) == 1 ? (a.attribute(3) | 1) - column : a.attribute(3) + column;
                int v = bits(settings[1], 13, 1) == 1 ? a.attribute(4) - row : a.attribute(4) + row;
                int[] values = {a.attribute(0), a.attribute(1), a.attribute(2), u & 255, v & 255};
                plot(a.x + column, a.y + row, values, opcodeBit(2), false);
            }
        }
        commit();
    }

    private void plot(int x, int y, int[] values, boolean textured, boolean dithers) {
        if (x < bits(settings[3], 0, 10)
                || x > bits(settings[4], 0, 10)
                || y < bits(settings[3], 10, 10)
                || y > bits(settings[4], 10, 10)
                || y > 511) {
            return;
        }
        int texel = textured ? texel(windowed(values[3], 0), windowed(values[4], 5)) : 0;
        if (textured && texel == 0) {
            return;
        }
        int dither = dithers && bits(settings[1], 9, 1) == 1 ? DITHER[y % 4][x % 4] : 0;
        int pixel = texel & 0x8000;
        for (int c = 0; c < 3; c++) {
            int wide = textured ? bits(texel, 5 * c, 5) * values[c] / 16 : values[c];
            int front = textured && opcodeBit(0) ? bits(texel, 5 * c, 5) : clamp(wide + dither, 255) / 8;
            if (opcodeBit(1) && (!textured || texel >= 0x8000)) {
                int back = bits(get(x, y), 5 * c, 5);
                int[] modes = {(back + front) / 2, back + front, back - front, back + front / 4};
                front = clamp(modes[bits(settings[1], 5, 2)], 31);
            }
            pixel |= front << (5 * c);
        }
        pending.add(new int[] {x, y, pixel});
    }

    private int windowed(int coordinate, int firstBit) {
        int mask = bits(settings[2], firstBit, 5);
        return (coordinate & ~(8 * mask)) | (8 * (bits(settings[2], firstBit + 10, 5) & mask));
    }

    private int texel(int u, int v) {
        int x = 64 * bits(settings[1], 0, 4);
        int y = 256 * bits(settings[1], 4, 1) + v;
        return switch (bits(settings[1], 7, 2)) {
            case 0 -> palette[bits(get(x + u / 4, y), u % 4 * 4, 4)];
            case 1 -> palette[bits(get(x + u / 2, y), u % 2 * 8, 8)];
            default -> get(x + u, y);
        };
    }

    private void loadPalette(int uvWord) {
        int address = bits(uvWord, 16, 15);
        int entries = new int[] {16, 256, 0, 0}[bits(settings[1], 7, 2)];
        if (entries > 0 && (address != paletteAddress || entries > palette.length)) {
            paletteAddress = address;
            palette = new int[entries];
            for (int i = 0; i < entries; i++) {
                palette[i] = get(address % 64 * 16 + i, address / 64);
            }
        }
    }

    private void fill(int colour, int position, int size) {
        int pixel = bits(colour, 3, 5) | bits(colour, 11, 5) << 5 | bits(colour, 19, 5) << 10;
        for (int row = 0; row < bits(size, 16, 9); row++) {
            for (int column = 0; column < (bits(size, 0, 10) + 15) / 16 * 16; column++) {
                vram[index(bits(position, 0, 10) / 16 * 16 + column, (position >> 16) + row)] = (short) pixel;
            }
        }
    }

    private void copy(int from, int to, int size) {
        for (int row = 0; row < height(size); row++) {
            for (int column = 0; column < width(size); column++) {
                pending.add(new int[] {to + column, (to >> 16) + row, get(from + column, (from >> 16) + row)});
            }
            commit();
        }
    }

    private void upload(int to, int size) {
        int word = 0;
        for (int i = 0; i < width(size) * height(size); i++) {
            word = i % 2 == 0 ? in.get() : word >>> 16;
            store(to + i % width(size), (to >> 16) + i / width(size), word & 0xFFFF);
        }
    }

    private void download(int from, int size) {
        int count = width(size) * height(size);
        for (int i = 0; i < count; i += 2) {
            int low = get(from + i % width(size), (from >> 16) + i / width(size));
            int high = i + 1 == count ? 0 : get(from + (i + 1) % width(size), (from >> 16) + (i + 1) / width(size));
            wordsRead.add(high << 16 | low);
        }
    }

    private void commit() {
        pending.forEach(pixel -> store(pixel[0], pixel[1], pixel[2]));
        pending.clear();
    }

    private void store(int x, int y, int pixel) {
        if (bits(settings[6], 1, 1) == 0 || get(x, y) < 0x8000) {
            vram[index(x, y)] = (short) (pixel | bits(settings[6], 0, 1) << 15);
        }
    }

    private int get(int x, int y) {
        return vram[index(x, y)] & 0xFFFF;
    }

    private Vertex vertex(int colour, int position, int uv) {
        return new Vertex(
                signed(position, 0) + signed(settings[5], 0),
                signed(position, 16) + signed(settings[5], 11),
                colour,
                uv);
    }

    private boolean opcodeBit(int bit) {
        return bits(opcode, bit, 1) == 1;
    }

    private static int index(int x, int y) {
        return Math.floorMod(y, 512) * 1024 + Math.floorMod(x, 1024);
    }

    private static int width(int size) {
        return bits(size - 1, 0, 10) + 1;
    }

    private static int height(int size) {
        return bits((size >> 16) - 1, 0, 9) + 1;
    }

    private static int signed(int word, int firstBit) {
        return bits(word, firstBit, 10) - 1024 * bits(word, firstBit + 10, 1);
    }

    private static int bits(int word, int first, int count) {
        return (word >>> first) & ((1 << count) - 1);
    }

    private static int clamp(int value, int max) {
        return Math.max(0, Math.min(max, value));
    }
}
