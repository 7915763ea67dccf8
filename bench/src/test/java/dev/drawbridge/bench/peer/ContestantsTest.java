package dev.drawbridge.bench.peer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Draws;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.bench.scene.Shape;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContestantsTest {
    private static final DrawList LIST = new DrawList(300, 5);

    @ParameterizedTest
    @ValueSource(strings = {"drawbridge", "hand-written", "bgfx"})
    void drawsEachShapeAsWorkedOut(String who) {
        try (Contestant contestant = open(who)) {
            int frame = 0;
            for (Shape shape : Shape.values()) {
                for (int lap = 0; lap <= Contestant.FRAMES_IN_FLIGHT; lap++) {
                    contestant.awaitRoom();
                    contestant.draw(shape, ++frame);
                }
                contestant.finish();

                assertThat(contestant.hasRoom()).isTrue();
                assertThat(contestant.picture().differingPixels(LIST.expected(shape, frame)))
                        .as("%s", shape)
                        .isZero();
            }
            assertThat(contestant.counters().getOrDefault(Counter.VALIDATION_ERRORS.key(), 0L))
                    .isZero();
        }
    }

    @Test
    void thePictureShowsEveryDrawAndItsUniforms() {
        Picture empty = DrawList.picture(ByteBuffer.allocate(DrawList.SIDE * DrawList.SIDE * Integer.BYTES));
        Picture picture = LIST.expected(Shape.NEW_UNIFORMS, 1);

        assertThat(picture.differingPixels(empty)).isEqualTo(6L * LIST.draws());
        assertThat(picture.differingPixels(LIST.expected(Shape.NEW_UNIFORMS, 2)))
                .isEqualTo(6L * LIST.draws());
    }

    private static Contestant open(String who) {
        String device;
        try (Drawbridge bridge = Drawbridge.open(GuestMemory.create())) {
            device = bridge.device().name();
        }
        return switch (who) {
            case "drawbridge" ->
                ByDrawbridge.open(LIST, Draws.USUAL_RAM_BYTES, Options.DEFAULTS.with(Option.VALIDATION, true));
            case "hand-written" -> ByHand.open(LIST, device, true);
            default -> ByBgfx.open(LIST, device);
        };
    }
}
