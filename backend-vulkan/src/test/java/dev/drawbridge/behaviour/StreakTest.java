package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.spi.device.OutOfMemory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws that remember targets and bindings leave the bytes, and make the refusals, that the plain paths do. */
class StreakTest {
    private static final int STEPS = Integer.getInteger("streaks.steps", 2000);
    private static final long SEED = Long.getLong("streaks.seed", 1);

    static List<Options> setups() {
        Options usual = Options.DEFAULTS;
        return List.of(
                usual,
                usual.with(Option.ASSUME_DISCRETE, true).with(Option.MEMORY_BUDGET_BYTES, 400_000L),
                usual.with(Option.RENDER_SCALE, 3L).with(Option.PUSHED_UNIFORMS, false));
    }

    @ParameterizedTest
    @MethodSource("setups")
    void leavesWhatThePlainPathsDo(Options options) {
        try (Guest guest = Guest.unvalidated(options)) {
            compare(guest, options, SEED + setups().indexOf(options));
        }
    }

    @Test
    void doesSoUnderValidationWithBatchesInFlight() {
        try (Guest guest = new Guest(Options.DEFAULTS, TamperedBackend.holdingBack())) {
            compare(guest, Options.DEFAULTS, SEED - 1);
        }
    }

    private static void compare(Guest guest, Options options, long seed) {
        try (Guest plain = Guest.unvalidated(options.withShortcuts(false))) {
            List<Object> expected = new StreakRun(plain, seed).play(STEPS);
            assertThat(new StreakRun(guest, seed).play(STEPS)).isEqualTo(expected);
            assertThat(expected).hasAtLeastOneElementOfType(String.class);
            for (Counter counter : List.of(Counter.STREAK_DRAWS, Counter.REPEATED_DRAWS, Counter.UNCLAMPED_PIPELINES)) {
                assertThat(plain.count(counter)).as(counter.key()).isZero();
                assertThat(guest.count(counter)).as(counter.key()).isPositive();
            }
            assertThat(guest.count(Counter.REPEATED_DRAWS)).isGreaterThan(STEPS / 20);
            assertThat(plain.count(Counter.PUSHED_UNIFORMS)).isZero();
            boolean pushes = options.get(Option.PUSHED_UNIFORMS)
                    && !guest.gpu.device().driver().matches("llvmpipe Mesa (?!22).*");
            assertThat(guest.count(Counter.PUSHED_UNIFORMS) > 0).isEqualTo(pushes);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DB_UNIFORMS(0) Draw { uvec4 words; };\n#define VALUE words[dbPixel().x & 3]",
                "#extension GL_EXT_shader_16bit_storage : require\nDB_UNIFORMS(0) Draw { uint before; uint16_t word; };\n#define VALUE uint(word)"
            })
    void aBlockThatPushConstantsCannotStandForStaysABlock(String block) {
        try (Guest guest = new Guest()) {
            guest.use(Guest.QUAD, block + "\nDB_COLOR(0, uvec4, color); void main() { color = uvec4(VALUE); }");
            guest.recorder.uniforms(0, Guest.words(5, 6, 7, 8));
            guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            assertThat(guest.pixel(1, 0)).isEqualTo(6);
            assertThat(guest.count(Counter.PUSHED_UNIFORMS)).isZero();
        }
    }

    @Test
    void aLongerBlockAfterAShorterSeesAllItsWords() {
        try (Guest guest = new Guest()) {
            guest.recorder.uniforms(0, Guest.words(5, 6));
            for (String members : List.of("uint last;", "uint first; uint last;")) {
                guest.use(
                        Guest.QUAD,
                        "DB_UNIFORMS(0) Draw { " + members
                                + " }; DB_COLOR(0, uvec4, color); void main() { color = uvec4(last); }");
                guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            }
            assertThat(guest.pixel(1, 1)).isEqualTo(6);
        }
    }

    @Test
    void aDrawThatMustCompileAVariantRecoversFromAShortage() {
        boolean[] armed = {false};
        TamperedBackend backend = new TamperedBackend((method, arguments, call) -> {
            if (armed[0] && method.equals("createProgram")) {
                armed[0] = false;
                throw new OutOfMemory("planted");
            }
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS, backend)) {
            guest.writePoint(Guest.RAM, 0, 0, 1);
            guest.usePoints("value");
            guest.recorder.uniforms(0, Guest.RAM + 0x1000, 4);
            drawAdding(guest, 200);
            guest.recorder.uniforms(0, Guest.words(10));
            drawAdding(guest, 100);
            armed[0] = true;
            drawAdding(guest, 200);
            assertThat(guest.pixel(0, 0)).isEqualTo(211);
            assertThat(guest.count(Counter.MEMORY_SHORTAGES))
                    .isEqualTo(guest.count(Counter.PUSHED_UNIFORMS) > 0 ? 1 : 0);
        }
    }

    /** Draws a point often enough for the last to be a repeat. */
    private static void drawAdding(Guest guest, int added) {
        guest.use(
                Guest.POINTS,
                "layout(location = 0) flat in uint value; DB_UNIFORMS(0) Draw { uint word; }; DB_COLOR(0, uvec4, color); void main() { color = uvec4(value + word + %d); }"
                        .formatted(added));
        for (int draw = 0; draw < 6; draw++) {
            guest.drawPoints(Guest.RAM, 1);
        }
    }
}
