package dev.drawbridge.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.internal.AddressSpace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpanTest {
    private static final int PAGES = 64;
    private static final int PAGE_BYTES = 8;
    private static final int BACKING_BYTES = 256;

    @Test
    void overlapsAreFoundThroughScatteredAliases() {
        Random random = new Random(1);
        GuestMemory memory = GuestMemory.create();
        List<Backing> backings = List.of(Backing.of(new byte[BACKING_BYTES]), Backing.of(new byte[BACKING_BYTES]));
        int[] cells = new int[PAGES * PAGE_BYTES];
        for (int address = 0; address < cells.length; address += PAGE_BYTES) {
            int backing = random.nextInt(2);
            int offset = random.nextInt(BACKING_BYTES - PAGE_BYTES);
            memory.map(address, backings.get(backing), offset, PAGE_BYTES, MappingKind.ORDERED);
            for (int at = 0; at < PAGE_BYTES; at++) {
                cells[address + at] = backing * BACKING_BYTES + offset + at;
            }
        }
        Span[] spans = {new Span(), new Span()};
        int overlapping = 0;
        for (int round = 0; round < 1000; round++) {
            BitSet[] used = {new BitSet(), new BitSet()};
            for (int i = 0; i < spans.length; i++) {
                int bytes = 1 + random.nextInt(60);
                int address = random.nextInt(cells.length - bytes);
                spans[i].resolve(((AddressSpace) memory).lease(), "span", address, bytes, false);
                Arrays.stream(cells, address, address + bytes).forEach(used[i]::set);
                assertThat(spans[i].overlapsItself()).isEqualTo(used[i].cardinality() < bytes);
            }
            assertThat(spans[0].overlaps(spans[1])).isEqualTo(used[0].intersects(used[1]));
            overlapping += used[0].intersects(used[1]) ? 1 : 0;
        }
        assertThat(overlapping).isBetween(200, 800);
    }
}
