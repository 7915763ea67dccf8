package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RangeIndexTest {
    private static final class Item extends RangeIndex.Entry {
        Item() {
            super(0, 0);
        }
    }

    @Test
    void findsWhatASortedListFindsWhileEntriesAreReused() {
        Random random = new Random(1);
        RangeIndex<Item> index = new RangeIndex<>();
        List<Item> all = new ArrayList<>();
        List<Item> removed = new ArrayList<>();
        for (int step = 0; step < 1500; step++) {
            long start = random.nextInt(500) - 250L;
            long end = start + 1 + random.nextInt(1 << random.nextInt(8));
            assertThat(List.copyOf(index.meeting(start, end)))
                    .isEqualTo(all.stream()
                            .filter(item -> item.start < end && start < item.end)
                            .sorted(Comparator.comparingLong(item -> item.start))
                            .toList());
            Item added = removed.isEmpty() ? new Item() : removed.remove(0);
            added.start = start;
            added.end = end;
            all.add(added);
            index.add(added);
            while (random.nextInt(200) < all.size()) {
                Item gone = all.remove(random.nextInt(all.size()));
                index.remove(gone);
                removed.add(gone);
            }
        }
    }
}
