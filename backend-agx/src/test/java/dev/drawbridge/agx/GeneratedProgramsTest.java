package dev.drawbridge.agx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.agx.model.DryRun;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The long run is the same tests with {@code -Dagx.programs=100000}. */
class GeneratedProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("agx.programs", 300);
    private static final long FIRST_SEED = Long.getLong("agx.seed", 0);

    @ParameterizedTest
    @EnumSource(Chip.class)
    void noReadIsStale(Chip chip) {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
            SplittableRandom random = new SplittableRandom(~seed);
            Options options = Options.DEFAULTS
                    .withShortcuts(random.nextInt(4) != 0)
                    .with(Option.BATCHES_IN_FLIGHT, random.nextInt(1, 9));
            TappedRun run = new TappedRun(chip, seed, DryRun.SCHEDULES);
            run.commandsPerSubmit = random.nextBoolean() ? 64 : random.nextInt(1, 4);
            try (Rig rig = new Rig(chip, options, run, backend -> backend)) {
                new GeneratedProgram(rig, seed, random.nextBoolean()).run();
                assertThat(run.reports).as("seed %d", seed).isEmpty();
                assertThat(rig.memory.isGpuOwned(Rig.PLAIN, Rig.POOL_BYTES)).isFalse();
                assertThat(rig.gpu.totals().get(Counter.MEMORY_SCOPE_FLUSHES)).isEqualTo(run.count(Rig.MEMORY));
            }
        }
    }

    @Test
    void nearlyEveryMemoryScopeWordIsNeeded() {
        long words = 0;
        long needed = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
            TappedRun intact = runWeakened(seed, -1);
            assertThat(intact.reports).as("seed %d", seed).isEmpty();
            for (int word = 0; word < intact.count(Rig.MEMORY); word++) {
                words++;
                needed += runWeakened(seed, word).reports.isEmpty() ? 0 : 1;
            }
        }
        System.out.printf(
                "%d programs: %d of %d memory-scope words are needed (%.2f%%)%n",
                PROGRAMS, needed, words, 100.0 * needed / words);
        assertThat(words).isGreaterThan(PROGRAMS);
        assertThat((double) needed / words).isGreaterThanOrEqualTo(0.95);
    }

    private static TappedRun runWeakened(long seed, int weakenedWord) {
        TappedRun run = new TappedRun(Chip.G17P, seed, DryRun.SCHEDULES);
        AtomicInteger seen = new AtomicInteger();
        run.rewrite = word -> word == Rig.MEMORY && seen.getAndIncrement() == weakenedWord ? Rig.STRONG : word;
        try (Rig rig = new Rig(Chip.G17P, Options.DEFAULTS, run, backend -> backend)) {
            new GeneratedProgram(rig, seed, true).run();
        }
        return run;
    }
}
