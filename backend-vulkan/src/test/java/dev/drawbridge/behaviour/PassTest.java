package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.OTHER;
import static dev.drawbridge.behaviour.Guest.RAM;
import static dev.drawbridge.behaviour.Guest.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Access;
import dev.drawbridge.Backend;
import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Sampler;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What breaks a pass and what costs a barrier, with each shortcut on and off. */
class PassTest {
    private static final String INCREMENT = "DB_STORAGE(0) Words { uint word; }; void main() { word++; }";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUnrelatedCopyIsHoistedAheadOfThePass(boolean hoisting) {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.HOISTING, hoisting))) {
            guest.usePaint("value");
            guest.paintAll(1);
            guest.write(OTHER.address(), 5);
            guest.recorder.texture(0, OTHER, Sampler.NEAREST);
            guest.usePaint("dbTexel(source, dbPixel())");
            guest.paint(0, 0, 1, 1, 0);
            assertThat(guest.count(Counter.RENDER_PASSES)).isEqualTo(hoisting ? 1 : 2);
            assertThat(guest.count(Counter.HOISTED_COMMANDS)).isEqualTo(hoisting ? 1 : 0);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0))).containsExactly(5, 1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClearWaitsToBecomeALoadAction(boolean waiting) {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.WAITING_CLEARS, waiting))) {
            guest.recorder.clearColor(0, 10, 0, 0, 0);
            guest.recorder.colorTarget(0, OTHER);
            guest.recorder.clearColor(0, 20, 0, 0, 0);
            guest.recorder.colorTarget(0, SCREEN);
            guest.usePaint("dbOwnPixel(color) + value");
            guest.paint(0, 0, 1, 1, 3);
            assertThat(guest.count(Counter.RENDER_PASSES)).isEqualTo(waiting ? 1 : 3);
            assertThat(guest.count(Counter.LOAD_CLEARS)).isEqualTo(waiting ? 1 : 0);
            assertThat(guest.count(Counter.UPLOADED_BYTES)).isZero();
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0), guest.pixel(OTHER, 0, 0)))
                    .containsExactly(13, 10, 20);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPassCarriesTheAttachmentsOfItsLaterDraws(boolean wide) {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.WIDE_PASSES, wide))) {
            guest.recorder.colorTarget(2, OTHER);
            guest.usePaint("value");
            guest.paintAll(1);
            guest.use(Guest.QUAD, "DB_COLOR(2, uvec4, c); void main() { c = uvec4(2); }");
            guest.paintAll(0);
            guest.usePaint("value");
            guest.paint(0, 0, 1, 1, 3);
            assertThat(guest.count(Counter.RENDER_PASSES)).isEqualTo(wide ? 1 : 3);
            assertThat(guest.count(Counter.WIDENED_DRAWS)).isEqualTo(wide ? 2 : 0);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0), guest.pixel(OTHER, 0, 0)))
                    .containsExactly(3, 1, 2);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stateThatTheGpuHasIsNotSentAgain(boolean drop) {
        List<String> calls = new ArrayList<>();
        Backend listening = new TamperedBackend((method, arguments, call) -> {
            calls.add(method);
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.DROP_REDUNDANT_STATE, drop), listening)) {
            guest.usePoints("value");
            guest.recorder.vertices(0, RAM, Guest.POINT_BYTES);
            for (int x = 0; x < 5; x++) {
                guest.writePoint(RAM + (long) x * Guest.POINT_BYTES, x, 0, 9);
                guest.recorder.draw(Primitive.POINTS, x, 1);
            }
            assertThat(guest.pixel(4, 0)).isEqualTo(9);
            for (String state : List.of("pipeline", "vertexBuffer", "viewport", "scissor")) {
                assertThat(Collections.frequency(calls, state)).as(state).isEqualTo(drop ? 1 : 5);
            }
            assertThat(guest.count(Counter.DROPPED_STATE)).isEqualTo(drop ? 16 : 0);
            assertThat(guest.count(Counter.PIPELINES)).isOne();
        }
    }

    @Test
    void recordedBarriersCostNothingWhereThereIsNoHazard() {
        try (Guest guest = new Guest()) {
            guest.recorder.clearColor(0, 0, 0, 0, 0);
            guest.usePaint("value");
            guest.paintAll(1);
            guest.recorder.barrier();
            guest.recorder.signalEvent(1);
            guest.recorder.endCommandBuffer();
            guest.recorder.waitEvent(1);
            guest.paintAll(2);
            guest.recorder.submit();
            assertThat(List.of(
                            guest.count(Counter.RENDER_PASSES),
                            guest.count(Counter.BARRIERS),
                            guest.count(Counter.DROPPED_BARRIERS)))
                    .containsExactly(1L, 0L, 2L);
        }
    }

    @Test
    void barriersFollowBytesAndNotBuffers() {
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS)) {
            guest.recorder.fill(RAM, 4, 1);
            guest.recorder.fill(RAM + 4, 4, 2);
            assertThat(guest.count(Counter.BARRIERS)).isZero();
            guest.recorder.copy(RAM + 3, RAM + 8, 2);
            assertThat(guest.count(Counter.BARRIERS)).isOne();
            assertThat(guest.word(RAM + 8)).isEqualTo(0x0200);
        }
    }

    @Test
    void aBarrierNextToARegionIsHonouredInFull() {
        try (Guest guest = new Guest()) {
            guest.memory.map(0x1000, Backing.of(new byte[256]), 0, 256, MappingKind.FENCED);
            guest.usePaint("value");
            guest.paintAll(1);
            guest.recorder.barrier();
            guest.useCompute(INCREMENT);
            guest.recorder.region(0, 0x1000, 256);
            guest.recorder.dispatch(1, 1, 1);
            guest.usePaint("value");
            guest.paintAll(2);
            guest.recorder.barrier();
            guest.paintAll(3);
            assertThat(guest.count(Counter.RENDER_PASSES)).isEqualTo(3);
        }
    }

    static Stream<Consumer<Guest>> dependencies() {
        return Stream.of(
                guest -> {
                    guest.recorder.fill(RAM, 4, 1);
                    guest.recorder.copy(RAM, RAM + 64, 4);
                },
                guest -> {
                    // The layers keep quiet about two shaders that both write, so the second only reads.
                    guest.useCompute(
                            "readonly DB_STORAGE(0) A { uint a; }; DB_STORAGE(1) B { uint b; }; void main() { b = a; }");
                    for (long from = RAM; from < RAM + 512; from += 256) {
                        guest.recorder.storage(0, from, 4, Access.READ);
                        guest.recorder.storage(1, from + 256, 4, Access.READ_WRITE);
                        guest.recorder.dispatch(1, 1, 1);
                    }
                },
                guest -> {
                    guest.recorder.clearColor(0, 0, 0, 0, 0);
                    guest.usePaint("value");
                    guest.paintAll(1);
                    guest.recorder.colorTarget(0, OTHER);
                    guest.recorder.clearColor(0, 0, 0, 0, 0);
                    guest.recorder.texture(0, SCREEN, Sampler.NEAREST);
                    guest.usePaint("dbTexel(source, dbPixel())");
                    guest.paintAll(0);
                });
    }

    /** Copy to copy, dispatch to dispatch, target to sampled: the check that every other test relies on can fail. */
    @ParameterizedTest
    @MethodSource("dependencies")
    void aBarrierThatGoesMissingFailsTheTest(Consumer<Guest> dependency) {
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS)) {
            dependency.accept(guest);
            guest.recorder.submit();
        }
        Guest careless = new Guest(
                Guest.GPU_TRANSFERS,
                new TamperedBackend((method, arguments, call) -> method.equals("barrier") ? null : call.call()));
        dependency.accept(careless);
        careless.recorder.submit();
        assertThatThrownBy(careless::close).isInstanceOf(AssertionError.class).hasMessageContaining("validation");
    }

    @Test
    void submittingDoesNotWaitUntilTooManyBatchesAreInFlight() {
        try (Guest guest =
                new Guest(Options.DEFAULTS.with(Option.BATCHES_IN_FLIGHT, 3), TamperedBackend.holdingBack())) {
            for (int batch = 1; batch <= 5; batch++) {
                guest.recorder.fill(RAM, 4, batch);
                assertThat(guest.recorder.endFrame()).isEqualTo(batch);
            }
            assertThat(guest.gpu.lastFrame().get(Counter.BATCHES)).isOne();
            assertThat(guest.word(RAM)).isEqualTo(5);
        }
    }

    @Test
    void timestampsRiseAndUnstoredQueriesAreZero() {
        try (Guest guest = new Guest()) {
            guest.recorder.fill(RAM, 24, -1);
            guest.recorder.timestamp(4);
            guest.usePaint("value");
            guest.paintAll(1);
            guest.recorder.timestamp(6);
            guest.recorder.copyQueries(4, 3, RAM + 1);
            ByteBuffer ticks = ByteBuffer.wrap(guest.read(RAM + 1, 24)).order(ByteOrder.LITTLE_ENDIAN);
            assertThat(ticks.getLong(0)).isPositive().isLessThanOrEqualTo(ticks.getLong(16));
            assertThat(ticks.getLong(8)).isZero();
        }
    }
}
