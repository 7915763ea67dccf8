package dev.drawbridge.agx.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.agx.Rig;
import dev.drawbridge.agx.TappedRun;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.agx.engine.AgxProvider;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.EngineBackend;
import dev.drawbridge.spi.Tally;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the published fix left open is stale under its policy, because of the alias alone, and clean under ours. */
class HolesTest {
    private static final long RESULT = Rig.OTHER;
    private static final long UNRELATED = Rig.OTHER + Rig.PAGE;

    /** A program writes at {@link Rig#PLAIN}, and reads the same bytes at {@link #reader}. */
    private record Script(
            Rig rig, Recorder recorder, long reader, boolean usesEvents, Queue<Boolean> aliasedAtBarriers) {

        Script alias() {
            rig.alias();
            return this;
        }

        Script then(Consumer<Recorder> command) {
            command.accept(recorder);
            return this;
        }

        Script fill() {
            return then(it -> it.fill(Rig.PLAIN, Rig.PAGE, 1));
        }

        Script barrier() {
            aliasedAtBarriers.add(((AddressSpace) rig.memory).hasAliases());
            return usesEvents ? then(it -> it.signalEvent(3)).then(it -> it.waitEvent(3)) : then(Recorder::barrier);
        }

        void copy() {
            recorder.copy(reader, RESULT, Rig.PAGE);
        }

        Script fillThenUnrelatedStream() {
            return alias().fill().then(it -> it.timestamp(0)).then(it -> it.fill(UNRELATED, Rig.PAGE, 2));
        }
    }

    private record Hole(String name, Consumer<Script> program) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Arguments> holes() {
        return Stream.of(
                        new Hole(
                                "1: the barrier opens a command buffer",
                                s -> s.alias()
                                        .fill()
                                        .then(Recorder::endCommandBuffer)
                                        .barrier()
                                        .copy()),
                        new Hole(
                                "1: the barrier opens a later submit",
                                s -> s.alias()
                                        .fill()
                                        .then(Recorder::submit)
                                        .barrier()
                                        .copy()),
                        new Hole(
                                "2: a timestamp closed the stream",
                                s -> s.alias()
                                        .fill()
                                        .then(it -> it.timestamp(0))
                                        .barrier()
                                        .copy()),
                        new Hole(
                                "2: a query copy closed the stream",
                                s -> s.alias()
                                        .fill()
                                        .then(it -> it.copyQueries(0, 1, UNRELATED))
                                        .barrier()
                                        .copy()),
                        new Hole(
                                "3: a draw can start before the flush",
                                s -> s.fillThenUnrelatedStream().barrier().rig.drawTextured(RESULT, s.reader)),
                        new Hole(
                                "3: a deferred clear can start before the flush",
                                s -> s.fillThenUnrelatedStream().barrier().rig.clear(s.reader)),
                        new Hole(
                                "4: the source is a draw",
                                s -> s.alias()
                                        .then(it -> s.rig.draw(Rig.page(Rig.PLAIN)))
                                        .barrier()
                                        .copy()),
                        new Hole(
                                "4: the source is a deferred clear",
                                s -> s.alias()
                                        .then(it -> s.rig.clear(Rig.PLAIN))
                                        .barrier()
                                        .copy()),
                        new Hole(
                                "4: source and reader are draws",
                                s -> s.alias()
                                        .then(it -> s.rig.draw(Rig.page(Rig.PLAIN)))
                                        .barrier()
                                        .rig
                                        .drawTextured(RESULT, s.reader)),
                        new Hole(
                                "5: the alias is newer than the barrier",
                                s -> s.fill().barrier().alias().copy()),
                        new Hole(
                                "5: it is reached in a way that is not listed",
                                s -> s.fill()
                                        .barrier()
                                        .alias()
                                        .then(it -> it.region(0, s.reader, Rig.POOL_BYTES))
                                        .rig
                                        .dispatch()))
                .flatMap(hole -> Stream.of(Arguments.of(hole, false), Arguments.of(hole, true)));
    }

    @ParameterizedTest(name = "{0}, events {1}")
    @MethodSource("holes")
    void isClosed(Hole hole, boolean usesEvents) {
        assertThat(underSourcePolicy(hole, Rig.ALIAS, usesEvents))
                .as("the source's policy")
                .isPositive();
        assertThat(underSourcePolicy(hole, Rig.PLAIN, usesEvents))
                .as("the source's policy, one address")
                .isZero();
        for (boolean precise : new boolean[] {true, false}) {
            Rig ours = new Rig(Chip.G17P, Options.DEFAULTS.with(Option.PRECISE_ALIAS_SCOPE, precise));
            assertThat(staleReads(ours, hole, Rig.ALIAS, usesEvents, new ArrayDeque<>()))
                    .as("ours, precise %s", precise)
                    .isZero();
        }
    }

    @Test
    void theSourcePolicyCoversWhatItClaims() {
        assertThat(underSourcePolicy(
                        new Hole("copy", s -> s.alias().fill().barrier().copy()), Rig.ALIAS, false))
                .isZero();
        assertThat(underSourcePolicy(
                        new Hole("draw", s -> s.alias().fill().barrier().rig.drawTextured(RESULT, s.reader)),
                        Rig.ALIAS,
                        false))
                .isZero();
        assertThat(underSourcePolicy(
                        new Hole(
                                "compute behind",
                                s -> s.fillThenUnrelatedStream().barrier().copy()),
                        Rig.ALIAS,
                        false))
                .isZero();
    }

    private static long underSourcePolicy(Hole hole, long reader, boolean usesEvents) {
        Queue<Boolean> aliasedAtBarriers = new ArrayDeque<>();
        Rig rig = new Rig(Chip.G17P, Options.DEFAULTS, new TappedRun(Chip.G17P, 1, 6), backend -> new EngineBackend() {
            @Override
            public String name() {
                return "source";
            }

            @Override
            public Engine open(AddressSpace memory, Options options, Tally tally) {
                return ((AgxProvider) backend)
                        .open(memory, options, tally, timeline -> new SourcePolicy(timeline, aliasedAtBarriers));
            }
        });
        return staleReads(rig, hole, reader, usesEvents, aliasedAtBarriers);
    }

    private static long staleReads(
            Rig rig, Hole hole, long reader, boolean usesEvents, Queue<Boolean> aliasedAtBarriers) {
        try (rig) {
            hole.program.accept(new Script(rig, rig.recorder, reader, usesEvents, aliasedAtBarriers));
            return rig.finish(Counter.STALE_READS);
        }
    }
}
