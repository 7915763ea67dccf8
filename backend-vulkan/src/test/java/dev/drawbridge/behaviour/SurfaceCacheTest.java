package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.OTHER;
import static dev.drawbridge.behaviour.Guest.RAM;
import static dev.drawbridge.behaviour.Guest.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Backend;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.format.Scalar;
import dev.drawbridge.memory.HostBlock;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.OutOfMemory;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Surfaces against guest bytes: what is moved, when, and how exactly. */
class SurfaceCacheTest {

    /** Loads a surface, has a draw that changes nothing claim it, and reads it back. */
    private static void assertRoundTrip(Guest guest, Surface surface, byte[] bytes) {
        guest.ram.put((int) (surface.address() - RAM), bytes);
        guest.memory.written(surface.address(), bytes.length);
        Format format = surface.format();
        String type =
                switch (Scalar.of(format)) {
                    case FLOAT -> "vec4";
                    case UINT -> "uvec4";
                    case SINT -> "ivec4";
                };
        guest.use(
                "void main() { gl_Position = vec4(9, 9, 0, 1); }",
                "DB_COLOR(0, %s, c); void main() { c = %s(1); }".formatted(type, type));
        guest.recorder.colorTarget(0, format.hasDepth() ? null : surface);
        guest.recorder.depthTarget(format.hasDepth() ? surface : null);
        guest.recorder.depthStencil(DepthStencil.depth(Compare.ALWAYS, true));
        guest.recorder.draw(Primitive.TRIANGLES, 0, 3);
        long before = guest.count(Counter.WRITTEN_BACK_BYTES);
        assertThat(guest.read(surface.address(), bytes.length))
                .as("%s", surface)
                .isEqualTo(bytes);
        assertThat(guest.count(Counter.WRITTEN_BACK_BYTES) - before)
                .isEqualTo((long) surface.width() * surface.height() * format.texelBytes());
    }

    @ParameterizedTest
    @CsvSource({"1, true", "1, false", "3, true", "8, false"})
    void everyFormatKeepsItsBitsAtAnyAlignmentAndScale(long scale, boolean depth24) {
        try (Guest guest =
                new Guest(Options.DEFAULTS.with(Option.RENDER_SCALE, scale).with(Option.DEPTH_24, depth24))) {
            for (Format format : Format.values()) {
                Surface surface = Surface.of(RAM + 1, format, 7, 5).withPitch(7 * format.texelBytes() + 3);
                byte[] bytes = Guest.noise((int) surface.sizeBytes());
                for (int y = 0; format.name().startsWith("D32") && y < 5; y++) {
                    for (int x = 0; x < 7; x++) {
                        int at = y * surface.pitchBytes() + x * format.texelBytes();
                        bytes[at + 3] = 0x3E;
                        for (int unused = 5; unused < format.texelBytes(); unused++) {
                            bytes[at + unused] = 0;
                        }
                    }
                }
                try {
                    assertRoundTrip(guest, surface, bytes);
                } catch (BadCommandException refusal) {
                    assertThat(format).as("%s", refusal).isIn(Format.RGBA4_UNORM, Format.BGRA4_UNORM);
                }
            }
        }
    }

    @Test
    void manyViewsOfTheSameBytesAllSeeEachWrite() {
        try (Guest guest = new Guest()) {
            guest.usePaint("dbTexel(source, ivec2(0))");
            for (int value = 1; value < 4; value++) {
                guest.write(Guest.RAM, IntStream.generate(() -> 7).limit(16).toArray());
                guest.write(Guest.RAM, value);
                for (int width = 1; width <= 8; width++) {
                    for (int round = 0; round < 2; round++) {
                        TextureSource view = round == 0
                                ? Surface.of(Guest.RAM, Format.R32_UINT, width, 1)
                                : Texture.of(Guest.RAM, Format.R32_UINT, width, 1);
                        guest.recorder.texture(0, view, Sampler.NEAREST);
                        guest.paintAll(0);
                        assertThat(guest.pixel(0, 0)).isEqualTo(value);
                    }
                }
            }
        }
    }

    @Test
    void depthInFloatsKeepsAll24BitsAroundEachPowerOfTwo() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.DEPTH_24, false))) {
            int[] depths = IntStream.range(0, 25 * 8)
                    .map(i -> ((1 << (i / 8)) + i % 8 - 4) & 0xFF_FFFF)
                    .toArray();
            assertRoundTrip(
                    guest,
                    Surface.of(RAM, Format.D24_S8, 8, 25),
                    Guest.words(depths).array());
        }
    }

    @Test
    void aTargetLargerThanOneBandIsConvertedInSeveral() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.RENDER_SCALE, 8))) {
            Surface surface = Surface.of(RAM, Format.RGBA8_UINT, 255, 200);
            assertRoundTrip(guest, surface, Guest.noise((int) surface.sizeBytes()));
        }
    }

    @Test
    void aScaledTargetHoldsDetailThatGuestMemoryDoesNot() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.RENDER_SCALE, 4))) {
            guest.usePaint("gl_FragCoord.x");
            guest.paintAll(0);
            guest.recorder.colorTarget(0, OTHER);
            guest.recorder.texture(0, SCREEN, Sampler.NEAREST);
            guest.usePaint(
                    "textureSize(source, 0).x * 1000 + texelFetch(source, ivec2(1, 0), 0).r * 100 + dbTexel(source, dbPixel()).r");
            guest.paintAll(0);
            assertThat(guest.pixel(5, 0)).isEqualTo(5 * 4 + 2);
            assertThat(guest.pixel(OTHER, 5, 0)).isEqualTo(64_000 + 100 + 22);
        }
    }

    @Test
    void onlyChangedTexelsAreUploaded() {
        try (Guest guest = new Guest()) {
            guest.usePaint("dbTexel(source, dbPixel())");
            guest.recorder.texture(0, OTHER, Sampler.NEAREST);
            guest.paintAll(0);
            long uploaded = guest.count(Counter.UPLOADED_BYTES);
            guest.write(OTHER.address() + 3L * OTHER.pitchBytes() + 8, 42);
            guest.paintAll(0);
            assertThat(guest.count(Counter.UPLOADED_BYTES) - uploaded).isEqualTo(Integer.BYTES);
            assertThat(guest.pixel(2, 3)).isEqualTo(42);
        }
    }

    @Test
    void oneByteOfADrawnTexelCanBeTheCpus() {
        try (Guest guest = new Guest()) {
            guest.usePaint("value");
            guest.paintAll(0x11223344);
            guest.ram.put((int) (SCREEN.address() - RAM) + 1, (byte) 0xAA);
            guest.memory.written(SCREEN.address() + 1, 1);
            assertThat(guest.memory.isGpuOwned(SCREEN.address() + 1, 1)).isFalse();
            guest.usePaint("dbOwnPixel(color) + 1");
            guest.paintAll(0);
            assertThat(guest.pixel(0, 0)).isEqualTo(0x1122AA45);
        }
    }

    @Test
    void aNeighbourInTheSamePageIsNotFlushed() {
        try (Guest guest = new Guest()) {
            guest.usePoints("value");
            long justAfter = SCREEN.address() + SCREEN.sizeBytes();
            for (int x = 0; x < 2; x++) {
                guest.writePoint(justAfter, x, 0, 7);
                guest.drawPoints(justAfter, 1);
            }
            assertThat(guest.count(Counter.SURFACE_FLUSHES)).isZero();
            assertThat(guest.count(Counter.RENDER_PASSES)).isOne();
        }
    }

    @Test
    void aTargetIsReadAsVerticesWithNoStall() {
        try (Guest guest = new Guest()) {
            guest.recorder.colorTarget(0, OTHER);
            guest.usePaint("value");
            guest.paintAll(0x0302);
            guest.recorder.colorTarget(0, SCREEN);
            guest.usePoints("value");
            guest.drawPoints(OTHER.address(), 1);
            assertThat(List.of(
                            guest.count(Counter.STALLS),
                            guest.count(Counter.BATCHES),
                            guest.count(Counter.WRITTEN_BACK_BYTES)))
                    .containsOnly(0L);
            assertThat(guest.pixel(2, 3)).isEqualTo(0x0302);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true"})
    void gpuWrittenIndicesStallUnlessTheirRangeIsPromisedAndTheDeviceBoundsThem(boolean promised, boolean robust) {
        boolean[] bounds = {false};
        Backend asking = new TamperedBackend((method, arguments, call) -> {
            Object result = call.call();
            bounds[0] |= result instanceof Capabilities capabilities && capabilities.robustAccess();
            return result;
        });
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS.with(Option.ROBUST_ACCESS, robust), asking)) {
            guest.writePoint(RAM + 3 * Guest.POINT_BYTES, 4, 5, 66);
            guest.recorder.fill(RAM + 0x100, 4, 3);
            guest.usePoints("value");
            guest.recorder.vertices(0, RAM, Guest.POINT_BYTES);
            guest.recorder.indices(IndexType.UINT32, RAM + 0x100);
            if (promised) {
                guest.recorder.promise().vertexRange(2, 2);
            }
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 1, 0);
            assertThat(guest.count(Counter.STALLS)).isEqualTo(promised && bounds[0] ? 0 : 1);
            assertThat(guest.pixel(4, 5)).isEqualTo(66);
        }
    }

    @Test
    void aFailedReadbackIsAnErrorAndNoDraw() {
        boolean[] failing = {true};
        Backend flaky = new TamperedBackend((method, arguments, call) -> {
            if (failing[0] && method.equals("await")) {
                throw new OutOfMemory("planted");
            }
            return method.equals("completedTicket") ? (Object) 0L : call.call();
        });
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS, flaky)) {
            guest.writePoint(RAM, 0, 0, 1);
            guest.writePoint(RAM + Guest.POINT_BYTES, 1, 0, 2);
            guest.recorder.fill(RAM + 0x100, 4, 1);
            guest.usePoints("value");
            guest.recorder.vertices(0, RAM, Guest.POINT_BYTES);
            guest.recorder.indices(IndexType.UINT32, RAM + 0x100);
            assertThatThrownBy(() -> guest.recorder.drawIndexed(Primitive.POINTS, 0, 1, 0))
                    .hasMessage("planted");
            failing[0] = false;
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 1, 0);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0))).containsExactly(0, 2);
        }
    }

    @Test
    void evictionKeepsDrawnBytesAndLeavesGuestMemoryAlone() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.MEMORY_BUDGET_BYTES, 16 << 10))) {
            guest.usePaint("value");
            List<Surface> targets = IntStream.range(0, 32)
                    .mapToObj(i -> Surface.of(RAM + i * 0x1000L, Format.R32_UINT, 16, 16))
                    .toList();
            for (Surface target : targets) {
                guest.recorder.colorTarget(0, target);
                guest.paintAll((int) target.address());
            }
            assertThat(guest.count(Counter.EVICTIONS)).isGreaterThanOrEqualTo(27);
            assertThat(guest.count(Counter.WRITTEN_BACK_BYTES)).isZero();
            targets.forEach(target -> assertThat(guest.pixel(target, 9, 9)).isEqualTo((int) target.address()));
        }
    }

    @Test
    void mirrorsAloneAreEvictedToo() {
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS.with(Option.MEMORY_BUDGET_BYTES, 200 << 10))) {
            IntStream.range(0, 16).forEach(cell -> guest.recorder.fill(RAM + ((long) cell << 16), 4, cell));
            assertThat(guest.count(Counter.EVICTIONS)).isPositive();
            IntStream.range(0, 16)
                    .forEach(cell ->
                            assertThat(guest.word(RAM + ((long) cell << 16))).isEqualTo(cell));
        }
    }

    @Test
    void aHostReadBarrierDeliversThePictureOfItsMoment() {
        try (Guest guest = new Guest()) {
            int first = (int) (SCREEN.address() - RAM);
            guest.usePaint("value");
            guest.paintAll(1);
            guest.recorder.hostReadBarrier(SCREEN.address(), SCREEN.sizeBytes());
            long ticket = guest.recorder.submit();
            guest.paintAll(2);
            guest.write(SCREEN.address() + 4, 3);
            guest.gpu.await(ticket);
            assertThat(List.of(guest.ram.getInt(first), guest.ram.getInt(first + 4)))
                    .containsExactly(1, 3);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(1, 0))).containsExactly(2, 3);
        }
    }

    @Test
    void hostOnlyMemoryIsATargetAndATexture() {
        try (Guest guest = new Guest();
                HostBlock block = guest.memory.allocate(SCREEN.sizeBytes())) {
            Surface hidden = Surface.of(block.address(), Format.R32_UINT, 16, 16);
            guest.recorder.colorTarget(0, hidden);
            guest.usePaint("value");
            guest.paintAll(8);
            guest.recorder.colorTarget(0, SCREEN);
            guest.recorder.texture(0, hidden, Sampler.NEAREST);
            guest.usePaint("dbTexel(source, dbPixel()) + 1");
            guest.paintAll(0);
            assertThat(guest.pixel(1, 1)).isEqualTo(9);
        }
    }
}
