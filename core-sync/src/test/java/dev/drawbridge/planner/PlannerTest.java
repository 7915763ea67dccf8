package dev.drawbridge.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated games leave the checker nothing to find. */
class PlannerTest {
    private static final long FIRST_SEED = Long.getLong("planner.seed", 1);
    private static final int GAMES = Integer.getInteger("planner.games", 4);
    private static final int COMMANDS = 1000;

    /** The paths must all run, or the games would prove nothing about them. */
    record Setup(Gpu gpu, Options options, int share, Set<Counter> paths) {}

    static List<Setup> setups() {
        Options tight = Options.DEFAULTS
                .with(Option.STAGING_BYTES, 2048)
                .with(Option.MEMORY_BUDGET_BYTES, 140_000)
                .with(Option.BATCHES_IN_FLIGHT, 2)
                .with(Option.IMPORT_THRESHOLD_BYTES, 0)
                .with(Option.PRIVATE_VERSION_VERTICES, 4);
        Options plain = Options.DEFAULTS.withShortcuts(false);
        return List.of(
                new Setup(
                        Gpu.DISCRETE,
                        Options.DEFAULTS.with(Option.IMPORT_THRESHOLD_BYTES, 1024),
                        4,
                        Set.of(
                                Counter.DIRECT_WRITES,
                                Counter.PRIVATE_VERSIONS,
                                Counter.ORDERED_COPIES,
                                Counter.HOISTED_COMMANDS,
                                Counter.TRAILING_COMMANDS,
                                Counter.EARLY_COMMANDS,
                                Counter.HOST_TRANSFERS,
                                Counter.LARGE_VERSIONS,
                                Counter.IN_PLACE_ACCESSES,
                                Counter.DEFERRED_IMPORTS,
                                Counter.MIRRORED_REREADS,
                                Counter.IN_PASS_BARRIERS,
                                Counter.INTERLOCKED_DRAWS,
                                Counter.IN_PLACE_SAMPLES,
                                Counter.LOAD_CLEARS,
                                Counter.WIDENED_DRAWS,
                                Counter.MERGED_DRAWS,
                                Counter.STREAK_DRAWS,
                                Counter.REPEATED_DRAWS,
                                Counter.PUSHED_UNIFORMS,
                                Counter.KNOWN_INDEX_RANGES,
                                Counter.TEXTURE_LOADS,
                                Counter.STREAMED_COPIES,
                                Counter.SHARED_LISTS,
                                Counter.THREADED_BATCHES)),
                new Setup(
                        Gpu.TILER,
                        Options.DEFAULTS,
                        2,
                        Set.of(
                                Counter.TILE_READS,
                                Counter.SNAPSHOT_REUSES,
                                Counter.IN_PLACE_ACCESSES,
                                Counter.REPACKS,
                                Counter.CONVERSION_REUSES)),
                new Setup(Gpu.SMALL_BAR, Options.DEFAULTS, 1, Set.of(Counter.STAGED_WRITES)),
                new Setup(Gpu.DISCRETE, tight, 1, Set.of(Counter.EVICTIONS, Counter.ORDERED_COPIES)),
                new Setup(
                        Gpu.DISCRETE,
                        tight.with(Option.EAGER, true),
                        1,
                        Set.of(Counter.EVICTIONS, Counter.PLANNED_PASSES)),
                new Setup(Gpu.DISCRETE, plain, 1, Set.of(Counter.ORDERED_COPIES, Counter.SNAPSHOTS, Counter.STALLS)),
                new Setup(Gpu.TILER, plain, 1, Set.of(Counter.ORDERED_COPIES, Counter.SNAPSHOTS)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("setups")
    void noBarrierIsMissingAndNoByteInUseIsWritten(Setup setup) {
        Set<Counter> notRun = EnumSet.copyOf(setup.paths);
        for (long seed = FIRST_SEED; seed < FIRST_SEED + (long) GAMES * setup.share; seed++) {
            Guest guest = new Guest(setup.gpu, setup.options, seed);
            assertThat(new Game(guest, seed).play(COMMANDS))
                    .as("seed %d on a %s GPU with %s, after%n%s", seed, setup.gpu, setup.options, guest.log)
                    .isEmpty();
            notRun.removeIf(path -> guest.totals().get(path) > 0);
        }
        assertThat(notRun).as("paths that no game took").isEmpty();
    }
}
