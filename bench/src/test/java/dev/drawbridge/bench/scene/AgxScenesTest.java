package dev.drawbridge.bench.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgxScenesTest {

    /** The scenes check what they read back, and throw if it is wrong. */
    @ParameterizedTest
    @CsvSource({"sparse-churn, 4", "queue-depth, 2"})
    void givesTheRightBytesOnVulkan(String scene, int frames) {
        Outcome outcome =
                Scenes.named(scene).run(new Stage("vulkan", Options.DEFAULTS.with(Option.VALIDATION, true)), frames);

        assertThat(outcome.count(Counter.VALIDATION_ERRORS)).isZero();
        assertThat(outcome.count(Counter.DISPATCHES)).isPositive();
    }

    @Test
    void sparseChurnNeedsAFewFlushesAFrame() {
        Outcome outcome = Scenes.SPARSE_CHURN.run(new Stage("agx", Options.DEFAULTS), 5);

        assertThat(outcome.count(Counter.STALE_READS)).isZero();
        assertThat(outcome.count(Counter.MEMORY_SCOPE_FLUSHES))
                .as("one for the alias, one for the host")
                .isEqualTo(2 * 5);
    }

    @Test
    void queueDepthFlushesOnceForEachHostRead() {
        Outcome outcome =
                Scenes.QUEUE_DEPTH.run(new Stage("agx", Options.DEFAULTS.with(Option.BATCHES_IN_FLIGHT, 16)), 2);

        assertThat(outcome.count(Counter.STALE_READS)).isZero();
        assertThat(outcome.count(Counter.MEMORY_SCOPE_FLUSHES))
                .as("each result, and the picture")
                .isEqualTo(2 * 32 + 1);
    }
}
