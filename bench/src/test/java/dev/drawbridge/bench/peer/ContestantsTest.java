package dev.drawbridge.bench.peer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.DrawRecorder;
import dev.drawbridge.bench.scene.DrawScript;
import dev.drawbridge.bench.scene.ExpectedPicture;
import dev.drawbridge.bench.scene.Shape;
import dev.drawbridge.memory.GuestMemory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContestantsTest {
    private static final DrawList LIST = new DrawList(150, 5);

    @ParameterizedTest
    @ValueSource(strings = {"drawbridge", "hand-written", "bgfx"})
    void drawsEachShapeAsWorkedOut(String who) {
        try (Contestant contestant = open(who)) {
            int frame = 0;
            for (Shape shape : Shape.values()) {
                DrawScript script = new DrawScript(LIST, shape, LIST.draws());
                for (int lap = 0; lap <= Contestant.FRAMES_IN_FLIGHT; lap++) {
                    contestant.awaitRoom();
                    contestant.draw(script, ++frame);
                }
                contestant.finish();

                assertThat(contestant.hasRoom()).isTrue();
                assertThat(contestant.hasSettled()).isTrue();
                assertThat(contestant.picture().differingPixels(ExpectedPicture.of(script, frame)))
                        .as("%s", shape)
                        .isZero();
            }
            assertThat(contestant.counters().getOrDefault(Counter.VALIDATION_ERRORS.key(), 0L))
                    .isZero();
        }
    }

    private static Contestant open(String who) {
        String device;
        try (Drawbridge bridge = Drawbridge.open(GuestMemory.create())) {
            device = bridge.device().name();
        }
        return switch (who) {
            case "drawbridge" ->
                ByDrawbridge.open(LIST, DrawRecorder.USUAL_RAM_BYTES, Options.DEFAULTS.with(Option.VALIDATION, true));
            case "hand-written" -> ByHand.open(LIST, device, true);
            default -> ByBgfx.open(LIST, device);
        };
    }
}
