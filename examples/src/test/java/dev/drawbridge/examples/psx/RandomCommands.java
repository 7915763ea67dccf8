package dev.drawbridge.examples.psx;

import java.util.Random;
import java.util.stream.IntStream;

/**
 * Seeded GP0 commands of every kind. They crowd round one spot, often at an edge of VRAM, and take textures and
 * palettes from there too, so that most read what a recent one wrote.
 */
final class RandomCommands {
    private final Random random;
    private final IntStream.Builder words = IntStream.builder();
    private final int spotX;
    private final int spotY;
    private final int[] palettes = new int[3];
    private int offsetX;
    private int offsetY;

    private RandomCommands(long seed) {
        random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        spotX = random.nextBoolean() ? 1000 : random.nextInt(1024);
        spotY = random.nextBoolean() ? 490 : random.nextInt(512);
        for (int i = 0; i < palettes.length; i++) {
            palettes[i] = (near(spotY, 30) & 511) << 6 | (near(spotX, 30) & 1023) / 16;
        }
    }

    static int[] stream(long seed, int commandCount) {
        RandomCommands commands = new RandomCommands(seed);
        commands.add(0xE100_0000, 0xE200_0000, 0xE300_0000, 0xE40F_FFFF, 0xE500_0000, 0xE600_0000);
        for (int i = 0; i < commandCount; i++) {
            commands.addCommand();
        }
        return commands.words.build().toArray();
    }

    /** Returns an upload of noise to all of VRAM, with some transparent texels in it. */
    static int[] noise(long seed) {
        IntStream pixels = new Random(seed).ints(1024 * 512 / 2).map(word -> word % 7 == 0 ? word << 16 : word);
        return IntStream.concat(IntStream.of(0xA000_0000, 0, 0), pixels).toArray();
    }

    private void addCommand() {
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3, 4 -> polygon();
            case 5, 6 -> line();
            case 7, 8, 9, 10 -> rectangle();
            case 11 -> add(command(0x80, 32), position(), position(), size(40));
            case 12 -> upload();
            case 13 -> rareCommand();
            case 14, 15, 16 -> add(0xE100_0000 | (random.nextInt(1 << 14) & ~0x1F) | page());
            case 17 -> add(0xE200_0000 | (oneIn(3) ? random.nextInt(1 << 24) : 0));
            case 18 -> add(0xE600_0000 | (oneIn(2) ? random.nextInt(4) : 0));
            default -> areaOrOffset();
        }
    }

    private void rareCommand() {
        switch (random.nextInt(5)) {
            case 0 -> add(command(0x01, 1));
            case 1 -> add(command(0x02, 1), position(), pair(random.nextInt(40), random.nextInt(20)));
            case 2 -> add(command(0xC0, 32), position(), size(30));
            case 3 -> add(command(0x03, 29), command(0xE7, 25), 0); // These do nothing.
            default -> { // A copy onto itself, moved by a little.
                int source = position();
                add(command(0x80, 1), source, source + pair(near(0, 3), near(0, 3)), size(24));
            }
        }
    }

    private void areaOrOffset() {
        if (oneIn(2)) {
            offsetX = oneIn(2) ? 0 : Math.min(1023, near(spotX, 500));
            offsetY = oneIn(2) ? 0 : near(0, 500);
            add(0xE500_0000 | (offsetY & 0x7FF) << 11 | (offsetX & 0x7FF));
        } else if (oneIn(2)) {
            add(0xE300_0000, 0xE40F_FFFF);
        } else {
            add(0xE300_0000 | Math.max(0, near(spotY - 30, 30)) << 10 | Math.max(0, near(spotX - 30, 30)));
            add(0xE400_0000 | near(spotY + 30, 30) << 10 | Math.min(1023, near(spotX + 30, 30)));
        }
    }

    private void polygon() {
        int command = command(0x20, 32);
        int reach = reach();
        add(command);
        for (int corner = 0; corner < (bit(command, 27) ? 4 : 3); corner++) {
            if (corner > 0 && bit(command, 28)) {
                add(random.nextInt());
            }
            add(vertex(reach));
            if (bit(command, 26)) {
                add(pair(texel(), corner == 0 ? palette() : (random.nextInt() & ~0x1F) | page()));
            }
        }
    }

    private void line() {
        int command = command(0x40, 32);
        int reach = reach();
        add(command, vertex(reach));
        for (int left = bit(command, 27) ? 1 + random.nextInt(4) : 1; left > 0; left--) {
            if (bit(command, 28)) {
                add(random.nextInt(1 << 24));
            }
            add(vertex(reach) & 0x0FFF_FFFF); // Never an end mark.
        }
        if (bit(command, 27)) {
            add(0x5000_5000 | (random.nextInt() & 0x0FFF_0FFF));
        }
    }

    private void rectangle() {
        int command = command(0x60, 32);
        add(command, vertex(50));
        if (bit(command, 26)) {
            add(pair(texel(), palette()));
        }
        if (!bit(command, 27) && !bit(command, 28)) {
            add(pair(random.nextInt(oneIn(20) ? 1024 : 40), random.nextInt(40)));
        }
    }

    private void upload() {
        int width = 1 + random.nextInt(60);
        int height = 1 + random.nextInt(8);
        add(command(0xA0, 32), position(), pair(width, height));
        random.ints((width * height + 1) / 2).forEach(words);
    }

    /** Tiny shapes meet the ties and the degenerate cases, and huge ones the limits. */
    private int reach() {
        return oneIn(40) ? 600 : oneIn(4) ? 3 : 50;
    }

    private int vertex(int reach) {
        return pair(near(spotX, reach) - offsetX, near(spotY, reach) - offsetY);
    }

    private int position() {
        return pair(near(spotX, 50), near(spotY, 50));
    }

    private int size(int limit) {
        return pair(oneIn(30) ? 0 : 1 + random.nextInt(limit), 1 + random.nextInt(limit));
    }

    private int page() {
        return oneIn(3) ? random.nextInt(32) : (spotY / 256) << 4 | ((spotX / 64 - random.nextInt(2)) & 15);
    }

    private int texel() {
        return (near(spotY, 40) & 255) << 8 | random.nextInt(256);
    }

    private int palette() {
        return palettes[oneIn(4) ? random.nextInt(palettes.length) : 0] | random.nextInt(2) << 15;
    }

    private int command(int firstOpcode, int opcodes) {
        return (firstOpcode + random.nextInt(opcodes)) << 24 | random.nextInt(1 << 24);
    }

    private int near(int centre, int reach) {
        return centre - reach + random.nextInt(2 * reach + 1);
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    private void add(int... more) {
        IntStream.of(more).forEach(words);
    }

    private static boolean bit(int word, int bit) {
        return (word >> bit & 1) == 1;
    }

    private static int pair(int low, int high) {
        return high << 16 | (low & 0xFFFF);
    }
}
