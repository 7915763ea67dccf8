package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every colour format as a texture, a palette, a target and a clear; every depth format as a texture. */
public class FormatTest extends PixelSuite {
    private static final Set<Format> OPTIONAL_TEXTURES = EnumSet.of(
            Format.R16_SNORM,
            Format.RG16_SNORM,
            Format.RGBA16_SNORM,
            Format.R16_UNORM,
            Format.RG16_UNORM,
            Format.RGBA16_UNORM);
    private static final Set<Format> OPTIONAL_TARGETS = EnumSet.of(
            Format.R16_SNORM,
            Format.RG16_SNORM,
            Format.RGBA16_SNORM,
            Format.R8_SNORM,
            Format.RG8_SNORM,
            Format.RGBA8_SNORM,
            Format.RGBA4_UNORM,
            Format.BGRA4_UNORM,
            Format.RG11B10_FLOAT,
            Format.R16_UNORM,
            Format.RG16_UNORM,
            Format.RGBA16_UNORM);
    private static final String LACKING = "a format that this device cannot";

    @Test
    protected void sizesFollowFromTheNames() {
        each(
                List.of(Format.values()),
                format -> assertThat(format.texelBytes())
                        .isEqualTo(Packing.of(format).bytes()));
    }

    @Test
    protected void everyFormatIsSampledAsASurfaceATextureAndAPalette() {
        Console console = console();
        each(
                Packing.COLOR_FORMATS,
                format -> unlessLacking(OPTIONAL_TEXTURES.contains(format), LACKING, () -> {
                    Packing packing = Packing.of(format);
                    Surface whole = console.noise(format, 9, 5);
                    Surface part = Surface.of(whole.address(), format, 7, 5).withPitch(whole.pitchBytes());
                    Pixels texels = console.read(whole);
                    // Near white an sRGB step is 2.3 linear ones, and NVIDIA decodes to a third of it.
                    IntToDoubleFunction slack = channel ->
                            packing.slack(channel) * (format.name().endsWith("SRGB") && channel < 3 ? 2.3 : 1);
                    byte[] indices = console.noise(15);
                    Surface asSurface = Probe.fetch(console, part);
                    Surface packed = Probe.fetch(console, Texture.of(whole.address(), format, 9, 5));
                    Surface pitched = Probe.fetch(
                            console, Texture.of(whole.address(), format, 7, 5).withPitch(whole.pitchBytes()));
                    Surface indexed = Probe.fetch(
                            console,
                            Texture.indexed(
                                    console.store(indices), Texture.Encoding.INDEX4, 10, 3, whole.address(), format));

                    console.expect(format + " surface", asSurface, slack, texels);
                    console.expect(format + " texture", packed, slack, texels);
                    console.expect(format + " texture with a pitch", pitched, slack, texels);
                    console.expect(format + " palette", indexed, slack, (x, y) -> {
                        int index = indices[y * 5 + x / 2] >> (x % 2 * 4) & 15;
                        return texels.at(index % 9, index / 9);
                    });
                }));
    }

    @Test
    protected void everyFormatIsDrawnAndCleared() {
        Console console = console();
        each(
                Packing.COLOR_FORMATS,
                format ->
                        unlessLacking(OPTIONAL_TARGETS.contains(format), LACKING, () -> drawAndClear(console, format)));
    }

    @Test
    protected void texelsOfEverySizeAndOrderSurviveARenderScale() {
        Console console = console(scaled(3));
        each(
                List.of(
                        Format.R8_UNORM,
                        Format.R5G6B5_UNORM,
                        Format.R5G5B5A1_UNORM,
                        Format.RGBA4_UNORM,
                        Format.RG32_SINT,
                        Format.RGBA32_FLOAT),
                format ->
                        unlessLacking(OPTIONAL_TARGETS.contains(format), LACKING, () -> drawAndClear(console, format)));
    }

    private static void drawAndClear(Console console, Format format) {
        Surface whole = console.noise(format, 9, 6);
        Surface target = Surface.of(whole.address(), format, 7, 6).withPitch(whole.pitchBytes());
        Pixels before = console.read(whole);
        Pixels drawn = console.read(console.noise(format, 7, 6));
        double[] color = console.read(console.noise(format, 1, 1)).at(0, 0);

        console.recorder.scissor(1, 0, 100, 4);
        Feed.draw(console, target, drawn);
        console.recorder.scissor(2, 3, 3, 2);
        console.recorder.clearColor(0, color[0], color[1], color[2], color[3]);

        console.expect(
                format, whole, before.with(new Rect(1, 0, 6, 4), drawn).with(new Rect(2, 3, 3, 2), Pixels.all(color)));
    }

    @Test
    protected void everyDepthFormatIsSampled() {
        each(
                List.of(true, false),
                depth24 -> each(Packing.DEPTH_FORMATS, format -> {
                    Console console = console(with(Option.DEPTH_24, depth24));
                    Surface depth = console.noise(format, 7, 5);
                    Pixels texels = console.read(depth);
                    console.expect(
                            format + ", depth24 " + depth24,
                            Probe.fetch(console, depth),
                            channel -> channel == 0 ? 2e-7 + Packing.of(format).slack(0) : Double.POSITIVE_INFINITY,
                            texels);
                }));
    }

    @Test
    protected void eightTargetsTakeTheirOwnFormatsAndMasks() {
        Console console = console();
        List<Surface> targets = Stream.of(
                        Format.RGBA8_UNORM,
                        Format.RG16_SINT,
                        Format.B5G6R5_UNORM,
                        Format.RGBA32_UINT,
                        Format.BGRA8_UNORM,
                        Format.RGBA16_FLOAT,
                        Format.RGB10A2_UNORM,
                        Format.R5G5B5A1_UNORM)
                .map(format -> console.noise(format, 6, 4))
                .toList();
        // Every target gets each bit set and clear, and every mask is used.
        for (int flip : new int[] {0, 15}) {
            List<Pixels> before = targets.stream().map(console::read).toList();
            List<Pixels> drawn = targets.stream()
                    .map(target -> console.read(console.noise(target.format(), 6, 4)))
                    .toList();
            for (int slot = 0; slot < 8; slot++) {
                console.recorder.blend(slot, Blend.OFF.withWriteMask(slot ^ flip));
            }
            Feed.draw(console, targets, List.of(drawn));
            for (int slot = 0; slot < 8; slot++) {
                console.expect(
                        "mask " + (slot ^ flip),
                        targets.get(slot),
                        before.get(slot).withChannels(slot ^ flip, drawn.get(slot)));
            }
        }
    }

    @Test
    protected void aColourWithNoTargetSharesAPassOnlyWithTargetsOfItsKind() {
        Console console = console();
        each(
                List.of(Format.R8_UNORM, Format.R8_UINT),
                format -> each(List.of(true, false), colourFirst -> {
                    Surface color = console.blank(format, 4, 4);
                    Surface depth = console.blank(Format.D32_FLOAT, 4, 4);
                    Runnable colourOnly = () -> {
                        console.recorder.resetState();
                        console.paint(color, Rect.of(color), 1, 1, 1, 1);
                    };
                    Runnable depthOnly = () -> {
                        console.recorder.resetState();
                        console.recorder.depthTarget(depth);
                        console.recorder.depthStencil(DepthStencil.depth(Compare.ALWAYS, true));
                        console.use(Console.COVER, "DB_COLOR(0, vec4, color); void main() { color = vec4(0); }");
                        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
                    };
                    long passes = console.counting(
                            Counter.RENDER_PASSES,
                            () -> (colourFirst ? List.of(colourOnly, depthOnly) : List.of(depthOnly, colourOnly))
                                    .forEach(Runnable::run));
                    console.expect(format, color, Pixels.all(1));
                    console.expect(format, depth, Pixels.all(0.5));
                    assertThat(passes).as("passes for %s", format).isEqualTo(format == Format.R8_UNORM ? 1 : 2);
                }));
    }

    @Test
    protected void aFormatMustSuitItsUse() {
        Console console = console();
        Surface integers = console.blank(Format.R8_UINT, 4, 4);
        Surface depth = console.blank(Format.D16_UNORM, 4, 4);
        List<double[]> point = List.of(new double[4]);
        refused(
                "the program declares",
                () -> console.cover(integers, "DB_COLOR(0, vec4, color); void main() { color = vec4(1); }"));
        refused("the program declares", () -> Probe.sample(console, integers, Sampler.NEAREST, point));
        refused("only nearest filtering", () -> Probe.sample(console, depth, Sampler.LINEAR, point));
        refused("cannot be", () -> console.recorder.colorTarget(0, depth));
        refused("cannot be", () -> console.recorder.depthTarget(integers));
        refused("colour slot", () -> console.recorder.colorTarget(8, integers));
        refused("only as a Surface", () -> Texture.of(depth.address(), Format.D24_S8, 4, 4));
    }
}
