package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Tiling;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

/** Targets of a console's size, tiled and big-endian. The oracle has the small ones over each other. */
public class TiledSurfaceTest extends PixelSuite {
    private static final int WIDTH = 320;
    private static final int HEIGHT = 200;

    private record Layout(Tiling tiling, IntBinaryOperator position) {}

    private static final List<Layout> LAYOUTS = List.of(
            new Layout(Tiling.LINEAR, (x, y) -> y * WIDTH + x),
            new Layout(Tiling.of(32, 32), (x, y) -> (y / 32 * 10 + x / 32) * 1024 + y % 32 * 32 + x % 32),
            new Layout(Tiling.MORTON, (x, y) -> spread(x % 256) | spread(y) << 1 | (x / 256) << 16),
            new Layout(Tiling.ofAddresses(WIDTH, HEIGHT, TiledSurfaceTest::banked), TiledSurfaceTest::banked));

    /** Tiles of 8 by 8 in banks that turn with the row, and a gap after each row of them. */
    private static int banked(int x, int y) {
        return y / 8 * (WIDTH * 8 + 64) + (x / 8 + 3 * (y / 8)) % (WIDTH / 8) * 64 + x % 8 * 8 + y % 8;
    }

    private static int spread(int bits) {
        return Integer.parseInt(Integer.toBinaryString(bits), 4);
    }

    private static Surface noise(Console console, Format format, Tiling tiling, ByteSwap swap) {
        long bytes = Surface.of(0, format, WIDTH, HEIGHT).withTiling(tiling).sizeBytes();
        return Surface.of(console.store(console.noise((int) bytes)), format, WIDTH, HEIGHT)
                .withTiling(tiling)
                .withSwap(swap);
    }

    private static ByteBuffer bigEndian(Console console, Surface surface) {
        return ByteBuffer.wrap(console.read(surface.address(), surface.sizeBytes()));
    }

    @Test
    protected void aBlendChangesItsPixelsAndNoOtherByte() {
        each(LAYOUTS, layout -> {
            Console console = console();
            Surface target = noise(console, Format.RGBA8_UNORM, layout.tiling, ByteSwap.IN_32);
            ByteBuffer expected = bigEndian(console, target);
            Rect rect = new Rect(13, 27, 290, 150);
            Blend.Equation add = new Blend.Equation(Blend.Factor.ONE, Blend.Op.ADD, Blend.Factor.ONE);
            console.recorder.blend(0, Blend.of(add, add));
            console.paint(target, rect, 10 / 255.0, 0, 0, 0);
            for (int y = rect.y(); y < rect.y() + rect.height(); y++) {
                for (int x = rect.x(); x < rect.x() + rect.width(); x++) {
                    int red = 4 * layout.position.applyAsInt(x, y) + 3;
                    expected.put(red, (byte) Math.min(255, (expected.get(red) & 0xFF) + 10));
                }
            }
            assertThat(bigEndian(console, target).mismatch(expected))
                    .as("%s", target)
                    .isEqualTo(-1);
        });
    }

    @Test
    protected void filteringSeesNeighboursInThePicture() {
        each(LAYOUTS, layout -> {
            Console console = console();
            Surface source = noise(console, Format.R16_UNORM, layout.tiling, ByteSwap.IN_16);
            ByteBuffer bytes = bigEndian(console, source);
            Surface halved = console.blank(Format.R16_UNORM, WIDTH / 2, HEIGHT);
            console.recorder.blit(
                    source,
                    new Rect(0, 0, WIDTH, HEIGHT),
                    halved,
                    new Rect(0, 0, WIDTH / 2, HEIGHT),
                    Sampler.Filter.LINEAR);
            console.expectNear(source, halved, 0.01, (x, y) -> {
                int sum = bytes.getChar(2 * layout.position.applyAsInt(2 * x, y))
                        + bytes.getChar(2 * layout.position.applyAsInt(2 * x + 1, y));
                return new double[] {sum / 2.0 / 0xFFFF, 0, 0, 1};
            });
        });
    }

    @Test
    protected void aStoreLoadsOneTexelAndAWarmFrameNone() {
        each(LAYOUTS, layout -> {
            Console console = console();
            Surface target = noise(console, Format.RGBA8_UNORM, layout.tiling, ByteSwap.IN_32);
            Runnable frame = () -> console.paint(target, new Rect(0, 0, 8, 8), 1, 1, 1, 1);
            frame.run();
            assertThat(console.counting(Counter.SURFACE_LOADS, frame)).isZero();
            int at = 4 * layout.position.applyAsInt(255, 127);
            long flushes = console.count(Counter.SURFACE_FLUSHES);
            console.write(target.address() + at, new byte[] {1, 2, 3, 4});
            assertThat(console.counting(Counter.SURFACE_LOADS, frame)).isOne();
            assertThat(console.count(Counter.SURFACE_FLUSHES)).isEqualTo(flushes);
            assertThat(bigEndian(console, target).getInt(at)).isEqualTo(0x01020304);
        });
    }

    @Test
    protected void texelsThatShareBytesCanOnlyBeSampled() {
        Console console = console();
        Surface plain = console.noise(Format.R8_UINT, 6, 6);
        Surface doubled = plain.withTiling(Tiling.of(2, 1, (x, y) -> 0));
        byte[] bytes = console.read(plain.address(), plain.sizeBytes());
        console.expect(doubled, Probe.fetch(console, doubled), (x, y) ->
                new double[] {bytes[6 * y + x / 2 * 2] & 0xFF, 0, 0, 1});
        refused("share a position", () -> console.recorder.colorTarget(0, doubled));
        refused(
                "whole units",
                () -> console.recorder.colorTarget(
                        0, plain.withTiling(Tiling.of(3, 3)).withSwap(ByteSwap.IN_32)));
        refused("a position in the tile", () -> Tiling.ofAddresses(2, 2, (x, y) -> x - 1));
    }
}
