package dev.drawbridge.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.planner.Command.Geometry;
import dev.drawbridge.planner.Guest.Promised;
import dev.drawbridge.planner.Ram.Range;
import dev.drawbridge.planner.Ram.View;
import dev.drawbridge.spi.device.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The checker finds each kind of fault that is planted between it and the planner, and nothing a byte or a pixel beside it. */
@Timeout(120)
class PlantedFaultTest {
    private static final long MESH = View.REPORTED.address() + 0x800;
    private static final long SCRATCH = View.REPORTED.address() + 0x1000;
    private static final long FENCED = View.FENCED.address() + 0x800;
    private static final Surface TARGET = Surface.of(View.REPORTED.address() + 0x2000, Format.R32_UINT, 12, 12);
    private static final Surface OTHER = Surface.of(View.REPORTED.address() + 0x2400, Format.R32_UINT, 12, 12);
    private static final Geometry TRIANGLE = Geometry.triangles(0, 3);

    /** The first fill is of bytes 0 to 16. */
    @ParameterizedTest
    @CsvSource({"12, true", "16, false"})
    void twoWritesConflictOnlyWhereTheyShareAByte(int offset, boolean conflict) {
        assertMissingBarrier(conflict, "WRITE of .* and the WRITE", guest -> {
            guest.fill(new Range(SCRATCH, 16), 1);
            guest.fill(new Range(SCRATCH + offset, 16), 2);
        });
    }

    /** The triangle's vertices are bytes 0 to 24. */
    @ParameterizedTest
    @CsvSource({"23, true", "24, false"})
    void aDrawFollowsTheUploadOfItsVertices(int offset, boolean conflict) {
        assertMissingBarrier(conflict, "Draw.* READ of .* and the WRITE of .*Copy", guest -> {
            guest.upload(MESH + offset, new byte[1]);
            guest.draw(TRIANGLE, Promised.NOTHING);
        });
    }

    @ParameterizedTest
    @CsvSource({"23, true", "24, false"})
    void anUploadFollowsTheDrawThatReadsThoseBytes(int offset, boolean conflict) {
        assertMissingBarrier(conflict, "Copy.* WRITE of .* and the READ of .*Draw", guest -> {
            guest.draw(TRIANGLE, Promised.NOTHING);
            guest.upload(MESH + offset, new byte[1]);
        });
    }

    @ParameterizedTest
    @CsvSource({"3, 3, true", "4, 3, false", "3, 4, false"})
    void anOwnPixelReadFollowsTheDrawThatCoversThatPixel(int x, int y, boolean conflict) {
        assertMissingBarrier(conflict, "OWN_PIXEL of .* and the ATTACHMENT", guest -> {
            guest.state.shader(Shader.OWN_PIXEL);
            guest.draw(TRIANGLE, new Promised(new Rect(0, 0, 4, 4), null, true, false));
            guest.draw(TRIANGLE, new Promised(new Rect(x, y, 4, 4), null, true, false));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPassFollowsTheOneThatDrewItsTexture(boolean conflict) {
        assertMissingBarrier(conflict, "READ of .*image.* and the ATTACHMENT", guest -> {
            guest.draw(TRIANGLE, Promised.NOTHING);
            guest.state.color(0, OTHER);
            guest.state.shader(conflict ? Shader.TEXTURED : Shader.PLAIN);
            guest.draw(TRIANGLE, Promised.NOTHING);
        });
    }

    @Test
    void aDispatchFollowsTheOneThatWroteItsStorage() {
        assertMissingBarrier(true, "Dispatch.* READ of import.* and the WRITE of import.*Dispatch", guest -> {
            guest.state.shader(Shader.COMPUTE);
            for (long read : List.of(FENCED, FENCED + 64)) {
                guest.state.storage(0, new Range(read, 64));
                guest.state.storage(1, new Range(read + 64, 64));
                guest.dispatch();
            }
        });
    }

    @Test
    void aBarrierOrdersOnlyTheWorkThatItNames() {
        UnaryOperator<List<Op>> misnamed = ops -> ops.stream()
                .map(op -> op instanceof Op.Barrier ? new Op.Barrier(Encoder.DISPATCHES | Encoder.DRAWS) : op)
                .toList();
        Consumer<Guest> twoFills =
                guest -> List.of(1, 2).forEach(pattern -> guest.fill(new Range(SCRATCH, 16), pattern));

        assertThat(faultsOf(misnamed, twoFills)).singleElement().asString().contains("no barrier");
    }

    /** The planner may place a barrier that exact ranges do not need, so not every one is missed. */
    @Test
    void nearlyEveryBarrierOfAGameIsMissedWhenItAloneIsDropped() {
        int tries = 40;
        long missed = IntStream.range(0, tries)
                .filter(n -> {
                    Guest guest = new Guest(Gpu.DISCRETE, Options.DEFAULTS, n);
                    AtomicInteger barriers = new AtomicInteger();
                    guest.device.tampering = ops -> ops.stream()
                            .filter(op -> !isBarrier(op) || barriers.getAndIncrement() != n)
                            .toList();
                    return new Game(guest, n).play(150).stream().anyMatch(fault -> fault.contains("no barrier"));
                })
                .count();

        assertThat(missed).isGreaterThanOrEqualTo(tries * 3 / 4);
    }

    @ParameterizedTest
    @CsvSource({"23, 1", "24, 0"})
    void aCpuWriteUnderABatchInFlightIsFound(int offset, int faults) {
        List<Op> submitted = new CopyOnWriteArrayList<>();
        List<String> found = faultsOf(
                ops -> {
                    submitted.addAll(ops);
                    return ops;
                },
                guest -> {
                    guest.draw(TRIANGLE, Promised.NOTHING);
                    guest.device.awaitSubmit(guest.recorder.submit());
                    scribble(submitted, offset);
                });

        assertThat(found).hasSize(faults).allMatch(fault -> fault.contains("the CPU wrote byte"));
    }

    /** A game stops at its first fault, which on a device that lies may be a CPU write instead. */
    @Test
    void aResourceThatIsDestroyedUnderABatchInFlightIsFound() {
        List<String> found = new ArrayList<>();
        for (int seed = 1; seed <= 8; seed++) {
            Guest guest = new Guest(Gpu.DISCRETE, Options.DEFAULTS.with(Option.MEMORY_BUDGET_BYTES, 1), seed);
            guest.device.progress = FakeDevice.Progress.ONLY_CLAIMED;
            found.addAll(new Game(guest, seed).play(1500));
        }

        assertThat(found).anyMatch(fault -> fault.contains("was destroyed while batch"));
    }

    /** Before the batch is submitted, only its digests can show a write. */
    @ParameterizedTest
    @CsvSource({"23, 1", "24, 0"})
    void aCpuWriteUnderTheOpenBatchIsFound(int offset, int faults) {
        assertThat(faultsOf(ops -> scribble(ops, offset), guest -> guest.draw(TRIANGLE, Promised.NOTHING)))
                .hasSize(faults)
                .allMatch(fault -> fault.contains("finds other VERTICES"));
    }

    @Test
    void aDrawOrACopyThatIsLeftOutIsFound() {
        assertThat(faultsOf(
                        ops -> ops.stream()
                                .filter(op -> !(op instanceof Op.Draw))
                                .toList(),
                        guest -> guest.draw(TRIANGLE, Promised.NOTHING)))
                .singleElement()
                .asString()
                .contains("never reached the device");
        assertThat(faultsOf(
                        ops -> ops.stream()
                                .filter(op -> !(op instanceof Op.Fill))
                                .toList(),
                        guest -> {
                            guest.fill(new Range(SCRATCH, 16), 0x0102_0304);
                            guest.acquire(new Range(SCRATCH, 16));
                        }))
                .singleElement()
                .asString()
                .contains("acquired byte");
    }

    private static boolean isBarrier(Op op) {
        return op instanceof Op.Barrier || op instanceof Op.AttachmentBarrier;
    }

    /** Changes the byte at an offset from each draw's first vertex, as the CPU would. */
    private static List<Op> scribble(List<Op> ops, int offset) {
        for (Op op : ops) {
            if (op instanceof Op.Draw draw) {
                Bound.Range stream = draw.bound().get(Bound.VERTICES, 0);
                int at = (int) stream.offset() + 8 * draw.first() + offset;
                stream.buffer().mapped().put(at, (byte)
                        ~stream.buffer().mapped().get(at));
            }
        }
        return ops;
    }

    /** The commands are sound as they are planned. With no barriers they have this fault, or none at all. */
    private static void assertMissingBarrier(boolean conflict, String pattern, Consumer<Guest> commands) {
        assertThat(faultsOf(UnaryOperator.identity(), commands)).isEmpty();
        List<String> faults =
                faultsOf(ops -> ops.stream().filter(op -> !isBarrier(op)).toList(), commands);
        if (conflict) {
            assertThat(faults)
                    .anySatisfy(
                            fault -> assertThat(fault).contains("no barrier").containsPattern(pattern));
        } else {
            assertThat(faults).isEmpty();
        }
    }

    /** Runs commands in a batch that is tampered with. Both surfaces are on the GPU before it. */
    private static List<String> faultsOf(UnaryOperator<List<Op>> tampering, Consumer<Guest> commands) {
        try (Guest guest = new Guest(
                Gpu.DISCRETE,
                Options.DEFAULTS.with(Option.HOST_TRANSFERS, false).with(Option.IMPORT_THRESHOLD_BYTES, 0),
                1)) {
            State state = guest.state;
            state.shader(Shader.PLAIN);
            state.layout(0, false);
            state.vertices(0, Source.at(MESH), 8);
            state.uniforms(0, Source.inline(new byte[Shader.UNIFORM_BYTES.get(0)]));
            state.constants(new byte[Shader.CONSTANT_BYTES]);
            state.texture(TARGET);
            for (Surface surface : List.of(OTHER, TARGET)) {
                state.color(0, surface);
                guest.draw(TRIANGLE, Promised.NOTHING);
            }
            guest.finish();
            guest.device.progress = FakeDevice.Progress.WHEN_AWAITED;
            guest.device.tampering = tampering;
            commands.accept(guest);
            guest.finish();
            return guest.faults();
        }
    }
}
