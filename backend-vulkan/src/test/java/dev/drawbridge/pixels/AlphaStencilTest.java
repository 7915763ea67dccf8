package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.Stencil.Op;
import dev.drawbridge.Surface;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A stencil in colour target 0, read back from guest memory as the top bits of each texel. */
public class AlphaStencilTest extends PixelSuite {
    private record Kind(Format format, int bits) {
        int max() {
            return (1 << bits) - 1;
        }

        int shift() {
            return 8 * format.texelBytes() - bits;
        }
    }

    private static final Kind EIGHT = new Kind(Format.RGBA8_UNORM, 8);
    private static final Kind PACKED = new Kind(Format.R16_UINT, 4);
    private static final List<Kind> KINDS =
            List.of(EIGHT, new Kind(Format.R5G5B5A1_UNORM, 1), new Kind(Format.RGBA4_UNORM, 4), PACKED);

    /** As on a GPU that does not order own-pixel reads and has only float depth beside a stencil. */
    private static final Options UNORDERED =
            with(Option.TILE_READS, false).with(Option.INTERLOCK, false).with(Option.DEPTH_24, false);

    /** It keeps dynamic tests, without which each operation would be another pipeline. */
    private static final Options PLAIN_AND_SCALED =
            PLAIN_PATHS.with(Option.DYNAMIC_TESTS, true).with(Option.RENDER_SCALE, 2);

    private static final int WIDTH = 16;
    private static final Blend NO_COLOR = Blend.OFF.withWriteMask(0);
    private static final Blend TIMES_TARGET_ALPHA = Blend.of(Blend.Factor.TARGET_ALPHA, Blend.Factor.ZERO);

    protected List<Options> ways() {
        return List.of(UNORDERED, PLAIN_AND_SCALED);
    }

    /** The top and bottom eight values, as far as the bits go. */
    private static int start(Kind kind, int x) {
        return (x < 8 ? x : x - WIDTH) & kind.max();
    }

    private static Surface surface(Console console, Format format, int rows, IntBinaryOperator texel) {
        byte[] stored = new byte[WIDTH * rows * format.texelBytes()];
        ByteBuffer bytes = Console.wrap(stored);
        for (int at = 0; at < WIDTH * rows; at++) {
            int value = texel.applyAsInt(at % WIDTH, at / WIDTH);
            bytes = format.texelBytes() == 2 ? bytes.putShort((short) value) : bytes.putInt(value);
        }
        return Surface.of(console.store(stored), format, WIDTH, rows);
    }

    /** Returns a black target of the {@link #start} values, which is the stencil. */
    private static Surface target(Console console, Kind kind, int rows) {
        console.recorder.stencilInAlpha(kind.bits);
        return surface(console, kind.format, rows, (x, y) -> start(kind, x) << kind.shift());
    }

    private static void expect(Console console, Surface surface, IntBinaryOperator texel) {
        ByteBuffer bytes = Console.wrap(console.read(surface.address(), surface.sizeBytes()));
        boolean narrow = surface.format().texelBytes() == 2;
        for (int y = 0; y < surface.height(); y++) {
            int row = y;
            assertThat(IntStream.range(0, WIDTH)
                            .map(x -> narrow ? bytes.getShort() & 0xFFFF : bytes.getInt())
                            .toArray())
                    .as("row %d of %s", y, surface)
                    .inHexadecimal()
                    .isEqualTo(IntStream.range(0, WIDTH)
                            .map(x -> texel.applyAsInt(x, row))
                            .toArray());
        }
    }

    private static void test(Recorder recorder, DepthStencil depth, Stencil stencil, int reference) {
        recorder.depthStencil(depth.withStencil(stencil, stencil));
        recorder.stencilReference(reference, reference);
    }

    private static Stencil always(Op op) {
        return new Stencil(Compare.ALWAYS, Op.KEEP, Op.KEEP, op, 0xFF, 0xFF);
    }

    private static Stencil only(Compare compare) {
        return new Stencil(compare, Op.KEEP, Op.KEEP, Op.KEEP, 0xFF, 0);
    }

    /** Draws with every bit of the colour set, the stencil's among them. */
    private static void white(Console console, Surface target, int row, double depth) {
        double one = target.format() == Format.R16_UINT ? 0xFFFF : 1;
        console.paintSloping(target, new Rect(0, row, WIDTH, 1), depth, depth, one, one, one, one);
    }

    private static int texel(Kind kind, int stencil, boolean white) {
        return stencil << kind.shift() | (white ? (1 << kind.shift()) - 1 : 0);
    }

    private static int apply(Op op, int old, int reference, int max) {
        return max
                & switch (op) {
                    case KEEP -> old;
                    case ZERO -> 0;
                    case REPLACE -> reference;
                    case INCREMENT_CLAMP -> Math.min(old + 1, max);
                    case DECREMENT_CLAMP -> Math.max(old - 1, 0);
                    case INVERT -> max - old;
                    case INCREMENT_WRAP -> old + 1;
                    case DECREMENT_WRAP -> old - 1;
                };
    }

    private void eachKindEachWay(BiConsumer<Console, Kind> check) {
        each(
                ways(),
                way -> each(
                        KINDS,
                        kind -> unlessLacking(
                                kind.format == Format.RGBA4_UNORM,
                                "a format that this device cannot use so",
                                () -> check.accept(console(way), kind))));
    }

    /** Each operation has a row for a failed stencil test, a failed depth test, a pass, and a pass under a write mask. */
    @Test
    protected void everyOperationStepsTheStoredBitsOnEveryOutcome() {
        Op[] ops = Op.values();
        eachKindEachWay((console, kind) -> {
            Surface target = target(console, kind, 4 * ops.length);
            console.recorder.depthTarget(surface(console, Format.D16_UNORM, target.height(), (x, y) -> 0x8000));
            for (int row = 0; row < target.height(); row++) {
                Op op = ops[row / 4];
                int outcome = row % 4;
                Stencil stencil = new Stencil(
                        outcome == 0 ? Compare.NEVER : Compare.ALWAYS,
                        outcome == 0 ? op : Op.KEEP,
                        outcome == 1 ? op : Op.KEEP,
                        outcome >= 2 ? op : Op.KEEP,
                        0xFF,
                        outcome == 3 ? 0x55 : 0xFF);
                test(console.recorder, DepthStencil.depth(Compare.LESS, true), stencil, 0xA7);
                white(console, target, row, outcome == 1 ? 0.75 : 0.25);
            }
            expect(console, target, (x, y) -> {
                int mask = y % 4 == 3 ? 0x55 : 0xFF;
                int old = start(kind, x);
                return texel(kind, (apply(ops[y / 4], old, 0xA7, kind.max()) & mask) | (old & ~mask), y % 4 >= 2);
            });
        });
    }

    @Test
    protected void comparesTheLowBitsOfTheReferenceWithNoDepthTarget() {
        eachKindEachWay((console, kind) -> {
            Surface target = target(console, kind, 3);
            List<Compare> compares = List.of(Compare.EQUAL, Compare.LESS, Compare.GREATER);
            for (int row = 0; row < 3; row++) {
                test(console.recorder, DepthStencil.OFF, only(compares.get(row)), 0xFB);
                white(console, target, row, 0);
            }
            expect(console, target, (x, y) -> {
                int order = Integer.signum((0xFB & kind.max()) - start(kind, x));
                return texel(kind, start(kind, x), order == new int[] {0, -1, 1}[y]);
            });
        });
    }

    /** Instances go up, up, up, down, down, down, down, by passing or failing the depth test. */
    @Test
    protected void oneDrawSaturatesBothWays() {
        eachKindEachWay((console, kind) -> {
            Surface target = target(console, kind, 1);
            console.recorder.depthTarget(surface(console, Format.D16_UNORM, 1, (x, y) -> 0x8000));
            console.use(Console.COVER.replace("0.5", "gl_InstanceIndex < 3 ? 0.25 : 0.75"), "void main() {}");
            console.recorder.colorTarget(0, target);
            test(
                    console.recorder,
                    DepthStencil.depth(Compare.LESS, false),
                    new Stencil(Compare.ALWAYS, Op.KEEP, Op.DECREMENT_CLAMP, Op.INCREMENT_CLAMP, 0xFF, 0xFF),
                    0);
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4, 0, 7);
            expect(
                    console,
                    target,
                    (x, y) -> texel(kind, Math.max(0, Math.min(start(kind, x) + 3, kind.max()) - 4), false));
        });
    }

    @Test
    protected void blendingTexturesClearsAndTheCpuAllShareTheValue() {
        each(ways(), way -> {
            Console console = console(way);
            Recorder recorder = console.recorder;
            Surface target = target(console, EIGHT, 5);
            recorder.blend(0, NO_COLOR);
            test(recorder, DepthStencil.OFF, always(Op.INVERT), 0);
            console.paint(target, Rect.of(target), 0, 0, 0, 0);
            // Row 0 shows the stencil by blending.
            recorder.depthStencil(DepthStencil.OFF);
            recorder.blend(0, TIMES_TARGET_ALPHA.withWriteMask(1));
            white(console, target, 0, 0);
            // Rows 1 to 4 get 9 as a colour, from the CPU, by a clear and by a clear of the stencil.
            recorder.blend(0, Blend.OFF);
            console.paint(target, new Rect(0, 1, WIDTH, 1), 0, 0, 0, 9 / 255.0);
            console.write(target.address() + 2 * 4 * WIDTH + 3, new byte[] {9});
            recorder.scissor(0, 3, WIDTH, 1);
            recorder.clearColor(0, 0, 0, 0, 9 / 255.0);
            recorder.scissor(0, 4, WIDTH, 1);
            recorder.clearStencil(9);
            recorder.scissor(0, 0, WIDTH, 5);
            recorder.blend(0, Blend.OFF.withWriteMask(2));
            test(
                    recorder,
                    DepthStencil.OFF,
                    new Stencil(Compare.EQUAL, Op.KEEP, Op.KEEP, Op.INCREMENT_CLAMP, 255, 255),
                    9);
            console.paint(target, Rect.of(target), 1, 1, 1, 1);

            Surface copy = console.blank(Format.RGBA8_UNORM, WIDTH, 5);
            recorder.depthStencil(DepthStencil.OFF);
            recorder.blend(0, Blend.OFF);
            recorder.texture(0, target, Sampler.NEAREST);
            console.cover(
                    copy,
                    "DB_TEXTURE(0, sampler2D, t); DB_COLOR(0, vec4, c); void main() { c = dbTexel(t, dbPixel()); }");
            IntBinaryOperator expected = (x, y) -> {
                int inverted = 255 - start(EIGHT, x);
                return y == 0 ? inverted << 24 | inverted : y == 2 && x > 0 ? inverted << 24 : 0x0A00_FF00;
            };
            expect(console, copy, expected);
            expect(console, target, expected);
        });
    }

    /** Each of three instances adds the alpha that it finds to red, then counts it up. */
    @Test
    protected void blendingSeesWhatEarlierPrimitivesOfItsDrawStored() {
        each(ways(), way -> {
            Console console = console(way);
            Surface target = target(console, EIGHT, 1);
            console.use(Console.COVER, "DB_COLOR(0, vec4, c); void main() { c = vec4(1, 0, 0, 1); }");
            console.recorder.colorTarget(0, target);
            console.recorder.blend(0, Blend.of(Blend.Factor.TARGET_ALPHA, Blend.Factor.ONE));
            test(console.recorder, DepthStencil.OFF, always(Op.INCREMENT_CLAMP), 0);
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4, 0, 3);
            expect(console, target, (x, y) -> x < 8 ? (x + 3) << 24 | (3 * x + 3) : Math.min(243 + x, 255) << 24 | 255);
        });
    }

    @Test
    protected void drawsThatOnlySetItKeepTheRestAndLoadNothing() {
        Console console = console();
        Surface target = target(console, EIGHT, 4);
        console.recorder.blend(0, NO_COLOR);
        assertThat(console.counting(Counter.STENCIL_LOADS, () -> {
                    for (int row = 0; row < 3; row++) {
                        test(console.recorder, DepthStencil.OFF, always(row == 0 ? Op.ZERO : Op.REPLACE), 40 * row);
                        white(console, target, row, 0);
                    }
                }))
                .isZero();
        expect(console, target, (x, y) -> (y == 3 ? start(EIGHT, x) : 40 * y) << 24);

        // More values than are stored one by one.
        Surface tall = target(console, EIGHT, 13);
        for (int row = 0; row < 12; row++) {
            test(console.recorder, DepthStencil.OFF, always(Op.REPLACE), 20 * row);
            white(console, tall, row, 0);
        }
        expect(console, tall, (x, y) -> (y == 12 ? start(EIGHT, x) : 20 * y) << 24);
    }

    /**
     * A quarter of a step above or below is the same 16-bit depth, be the other from guest memory, a clear or a draw. The
     * viewport's range ends there too, so that a clamp to it would show.
     */
    @Test
    protected void depthStaysSixteenBits() {
        List<Options> ways = List.of(Options.DEFAULTS, UNORDERED, Options.DEFAULTS.with(Option.MEMORY_BUDGET_BYTES, 1));
        each(
                ways,
                way -> each(List.of(1, 300, 0x7FFF, 0x8000, 0xFFFD), step -> {
                    Console console = console(way);
                    Recorder recorder = console.recorder;
                    Surface target = target(console, EIGHT, 3);
                    Surface depth = surface(console, Format.D16_UNORM, 3, (x, y) -> y == 0 ? step - 1 + x % 3 : 0);
                    recorder.depthTarget(depth);
                    recorder.scissor(0, 1, WIDTH, 1);
                    recorder.clearDepth((step - 0.25f) / 65_535);
                    recorder.scissor(0, 0, WIDTH, 3);
                    recorder.blend(0, NO_COLOR);
                    recorder.depthStencil(DepthStencil.depth(Compare.ALWAYS, true));
                    white(console, target, 2, (step - 0.25) / 65_535);
                    console.gpu.await(recorder.endFrame());

                    recorder.viewport(0, 0, WIDTH, 3, (step + 0.25f) / 65_535, 1);
                    test(
                            recorder,
                            DepthStencil.depth(Compare.EQUAL, true),
                            new Stencil(Compare.ALWAYS, Op.KEEP, Op.ZERO, Op.REPLACE, 0, 255),
                            7);
                    console.paintSloping(target, Rect.of(target), 0, 0, 0, 0, 0, 0);
                    expect(console, target, (x, y) -> y > 0 || x % 3 == 1 ? 7 << 24 : 0);
                    expect(console, depth, (x, y) -> y == 0 ? step - 1 + x % 3 : step);
                }));
    }

    @Test
    protected void switchingBetweenTestsAndBlendingByAlphaKeepsThePassWithNoBarrierEach() {
        Console console = console(UNORDERED);
        Recorder recorder = console.recorder;
        Surface target = target(console, EIGHT, 2);
        Surface depth = surface(console, Format.D16_UNORM, 2, (x, y) -> 0);
        Runnable frame = () -> {
            for (int round = 0; round < 50; round++) {
                recorder.depthTarget(depth);
                recorder.blend(0, NO_COLOR);
                test(recorder, DepthStencil.depth(Compare.GREATER, false), always(Op.REPLACE), 0);
                white(console, target, 0, 0.5);
                recorder.depthTarget(null);
                test(
                        recorder,
                        DepthStencil.OFF,
                        new Stencil(Compare.EQUAL, Op.KEEP, Op.KEEP, Op.INCREMENT_CLAMP, 255, 255),
                        0);
                white(console, target, 0, 0.5);
                recorder.depthStencil(DepthStencil.OFF);
                recorder.blend(
                        0, Blend.of(Blend.Factor.TARGET_ALPHA, Blend.Factor.ONE).withWriteMask(1));
                white(console, target, 0, 0.5);
            }
        };
        assertThat(console.counting(Counter.RENDER_PASSES, frame)).isOne();
        // A load and the first write after it, at most.
        assertThat(console.counting(Counter.IN_PASS_BARRIERS, frame)).isLessThanOrEqualTo(2);
        assertThat(console.counting(Counter.STENCIL_STORES, frame)).isEqualTo(50);
        expect(console, target, (x, y) -> y == 0 ? 1 << 24 | 150 : start(EIGHT, x) << 24);
    }

    @Test
    protected void refusesWhatItCannotDoByName() {
        Console console = console();
        Recorder recorder = console.recorder;
        refused("stencil bits in alpha is 9", () -> recorder.stencilInAlpha(9));
        Surface target = target(console, EIGHT, 1);
        test(recorder, DepthStencil.depth(Compare.LESS, true), always(Op.ZERO), 0);
        refused("all of a UNORM alpha", () -> white(console, console.blank(Format.R5G6B5_UNORM, WIDTH, 1), 0, 0));
        recorder.depthTarget(console.blank(Format.D24_S8, WIDTH, 1));
        refused("only beside D16_UNORM", () -> white(console, target, 0, 0));
        recorder.depthTarget(console.blank(Format.D16_UNORM, WIDTH, 1));
        refused("early_fragment_tests", () -> console.cover(target, "layout(early_fragment_tests) in; void main() {}"));
        Surface packed = target(console, PACKED, 1);
        test(
                recorder,
                DepthStencil.depth(Compare.LESS, true),
                new Stencil(Compare.LESS, Op.INCREMENT_CLAMP, Op.DECREMENT_CLAMP, Op.INCREMENT_WRAP, 255, 255),
                0);
        refused("clamps both ways", () -> white(console, packed, 0, 0));
        expect(console, target, (x, y) -> start(EIGHT, x) << 24);
    }
}
