package dev.drawbridge.pixels;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Blits between random surfaces. No pixel's centre maps to the edge of a texel. */
public class BlitTest extends PixelSuite {
    private static final Sampler.Filter NEAREST = Sampler.Filter.NEAREST;

    private record Blit(Rect from, Rect to) {
        double sourceX(int x) {
            return from.x() + (x + 0.5 - to.x()) * from.width() / to.width();
        }

        double sourceY(int y) {
            return from.y() + (y + 0.5 - to.y()) * from.height() / to.height();
        }

        Pixels nearest(Pixels source, Pixels destination) {
            return destination.with(to, (x, y) -> source.at((int) sourceX(x), (int) sourceY(y)));
        }
    }

    /** These give the same under any render scale. */
    private static final List<Blit> WHOLE_MULTIPLES = List.of(
            new Blit(new Rect(1, 2, 9, 6), new Rect(2, 3, 9, 6)),
            new Blit(new Rect(3, 3, 9, 6), new Rect(2, 1, 9, 6)),
            new Blit(new Rect(12, 0, -12, 10), new Rect(0, 0, 12, 10)),
            new Blit(new Rect(5, 7, -4, -3), new Rect(0, 1, 12, 6)));

    private static final List<Blit> ALL = Stream.concat(
                    WHOLE_MULTIPLES.stream(),
                    Stream.of(
                            new Blit(new Rect(1, 1, 9, 9), new Rect(4, 4, 3, 5)),
                            new Blit(new Rect(2, 10, 7, -5), new Rect(1, 0, 11, 7))))
            .toList();

    @Test
    protected void rectanglesAreScaledAndFlippedAlsoOverThemselves() {
        each(
                List.of(Options.DEFAULTS, PLAIN_PATHS, scaled(2), scaled(3)),
                options -> each(options.equals(scaled(2)) ? WHOLE_MULTIPLES : ALL, blit -> {
                    Console console = console(options);
                    Surface source = console.noise(Format.RGBA8_UNORM, 12, 10);
                    Surface destination = console.noise(Format.RGBA8_UNORM, 12, 10);
                    Pixels texels = console.read(source);
                    Pixels before = console.read(destination);
                    // No state has a say.
                    console.recorder.scissor(0, 0, 1, 1);
                    console.recorder.blend(0, Blend.ALPHA);
                    console.recorder.logicOp(LogicOp.CLEAR);
                    console.recorder.blit(source, blit.from, destination, blit.to, NEAREST);
                    console.recorder.blit(source, blit.from, source, blit.to, NEAREST);
                    console.expect(blit + " " + options, destination, blit.nearest(texels, before));
                    console.expect(blit + " over itself " + options, source, blit.nearest(texels, texels));
                }));
    }

    @Test
    protected void anotherSurfaceOverTheSameBytesIsReadFirst() {
        Console console = console();
        Surface whole = console.noise(Format.R16_UINT, 12, 10);
        Surface lower = Surface.of(whole.address() + whole.pitchBytes() + 2, Format.R16_UINT, 11, 9)
                .withPitch(whole.pitchBytes());
        Pixels before = console.read(whole);
        Blit blit = new Blit(Rect.of(lower), new Rect(1, 1, 11, 9));
        console.recorder.blit(whole, Rect.of(lower), lower, Rect.of(lower), NEAREST);
        console.recorder.blit(whole, Rect.of(lower), lower, Rect.of(lower), NEAREST);
        Pixels once = blit.nearest(before, before);
        console.expect("twice", whole, blit.nearest(once, once));
    }

    @Test
    protected void linearFilteringStaysInsideTheSourceRectangle() {
        each(
                List.of(Options.DEFAULTS, scaled(3)),
                options -> each(ALL, blit -> {
                    Console console = console(options);
                    Surface source = console.noise(Format.RGBA8_UNORM, 12, 10);
                    Surface destination = console.blank(Format.RGBA32_FLOAT, 12, 10);
                    Pixels texels = console.read(source);
                    Pixels inside = (x, y) -> texels.at(
                            clamp(x, blit.from.x(), blit.from.width()), clamp(y, blit.from.y(), blit.from.height()));
                    console.recorder.blit(source, blit.from, destination, blit.to, Sampler.Filter.LINEAR);
                    // Weights may have as few as four bits, on each axis.
                    console.expectNear(
                            blit + " " + options,
                            destination,
                            1 / 16.0,
                            Pixels.all(0, 0, 0, 0)
                                    .with(blit.to, (x, y) -> inside.bilinear(blit.sourceX(x), blit.sourceY(y))));
                }));
    }

    private static int clamp(int at, int start, int length) {
        return Math.max(Math.min(start, start + length), Math.min(Math.max(start, start + length) - 1, at));
    }

    @Test
    protected void formatsAreConvertedAndIntegersClamped() {
        Console console = console();
        Map<Format, Format> conversions = Map.of(
                Format.R5G6B5_UNORM,
                Format.B5G6R5_UNORM,
                Format.RGBA16_FLOAT,
                Format.BGRA8_UNORM,
                Format.RG8_UNORM,
                Format.RGB10A2_UNORM,
                Format.RGBA32_UINT,
                Format.RGBA16_UINT,
                Format.RG16_SINT,
                Format.RGBA8_SINT,
                Format.R8_SINT,
                Format.RG32_SINT,
                Format.RG32_UINT,
                Format.R32_UINT);
        each(conversions.keySet(), format -> {
            Surface source = console.noise(format, 8, 4);
            Surface destination = console.noise(conversions.get(format), 8, 4);
            Pixels texels = console.read(source);
            Field red = Packing.of(destination.format()).field(0);
            boolean signed = red.kind() == Field.Kind.SINT;
            double highest = red.value(signed ? red.allBits() >> 1 : red.allBits());
            double lowest = signed ? -highest - 1 : 0;
            console.recorder.blit(source, Rect.of(source), destination, Rect.of(destination), NEAREST);
            console.expectNear(
                    format,
                    destination,
                    format == Format.R5G6B5_UNORM ? 1e-9 : red.step(),
                    (x, y) -> Arrays.stream(texels.at(x, y))
                            .map(value -> Math.max(lowest, Math.min(highest, value)))
                            .toArray());
        });
    }

    @Test
    protected void depthAndStencilAreMovedAndThenTested() {
        Blit blit = WHOLE_MULTIPLES.get(3);
        each(
                List.of(Options.DEFAULTS, scaled(2)),
                options -> each(Packing.DEPTH_FORMATS, format -> {
                    Console console = console(options);
                    Surface source = console.noise(format, 12, 10);
                    Surface destination = console.noise(format, 12, 10);
                    Surface color = console.blank(Format.R8_UNORM, 12, 10);
                    Pixels texels = console.read(source);
                    Pixels before = console.read(destination);
                    console.recorder.depthTarget(source);
                    console.recorder.scissor(0, 0, 3, 10);
                    console.recorder.clearDepth(1);
                    console.recorder.blit(source, blit.from, destination, blit.to, NEAREST);
                    console.recorder.resetState();
                    console.recorder.depthTarget(destination);
                    console.recorder.depthStencil(DepthStencil.depth(Compare.LESS, false));
                    console.paintSloping(color, Rect.of(color), 0.4, 0.4, 1, 1, 1, 1);

                    Pixels moved = blit.nearest(
                            texels.with(new Rect(0, 0, 3, 10), (x, y) -> Pixels.of(1, texels.at(x, y)[1])), before);
                    console.expect(options, destination, moved);
                    console.expect(format + " " + options, color, (x, y) -> Pixels.of(0.4 < moved.at(x, y)[0] ? 1 : 0));
                }));
    }

    @Test
    protected void aBlitKeepsTheDetailOfARenderScale() {
        Console console = console(scaled(2));
        Surface drawn = console.blank(Format.RG8_UINT, 4, 4);
        Surface copied = console.blank(Format.RG8_UINT, 4, 4);
        Surface magnified = console.blank(Format.RG8_UINT, 8, 8);
        console.cover(drawn, "DB_COLOR(0, uvec4, color); void main() { color = uvec4(gl_FragCoord); }");
        console.recorder.blit(drawn, new Rect(4, 0, -4, 4), copied, Rect.of(copied), NEAREST);
        console.recorder.blit(copied, Rect.of(copied), magnified, Rect.of(magnified), NEAREST);
        console.expect("host pixels", magnified, (x, y) -> Pixels.of(7 - x, y));
    }

    @Test
    protected void whatCannotBeBlittedIsRefusedAndAnEmptyRectangleDoesNothing() {
        Console console = console();
        Recorder recorder = console.recorder;
        Surface color = console.noise(Format.RGBA8_UNORM, 4, 4);
        Surface integers = console.blank(Format.RGBA8_UINT, 4, 4);
        Surface depth = console.blank(Format.D24_S8, 4, 4);
        Pixels before = console.read(color);
        Rect all = Rect.of(color);
        refused("cannot turn", () -> recorder.blit(integers, all, color, all, NEAREST));
        refused("cannot turn", () -> recorder.blit(depth, all, console.blank(Format.S8_D24, 4, 4), all, NEAREST));
        refused("only nearest", () -> recorder.blit(integers, all, integers, all, Sampler.Filter.LINEAR));
        refused("only nearest", () -> recorder.blit(depth, all, depth, all, Sampler.Filter.LINEAR));
        refused("does not lie inside", () -> recorder.blit(color, new Rect(3, 0, -4, 4), color, all, NEAREST));
        refused(
                "does not lie inside",
                () -> recorder.blit(color, all, color, new Rect(0, Integer.MAX_VALUE, 4, 4), NEAREST));
        refused("destination width", () -> recorder.blit(color, all, color, new Rect(4, 0, -4, 4), NEAREST));
        refused(
                "mapped",
                () -> recorder.blit(Surface.of(Console.UNMAPPED, Format.R8_UNORM, 4, 4), all, color, all, NEAREST));
        recorder.blit(color, new Rect(1, 1, 0, 2), color, all, NEAREST);
        console.expect("untouched", color, before);
    }
}
