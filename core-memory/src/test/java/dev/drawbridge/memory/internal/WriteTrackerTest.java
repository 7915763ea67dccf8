package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WriteTrackerTest {
    private static final int SIZE = Leaves.LEAF_BYTES + 9000;

    @Property(tries = 100, seed = "3")
    void collectsExactlyWhatWasReported(@ForAll Random random) {
        HostMemory backing = (HostMemory) Backing.of(new byte[SIZE]);
        collect(backing, 0, SIZE, true);
        BitSet uncollected = new BitSet();
        for (int step = 0; step < 100; step++) {
            int start = offset(random);
            int end = endFor(start, random);
            if (random.nextBoolean()) {
                long epoch = backing.reports().epoch();
                boolean meetsCleanPage = false;
                for (int page = start & -Leaves.PAGE_BYTES; start < end && page < end; page += Leaves.PAGE_BYTES) {
                    meetsCleanPage |=
                            uncollected.get(page, page + Leaves.PAGE_BYTES).isEmpty();
                }
                backing.written(start, end - start);
                uncollected.set(start, end);
                assertThat(backing.reports().epoch() != epoch).isEqualTo(meetsCleanPage);
            } else {
                BitSet found = collect(backing, start, end, true);
                uncollected.xor(found);
                assertThat(uncollected.intersects(found)).as("invented a write").isFalse();
                assertThat(uncollected.get(start, end).isEmpty())
                        .as("found all")
                        .isTrue();
            }
        }
        assertThat(collect(backing, 0, SIZE, true)).isEqualTo(uncollected);
    }

    @Property(tries = 60, seed = "4")
    void comparisonFindsWhatChangedInTheSpan(@ForAll Memories kind, @ForAll boolean exact, @ForAll Random random) {
        Memories.Ram ram = kind.create(SIZE, WriteTracking.COMPARED);
        BitSet tracked = new BitSet();
        byte[] seen = new byte[SIZE];
        for (int step = 0; step < 60; step++) {
            int start = offset(random);
            int end = endFor(start, random);
            if (random.nextBoolean()) {
                int stride = 1 + random.nextInt(1 << random.nextInt(8));
                for (int at = start; at < end; at += stride) {
                    ram.store(at, (byte) random.nextInt(3));
                }
                continue;
            }
            BitSet changed = new BitSet();
            for (int at = start; at < end; at++) {
                changed.set(at, tracked.get(at) && seen[at] != ram.load(at));
                seen[at] = ram.load(at);
            }
            tracked.set(start, end);
            BitSet found = collect(ram.backing(), start, end, exact);
            assertThat(exact ? found : joinInPages(found)).isEqualTo(exact ? changed : joinInPages(changed));
            changed.andNot(found);
            assertThat(changed.isEmpty()).isTrue();
            ByteBuffer copy = ByteBuffer.allocate(end - start);
            ram.backing().copyOut(start, copy, 0, end - start);
            assertThat(copy.array()).isEqualTo(Arrays.copyOfRange(seen, start, end));
        }
    }

    @Test
    void capturesWhatWasComparedAndTakesNoWriteBackForAWrite() {
        byte[] ram = new byte[64];
        HostMemory backing = (HostMemory) Backing.of(ram, WriteTracking.COMPARED);
        collect(backing, 0, 8, true);
        ram[7] = 1;
        ram[8] = 2;
        ByteBuffer copy = ByteBuffer.allocate(2);

        backing.copyOut(7, copy, 0, 2);
        backing.copyIn(0, ByteBuffer.wrap(new byte[] {9}), 0, 1);

        assertThat(copy.array()).containsExactly(0, 2);
        assertThat(collect(backing, 0, 8, true).stream()).containsExactly(7);
    }

    @ParameterizedTest
    @EnumSource
    void resetForgetsEverything(WriteTracking tracking) {
        byte[] ram = new byte[64];
        HostMemory backing = (HostMemory) Backing.of(ram, tracking);
        collect(backing, 0, 64, true);
        ram[3] = 1;
        backing.written(3, 1);
        long epoch = backing.reports().epoch();

        backing.resetTracking();

        assertThat(backing.reports().epoch()).isNotEqualTo(epoch);
        assertThat(collect(backing, 0, 64, true).isEmpty()).isTrue();
    }

    private static BitSet collect(HostMemory backing, int start, int end, boolean exact) {
        BitSet found = new BitSet();
        WriteSink sink = (from, to) -> found.set((int) from, (int) to);
        backing.reports().collect(start, end, sink);
        if (backing.isCompared() && exact) {
            backing.compared().compareExactly(start, end, sink);
        } else if (backing.isCompared()) {
            backing.compared().collect(start, end, sink);
        }
        return found;
    }

    private static BitSet joinInPages(BitSet bytes) {
        BitSet joined = new BitSet();
        for (int at = bytes.nextSetBit(0); at >= 0; at = bytes.nextSetBit(joined.length())) {
            joined.set(at, bytes.previousSetBit(at | (Leaves.PAGE_BYTES - 1)) + 1);
        }
        return joined;
    }

    /** Stays around the edge between two leaves, so that spans meet often. */
    private static int offset(Random random) {
        return SIZE - random.nextInt(18_000);
    }

    private static int endFor(int start, Random random) {
        return Math.min(SIZE, start + random.nextInt(1 << random.nextInt(15)));
    }
}
