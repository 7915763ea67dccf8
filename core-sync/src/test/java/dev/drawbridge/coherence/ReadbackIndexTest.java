package dev.drawbridge.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReadbackIndexTest {
    @Test
    void findsWhatAListFinds() {
        Random random = new Random(1);
        ReadbackIndex index = new ReadbackIndex();
        List<Readback> all = new ArrayList<>();
        for (int serial = 0; serial < 1500; serial++) {
            long start = random.nextInt(500);
            long end = start + 1 + random.nextInt(1 << random.nextInt(8));
            assertThat(index.meeting(start, end))
                    .containsExactlyInAnyOrderElementsOf(all.stream()
                            .filter(readback -> readback.start < end && start < readback.end)
                            .toList());
            all.add(new Readback(null, start, end, null, 0, true, serial, Set.of()));
            index.add(all.get(all.size() - 1));
            while (random.nextInt(200) < all.size()) {
                index.remove(all.remove(random.nextInt(all.size())));
            }
        }
    }
}
