package dev.drawbridge.bench.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Counter;
import dev.drawbridge.bench.peer.Contestant;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Draws;
import dev.drawbridge.bench.scene.Shape;
import dev.drawbridge.bench.scene.TimedScenes;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RaceTest {
    private static final Settings DEFAULTS = new Settings(List.of());
    private static final Duration BRIEF = Duration.ofMillis(1);

    private final Figures figures = new Figures();

    @Test
    void aLaneThatThrowsOrDiesCostsNoOtherItsFigures() {
        Lane<Integer> sound;
        try (Race race = new Race(DEFAULTS, BRIEF, figures)) {
            Worker worker = race.newWorker();
            race.add("thrower", worker, (held, nanos) -> {
                throw new IllegalArgumentException("no good");
            });
            race.add("crasher", race.newWorker(), (held, nanos) -> {
                Runtime.getRuntime().halt(7);
                return 0;
            });
            sound = race.add("sound", worker, (held, nanos) -> {
                System.out.print("a driver's chatter, with no end of line");
                return 42;
            });
            race.run();
        }

        assertThat(sound.rounds()).containsOnly(42).hasSize(Race.ROUNDS);
        assertThat(figures.failures())
                .containsExactly(
                        "thrower: java.lang.IllegalArgumentException: no good", "crasher: its JVM ended with status 7");
    }

    @Test
    void aWorkerThatHangsIsEnded() {
        Worker worker = new Worker(Duration.ofMillis(100));

        assertThatThrownBy(() -> worker.run((held, nanos) -> new CompletableFuture<Integer>().join(), 0))
                .hasMessageContaining("late");
        assertThat(worker.stop().join()).isTrue();
    }

    @Test
    void theDrawsRaceHasFiguresForEveryone() {
        DrawsRace.run(new DrawList(50, 3), DEFAULTS, BRIEF, figures, new PrintWriter(new StringWriter()));

        assertThat(figures.failures()).isEmpty();
        assertThat(figures.values())
                .containsKeys(
                        "device",
                        "sameState.drawbridge.wallNanos",
                        "newUniforms.handWritten.cpuNanos",
                        "newTextures.bgfx.cpuNanosMost");
    }

    @Test
    void aWrongPictureFailsItsTrial() throws Exception {
        record OneDrawShort(DrawList list) implements Entrant {
            @Override
            public Contestant open() {
                return new Entrant.Library(new DrawList(list.draws() - 1, 1), Draws.USUAL_RAM_BYTES, DEFAULTS).open();
            }
        }
        Held held = new Held();

        assertThatThrownBy(() -> new DrawTrial(new OneDrawShort(new DrawList(20, 1)), Shape.SAME_STATE).run(held, 0))
                .hasMessage("6 pixels are wrong");
        held.closeAll();
    }

    @Test
    void verticesInPlaceAndMirroredMakeOnePictureAndAreTimedOnTheGpu() throws Exception {
        Held held = new Held();
        Show show = new Show.BuiltIn(TimedScenes.FETCH_LARGE);
        Settings validated = DEFAULTS.with("validation=on");
        SceneTrial.Round imported = new SceneTrial(show, validated).run(held, 0);
        SceneTrial.Round mirrored = new SceneTrial(show, validated.with("imports=off")).run(held, 0);
        held.closeAll();

        assertThat(imported.firstPicture())
                .isEqualTo(mirrored.firstPicture())
                .isNotEqualTo(Arrays.hashCode(new int[256 * 256]));
        assertThat(imported.counted().get(Counter.IN_PLACE_ACCESSES.key())).isPositive();
        assertThat(mirrored.counted().get(Counter.IN_PLACE_ACCESSES.key())).isZero();
        assertThat(imported.gpuMillis()).hasSize(1).allMatch(millis -> millis > 0);
    }
}
