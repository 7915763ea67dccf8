package dev.drawbridge.agx.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.agx.Rig;
import dev.drawbridge.agx.TappedRun;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.agx.codec.KernelCommand;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which kernel commands there are, and what they wait for. */
class OrderingTest {
    private final Rig rig = new Rig(Chip.G17P);
    private final Recorder recorder = rig.recorder;

    @AfterEach
    void nothingIsStale() {
        assertThat(rig.finish(Counter.STALE_READS)).isZero();
        rig.close();
    }

    /** Describes each submit's commands by kind, vdm_barrier and cdm_barrier. */
    private static List<String> submitsOf(Rig rig) {
        assertThat(rig.finish(Counter.STALE_READS)).isZero();
        return rig.run.submits.stream()
                .map(submit -> submit.stream()
                        .map(OrderingTest::describe)
                        .collect(Collectors.joining())
                        .replace("65535", "-")
                        .strip())
                .toList();
    }

    private static String describe(KernelCommand command) {
        if (command instanceof KernelCommand.Compute compute) {
            return " C(" + compute.vdmBarrier() + "," + compute.cdmBarrier() + ")";
        }
        return command instanceof KernelCommand.Render render
                ? " R(" + render.vdmBarrier() + "," + render.cdmBarrier() + ")"
                : "";
    }

    private void chain(Rig on) {
        on.recorder.fill(Rig.PLAIN, Rig.PAGE, 1);
        on.drawTextured(Rig.OTHER, Rig.PLAIN);
        on.drawTextured(Rig.OTHER + Rig.PAGE, Rig.OTHER);
        on.recorder.copy(Rig.OTHER + Rig.PAGE, Rig.PLAIN + Rig.PAGE, 4);
    }

    @Test
    void headersNameWhatACommandDependsOn() {
        chain(rig);
        assertThat(submitsOf(rig)).containsExactly("C(-,-) R(-,1) R(1,-) C(2,1)");
        assertThat(rig.run.barriers).containsExactly(Rig.STRONG, Rig.STRONG, Rig.WEAK);
        assertThat(rig.finish(Counter.BARRIERS)).isEqualTo(3);
    }

    @Test
    void aBatchIsSplitAtTheCommandLimitAndThenWaitsForEarlierSubmits() {
        TappedRun run = new TappedRun(Chip.G17P, 1, 6);
        run.commandsPerSubmit = 2;
        try (Rig split = new Rig(Chip.G17P, Options.DEFAULTS, run, backend -> backend)) {
            chain(split);
            assertThat(submitsOf(split)).containsExactly("C(-,-) R(-,1)", "R(0,-) C(1,0)");
            assertThat(split.finish(Counter.BATCHES)).isOne();
        }
    }

    @Test
    void independentWorkWaitsForNothingAndItsBarriersAreDropped() {
        recorder.fill(Rig.PLAIN, 4, 1);
        recorder.barrier();
        rig.draw(Rig.page(Rig.OTHER));
        recorder.barrier();
        rig.draw(Rig.page(Rig.OTHER));
        recorder.fill(Rig.PLAIN + 4, 4, 1);
        assertThat(submitsOf(rig)).containsExactly("R(-,-) C(-,-)");
        assertThat(rig.run.barriers).containsExactly(Rig.WEAK, Rig.WEAK);
        assertThat(rig.finish(Counter.DROPPED_BARRIERS)).isEqualTo(2);
        assertThat(rig.finish(Counter.BARRIERS)).isZero();
    }

    @Test
    void commandBuffersMergeButATimestampEndsTheCommand() {
        for (int i = 0; i < 200; i++) {
            recorder.fill(Rig.PLAIN, 4, i);
            recorder.endCommandBuffer();
        }
        recorder.timestamp(7);
        recorder.copyQueries(7, 1, Rig.OTHER);
        assertThat(submitsOf(rig)).containsExactly("C(-,-) C(-,1)");
        assertThat(((KernelCommand.Compute) rig.run.submits.get(0).get(0)).timestampOffset())
                .isEqualTo(56);
    }

    @Test
    void aTimestampFollowsEarlierPasses() {
        rig.draw(Rig.page(Rig.PLAIN));
        recorder.timestamp(0);
        assertThat(submitsOf(rig)).containsExactly("R(-,-) C(1,-)");
    }

    @Test
    void aDrawThatReadsItsOwnTargetGetsASnapshot() {
        rig.draw(Rig.page(Rig.PLAIN));
        rig.drawTextured(Rig.PLAIN, Rig.PLAIN);
        assertThat(submitsOf(rig)).containsExactly("R(-,-) C(1,-) R(1,1)");
        assertThat(rig.finish(Counter.SNAPSHOTS)).isOne();
    }

    @ParameterizedTest
    @CsvSource({"true,true,1", "false,true,3", "true,false,3"})
    void clearsOfColourAndDepthShareThePassOfTheDraw(boolean wide, boolean waiting, int passes) {
        try (Rig on = new Rig(
                Chip.G17P, Options.DEFAULTS.with(Option.WIDE_PASSES, wide).with(Option.WAITING_CLEARS, waiting))) {
            on.clear(Rig.PLAIN);
            on.recorder.depthTarget(Surface.of(Rig.OTHER, Format.D32_FLOAT, 16, 16));
            on.recorder.clearDepth(1);
            on.recorder.depthStencil(DepthStencil.depth(Compare.LESS, true));
            on.draw(Rig.page(Rig.PLAIN));
            assertThat(on.finish(Counter.RENDER_PASSES)).isEqualTo(passes);
            assertThat(on.finish(Counter.STALE_READS)).isZero();
        }
    }
}
