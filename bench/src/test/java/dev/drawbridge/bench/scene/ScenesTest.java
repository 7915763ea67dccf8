package dev.drawbridge.bench.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ScenesTest {
    private static final Options PLAIN = Options.DEFAULTS.withShortcuts(false);

    @Test
    void mapChurnChecksFewImportsForEachChange() {
        int frames = 12; // Long enough for unmapped memory to be used again.
        Outcome fast = run(Scenes.MAP_CHURN, Options.DEFAULTS.with(Option.IMPORT_THRESHOLD_BYTES, 0), frames);
        Outcome copied = run(Scenes.MAP_CHURN, Options.DEFAULTS.with(Option.ASSUME_DISCRETE, true), frames);

        assertSamePicture(fast, copied);
        assertSamePicture(fast, run(Scenes.MAP_CHURN, PLAIN, frames));
        assertThat(copied.count(Counter.LIVE_IMPORTS)).isZero();
        assertThat(fast.count(Counter.LIVE_IMPORTS)).isBetween(400L, 440L);
        assertThat(fast.count(Counter.REFRESHES)).isGreaterThanOrEqualTo(27L * frames);
        assertThat(fast.count(Counter.IMPORT_CHECKS))
                .isBetween(fast.count(Counter.REFRESHES), 4 * fast.count(Counter.REFRESHES));
    }

    @Test
    void vertexRewriteKeepsItsPass() {
        Outcome fast = run(Scenes.VERTEX_REWRITE, Options.DEFAULTS, 2);
        Outcome plain = run(Scenes.VERTEX_REWRITE, PLAIN, 2);

        assertSamePicture(fast, plain);
        assertThat(plain.count(Counter.RENDER_PASSES)).isGreaterThanOrEqualTo(50 * fast.count(Counter.RENDER_PASSES));
    }

    @Test
    void feedbackTakesNoSnapshots() {
        int frames = 10;
        Outcome fast = run(Scenes.FEEDBACK, Options.DEFAULTS, frames);
        Outcome plain = run(Scenes.FEEDBACK, PLAIN, frames);

        assertSamePicture(fast, plain);
        assertThat(fast.count(Counter.SNAPSHOTS)).isZero();
        assertThat(plain.count(Counter.SNAPSHOTS)).isEqualTo(4L * frames);
    }

    @Test
    void drawsMakesTenThousandInOnePass() {
        Outcome outcome = Scenes.DRAWS.run(new Stage("vulkan", Options.DEFAULTS), 1);

        assertThat(outcome.count(Counter.DRAWS)).isEqualTo(10_000);
        assertThat(outcome.count(Counter.RENDER_PASSES)).isOne();
    }

    @Test
    void theDemoNeedsFewerPassesWithShortcuts() {
        Outcome fast = run(Scenes.DEMO, Options.DEFAULTS, 1);
        Outcome plain = run(Scenes.DEMO, PLAIN, 1);

        assertSamePicture(fast, plain);
        assertThat(plain.count(Counter.RENDER_PASSES)).isGreaterThan(10 * fast.count(Counter.RENDER_PASSES));
    }

    private static Outcome run(Scenes scene, Options options, int frames) {
        Outcome outcome = scene.run(new Stage("vulkan", options.with(Option.VALIDATION, true)), frames);
        assertThat(outcome.count(Counter.VALIDATION_ERRORS))
                .as("validation messages")
                .isZero();
        assertThat(outcome.count(Counter.FRAMES)).isEqualTo(frames);
        return outcome;
    }

    private static void assertSamePicture(Outcome one, Outcome other) {
        assertThat(one.picture().differingPixels(other.picture()))
                .as("differing pixels")
                .isZero();
        BufferedImage image = one.picture().toImage();
        int[] upperHalf = image.getRGB(0, 0, image.getWidth(), image.getHeight() / 2, null, 0, image.getWidth());
        assertThat(Arrays.stream(upperHalf).distinct().count()).as("colours").isGreaterThan(100);
    }
}
