package dev.drawbridge.pixels;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.Winding;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Masked and scissored clears of random texels. */
public class ClearTest extends PixelSuite {
    private static final Rect SCISSOR = new Rect(2, 1, 4, 3);
    private static final List<Options> OPTIONS = List.of(Options.DEFAULTS, PLAIN_PATHS, scaled(2));

    @Test
    protected void everyMaskKeepsTheOtherChannels() {
        Console console = console();
        List<Format> formats = List.of(
                Format.BGRA8_UNORM, Format.R5G5B5A1_UNORM, Format.RGBA32_UINT, Format.RGBA16_SINT, Format.RGBA16_FLOAT);
        each(
                IntStream.range(0, 16).boxed().toList(),
                mask -> clearColor(console, formats.get(mask % formats.size()), mask < 8 ? 0 : 7, mask));
        each(OPTIONS, options -> clearColor(console(options), Format.R5G6B5_UNORM, 0, 0b0110));
    }

    private static void clearColor(Console console, Format format, int slot, int mask) {
        Surface target = console.noise(format, 8, 5);
        Pixels before = console.read(target);
        double[] color = console.read(console.noise(format, 1, 1)).at(0, 0);
        console.recorder.colorTarget(slot, target);
        console.recorder.scissor(SCISSOR.x(), SCISSOR.y(), SCISSOR.width(), SCISSOR.height());
        console.recorder.clearColor(slot, color[0], color[1], color[2], color[3], mask);
        console.expect("mask " + mask, target, before.with(SCISSOR, before.withChannels(mask, Pixels.all(color))));
    }

    @Test
    protected void valuesAreClampedToTheFormat() {
        Console console = console();
        Map<Format, Pixels> clamped = Map.of(
                Format.RGBA8_UINT,
                Pixels.all(255, 0, 7, 255),
                Format.RGBA8_SINT,
                Pixels.all(127, -128, 7, 127),
                Format.RGBA32_UINT,
                Pixels.all(300, 0, 7, 0xFFFF_FFFFL),
                Format.RGBA8_UNORM,
                Pixels.all(1, 0, 1, 1));
        each(clamped.keySet(), format -> {
            Surface target = console.blank(format, 4, 2);
            console.recorder.colorTarget(0, target);
            console.recorder.scissor(0, 0, 2, 2);
            console.recorder.clearColor(0, 300, -200, 7, 1e12);
            console.recorder.scissor(2, 0, 2, 2);
            console.recorder.clearColor(0, 300, -200, 7, 1e12, 0b0011);
            console.recorder.clearColor(0, 300, -200, 7, 1e12, 0b1100);
            console.expect(format, target, clamped.get(format));
        });
    }

    @Test
    protected void depthAndStencilAreClearedApart() {
        each(
                List.of(Options.DEFAULTS, with(Option.DEPTH_24, false), PLAIN_PATHS, scaled(2)),
                options -> each(Packing.DEPTH_FORMATS, format -> {
                    Console console = console(options);
                    Surface target = console.noise(format, 8, 5);
                    Pixels before = console.read(target);
                    console.recorder.depthTarget(target);
                    console.recorder.scissor(SCISSOR.x(), SCISSOR.y(), SCISSOR.width(), SCISSOR.height());
                    console.recorder.clearDepth(0.3f);
                    Pixels depth = before.with(SCISSOR, Pixels.all(0.3f));
                    Pixels stencil = before;
                    if (format.hasStencil()) {
                        console.recorder.scissor(-1, -1, 4, 4);
                        console.recorder.clearStencil(0x96);
                        console.recorder.scissor(1, 2, 100, 2);
                        console.recorder.clearStencil(0xA5, 0x3C);
                        console.recorder.clearStencil(0xFF, 0);
                        Pixels whole = before.with(new Rect(0, 0, 3, 3), Pixels.all(0, 0x96));
                        stencil = whole.with(
                                new Rect(1, 2, 7, 2),
                                (x, y) -> Pixels.of(0, ((int) whole.at(x, y)[1] & ~0x3C) | (0xA5 & 0x3C)));
                    }
                    Pixels stencils = stencil;
                    double step = Packing.of(format).field(0).step();
                    console.expect(
                            options,
                            target,
                            channel -> channel == 0 ? step : 0,
                            (x, y) -> Pixels.of(depth.at(x, y)[0], stencils.at(x, y)[1]));
                }));
    }

    @Test
    protected void aMaskedClearNeitherUsesNorChangesTheState() {
        each(OPTIONS, options -> {
            Console console = console(options);
            Surface target = console.blank(Format.RGBA8_UNORM, 8, 4);
            console.recorder.depthTarget(console.blank(Format.D24_S8, 8, 4));
            console.recorder.depthStencil(DepthStencil.depth(Compare.GREATER, false));
            console.recorder.viewport(0, 0, 4, 4, 0, 1);
            console.recorder.cull(Cull.BACK, Winding.CLOCKWISE);
            console.recorder.blend(0, Blend.of(Blend.Factor.ONE, Blend.Factor.ONE));
            console.paint(target, Rect.of(target), 0.2, 0.2, 0.2, 0.2);
            console.recorder.clearColor(0, 0, 0.4, 0, 0, 0b0011);
            console.recorder.clearStencil(1, 1);
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            console.expect(
                    options,
                    target,
                    Pixels.all(0, 0.4, 0, 0).with(new Rect(0, 0, 4, 4), Pixels.all(0.2, 0.6, 0.4, 0.4)));
        });
    }

    @Test
    protected void whatCannotBeClearedIsRefused() {
        Console console = console();
        Recorder recorder = console.recorder;
        refused("not bound", () -> recorder.clearColor(1, 0, 0, 0, 0, 1));
        refused("not bound", () -> recorder.clearStencil(0, 1));
        recorder.depthTarget(console.blank(Format.D16_UNORM, 4, 4));
        refused("no stencil", () -> recorder.clearStencil(0, 1));
        refused("0 to 1", () -> recorder.clearDepth(2));
        refused("write mask", () -> recorder.clearColor(0, 0, 0, 0, 0, 16));
        refused("write mask", () -> recorder.clearStencil(0, 256));
    }
}
