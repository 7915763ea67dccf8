package dev.drawbridge.agx.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RunsTest {
    private static final int SIZE = 24;

    @Property(tries = 200, seed = "1")
    void agreesWithAnArray(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Runs runs = new Runs(0);
        long[] flat = new long[SIZE];
        for (int step = 0; step < 20; step++) {
            Runs before = new Runs(0);
            runs.copyTo(before, 0, SIZE);
            long[] flatBefore = flat.clone();
            int start = random.nextInt(SIZE);
            int end = random.nextInt(start, SIZE + 1);
            long value = random.nextInt(3);
            runs.set(start, end, value);
            Arrays.fill(flat, start, end, value);

            long[] visited = new long[SIZE];
            runs.forEach(0, SIZE, (from, to, seen) -> Arrays.fill(visited, (int) from, (int) to, seen));
            assertThat(visited).isEqualTo(flat);
            assertThat(runs.mismatch(before, 0, SIZE))
                    .isEqualTo(Math.floorMod(Arrays.mismatch(flat, flatBefore), SIZE + 1));
            assertThat(runs.anyMatch(3, 9, seen -> seen == 2))
                    .isEqualTo(Arrays.stream(flat, 3, 9).anyMatch(seen -> seen == 2));
        }
    }
}
