package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ByteSetTest {
    private static final int SIZE = 6 * Leaves.LEAF_BYTES;

    @Property(tries = 150, seed = "1")
    void agreesWithBitSet(@ForAll Random random, @ForAll boolean farOut) {
        long base = farOut ? (1L << 47) - SIZE : 0;
        ByteSet set = new ByteSet();
        BitSet model = new BitSet();
        for (int step = 0; step < 200; step++) {
            int start = nearAnEdge(random);
            int end = endFor(start, random);
            int choice = random.nextInt(50);
            if (choice == 0) {
                set.clear();
                model.clear();
            } else if (choice < 25) {
                set.add(base + start, base + end);
                model.set(start, end);
            } else {
                set.remove(base + start, base + end);
                model.clear(start, end);
            }
            assertThat(set.isEmpty()).isEqualTo(model.isEmpty());
            assertSameIn(set, base, model, Math.max(0, start - 1), end + 1);
            int probe = nearAnEdge(random);
            assertSameIn(set, base, model, probe, endFor(probe, random));
        }
        for (int at = 0; at < SIZE; at = model.get(at) ? model.nextClearBit(at) : nextSet(model, at, SIZE)) {
            assertSameIn(set, base, model, at, SIZE);
        }
    }

    @Test
    void stepsOverTerabytesOfNothing() {
        ByteSet set = new ByteSet();
        set.add(1L << 46, (1L << 46) + 1);
        set.add(5, 6);

        assertThat(set.nextSet(6, Long.MAX_VALUE)).isEqualTo(1L << 46);
        set.remove(0, Long.MAX_VALUE);
        assertThat(set.isEmpty()).isTrue();
    }

    private static void assertSameIn(ByteSet set, long base, BitSet model, int start, int end) {
        int firstSet = nextSet(model, start, end);
        int firstClear = Math.min(end, model.nextClearBit(start));
        assertThat(set.nextSet(base + start, base + end)).isEqualTo(base + firstSet);
        assertThat(set.nextClear(base + start, base + end)).isEqualTo(base + firstClear);
        assertThat(set.intersects(base + start, base + end)).isEqualTo(firstSet < end);
        assertThat(set.covers(base + start, base + end)).isEqualTo(firstClear == end);
    }

    private static int nextSet(BitSet model, int from, int limit) {
        int found = model.nextSetBit(from);
        return found < 0 ? limit : Math.min(found, limit);
    }

    private static int endFor(int start, Random random) {
        int end = random.nextInt(3) == 0 ? nearAnEdge(random) : start + random.nextInt(1 << random.nextInt(14));
        return Math.min(SIZE, Math.max(start, end));
    }

    /** Favours the edges of words, pages and leaves, where the faults would be. */
    private static int nearAnEdge(Random random) {
        int offset = random.nextInt(7) * Leaves.LEAF_BYTES
                + (random.nextInt(5) - 2) * Leaves.PAGE_BYTES
                + (random.nextInt(5) - 2) * Long.SIZE
                + (random.nextInt(3) - 1);
        return Math.max(0, Math.min(SIZE, offset));
    }
}
