package dev.drawbridge.pixels;

import dev.drawbridge.Compare;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.Winding;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The depth and stencil tests, read back from guest memory. */
public class DepthStencilTest extends PixelSuite {
    private static final List<Compare> COMPARES = List.of(Compare.values());
    private static final List<Stencil.Op> OPS = List.of(Stencil.Op.values());
    private static final DepthStencil WRITE = DepthStencil.depth(Compare.ALWAYS, true);
    private static final Rect ALL = new Rect(0, 0, 16, 16);
    private static final double[] WHITE = {1, 1, 1, 1};

    private static boolean passes(Compare compare, double incoming, double stored) {
        return switch (compare) {
            case NEVER -> false;
            case LESS -> incoming < stored;
            case EQUAL -> incoming == stored;
            case LESS_OR_EQUAL -> incoming <= stored;
            case GREATER -> incoming > stored;
            case NOT_EQUAL -> incoming != stored;
            case GREATER_OR_EQUAL -> incoming >= stored;
            case ALWAYS -> true;
        };
    }

    private static Surface screen(Console console) {
        return console.blank(Format.R8_UNORM, 16, 16);
    }

    /** Allows a step, or the error of single precision, in depth; stencil is exact. */
    private static void expectDepth(Console console, Object what, Surface depth, Pixels expected) {
        double tolerance = 1e-6 + Packing.of(depth.format()).field(0).step();
        console.expect(what, depth, channel -> channel == 0 ? tolerance : 0, expected);
    }

    @Test
    protected void everyCompareTestsDepth() {
        Console console = console();
        each(COMPARES, compare -> {
            boolean writes = COMPARES.indexOf(compare) % 3 != 0;
            Surface depth =
                    Surface.of(console.store(Console.floats(0, 0.25, 0.5, 0.75).array()), Format.D32_FLOAT, 4, 1);
            Surface color = console.blank(Format.R8_UNORM, 4, 1);
            console.recorder.depthTarget(depth);
            console.recorder.depthStencil(DepthStencil.depth(compare, writes));
            console.paint(color, Rect.of(color), WHITE);
            console.expect(compare, color, (x, y) -> Pixels.of(passes(compare, 0.5, x / 4.0) ? 1 : 0));
            console.expect(
                    compare, depth, (x, y) -> Pixels.of(writes && passes(compare, 0.5, x / 4.0) ? 0.5 : x / 4.0));
        });
    }

    @Test
    protected void everyFormatStoresDepthInTheViewportsRangeAndKeepsTheRest() {
        each(
                List.of(true, false),
                depth24 -> each(Packing.DEPTH_FORMATS, format -> {
                    Console console = console(with(Option.DEPTH_24, depth24));
                    Surface depth = console.noise(format, 16, 16);
                    Pixels before = console.read(depth);
                    console.recorder.depthTarget(depth);
                    console.recorder.depthStencil(WRITE);
                    console.recorder.viewport(0, 0, 16, 16, 0.25f, 0.75f);
                    console.paintSloping(screen(console), new Rect(0, 0, 16, 4), 0.25, 0.75, WHITE);
                    console.recorder.viewport(0, 0, 16, 16, 1, 0);
                    console.paintSloping(screen(console), new Rect(0, 4, 16, 4), 0.25, 0.75, WHITE);

                    expectDepth(
                            console,
                            "depth24 " + depth24,
                            depth,
                            before.with(
                                            new Rect(0, 0, 16, 4),
                                            (x, y) ->
                                                    Pixels.of(0.25 + 0.5 * (0.25 + (x + 0.5) / 32), before.at(x, y)[1]))
                                    .with(
                                            new Rect(0, 4, 16, 4),
                                            (x, y) -> Pixels.of(1 - (0.25 + (x + 0.5) / 32), before.at(x, y)[1])));
                    console.expect(
                            "undrawn, depth24 " + depth24, depth, before.with(new Rect(0, 0, 16, 8), (x, y) -> null));
                }));
    }

    @Test
    protected void depthBeyondTheRangeIsClippedOrClamped() {
        Console console = console();
        each(List.of(true, false), clamp -> {
            Surface depth = console.blank(Format.D32_FLOAT, 16, 16);
            console.recorder.depthTarget(depth);
            console.recorder.depthStencil(WRITE);
            console.recorder.depthClamp(clamp);
            console.recorder.viewport(0, 0, 16, 16, 0.25f, 0.75f);
            console.paintSloping(screen(console), ALL, -0.5, 1.5, WHITE);
            console.expectNear("clamp " + clamp, depth, 1e-4, (x, y) -> {
                double z = -0.5 + (x + 0.5) / 8;
                double inside = Math.max(0, Math.min(1, z));
                return Pixels.of(clamp || z == inside ? 0.25 + 0.5 * inside : 0);
            });
        });
    }

    @Test
    protected void biasAddsStepsAndSlopes() {
        Console console = console();
        each(List.of(Format.D16_UNORM, Format.D32_FLOAT, Format.D24_S8), format -> {
            Surface depth = console.blank(format, 16, 16);
            console.recorder.depthTarget(depth);
            console.recorder.depthStencil(WRITE);
            console.recorder.depthBias(0, -3);
            console.paintSloping(screen(console), ALL, 0.25, 0.75, WHITE);
            expectDepth(console, "slope", depth, (x, y) -> Pixels.of(0.25 + (x + 0.5 - 3) / 32, 0));

            // A step is that of a float of this size, or one or two of an integer format's.
            double bias = 1000 * Math.scalb(1.0, format == Format.D16_UNORM ? -16 : -24);
            console.recorder.depthBias(1000, 0);
            console.paintSloping(screen(console), ALL, 0.75, 0.75, WHITE);
            console.expectNear("constant", depth, 0.51 * bias, Pixels.all(0.75 + 1.5 * bias, 0));
        });
    }

    @Test
    protected void eachSideHasItsOwnStencilCompareOpsMasksAndReference() {
        each(IntStream.range(0, 8).boxed().toList(), turn -> {
            Console console = console(with(Option.DEPTH_24, turn % 4 < 2));
            Stencil front = new Stencil(
                    COMPARES.get(turn), OPS.get(turn), OPS.get((turn + 3) % 8), OPS.get((turn + 5) % 8), 0x81, 0xFF);
            Stencil back = new Stencil(
                    COMPARES.get((turn + 3) % 8),
                    OPS.get((turn + 1) % 8),
                    OPS.get((turn + 6) % 8),
                    OPS.get((turn + 2) % 8),
                    0x0C,
                    0x7E);
            Surface depth = console.noise(turn % 2 == 0 ? Format.D24_S8 : Format.S8_D24, 16, 16);
            Surface color = screen(console);
            Pixels before = console.read(depth);
            console.recorder.depthTarget(depth);
            console.recorder.depthStencil(
                    DepthStencil.depth(Compare.LESS, false).withStencil(front, back));
            console.recorder.stencilReference(0x35, 0xC8);
            console.recorder.cull(Cull.NONE, Winding.CLOCKWISE);
            console.paintSloping(color, new Rect(0, 0, 8, 16), 0.4, 0.4, WHITE);
            console.paintSloping(color, new Rect(16, 0, -8, 16), 0.4, 0.4, WHITE);

            Pixels outcome = (x, y) -> {
                Stencil side = x < 8 ? front : back;
                int reference = x < 8 ? 0x35 : 0xC8;
                int stored = (int) before.at(x, y)[1];
                boolean stencilPasses =
                        passes(side.compare(), reference & side.compareMask(), stored & side.compareMask());
                boolean depthPasses = 0.4 < before.at(x, y)[0];
                int result = apply(
                        !stencilPasses ? side.onFail() : depthPasses ? side.onPass() : side.onDepthFail(),
                        reference,
                        stored);
                return Pixels.of(
                        stencilPasses && depthPasses ? 1 : 0,
                        (result & side.writeMask()) | (stored & ~side.writeMask()));
            };
            console.expect(front + " " + back, color, outcome);
            console.expect(front + " " + back, depth, (x, y) -> Pixels.of(before.at(x, y)[0], outcome.at(x, y)[1]));
        });
    }

    private static int apply(Stencil.Op op, int reference, int stored) {
        return switch (op) {
            case KEEP -> stored;
            case ZERO -> 0;
            case REPLACE -> reference;
            case INCREMENT_CLAMP -> Math.min(255, stored + 1);
            case DECREMENT_CLAMP -> Math.max(0, stored - 1);
            case INVERT -> ~stored;
            case INCREMENT_WRAP -> stored + 1;
            case DECREMENT_WRAP -> stored - 1;
        };
    }

    @Test
    protected void aTestWhoseTargetIsMissingPasses() {
        Console console = console();
        Stencil never = new Stencil(Compare.NEVER, Stencil.Op.ZERO, Stencil.Op.ZERO, Stencil.Op.ZERO, 255, 255);
        Surface color = screen(console);
        console.recorder.depthStencil(DepthStencil.depth(Compare.NEVER, true));
        console.paint(color, new Rect(0, 0, 16, 8), WHITE);
        console.recorder.depthTarget(console.blank(Format.D16_UNORM, 16, 16));
        console.recorder.depthStencil(DepthStencil.OFF.withStencil(never, never));
        console.paint(color, new Rect(0, 8, 16, 8), WHITE);
        console.expect("no target", color, Pixels.all(1));
    }

    @Test
    protected void valuesOutOfRangeAreRefused() {
        Recorder recorder = console().recorder;
        refused("stencil reference", () -> recorder.stencilReference(0, 256));
        refused("not finite", () -> recorder.depthBias(Float.NaN, 0));
        refused("depths from 0 to 1", () -> recorder.viewport(0, 0, 4, 4, 0, 1.5f));
    }
}
