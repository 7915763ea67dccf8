package dev.drawbridge.pixels;

import static dev.drawbridge.Sampler.Channel.ALPHA;
import static dev.drawbridge.Sampler.Channel.BLUE;
import static dev.drawbridge.Sampler.Channel.GREEN;
import static dev.drawbridge.Sampler.Channel.ONE;
import static dev.drawbridge.Sampler.Channel.RED;
import static dev.drawbridge.Sampler.Channel.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Compare;
import dev.drawbridge.DeviceFeature;
import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.Sampler.Wrap;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Comparisons, borders, mirroring once, the level of detail, anisotropy and swizzles. */
public class SamplerStateTest extends PixelSuite {
    private static final Sampler BORDERED = Sampler.NEAREST.withWrap(Wrap.BORDER, Wrap.BORDER);
    private static final List<double[]> OUTSIDE = List.of(Pixels.of(2, 2, 0, 0));
    private static final String FETCH =
            "DB_TEXTURE(0, sampler2D, source); DB_COLOR(0, vec4, color); void main() { color = dbTexel(source, dbPixel()); }";

    /** Compares 0.5 with each texel of a row of four; in the second row of pixels, between two texels. */
    static final String SHADOW = """
            DB_TEXTURE(0, sampler2DShadow, source);
            DB_COLOR(0, vec4, color);
            void main() { color = vec4(textureLod(source, vec3((gl_FragCoord.x + dbPixel().y * 0.5) / 4, 0.5, 0.5), 0)); }
            """;

    @Test
    protected void everyComparisonTakesTheReferenceFirst() {
        Console console = console();
        Surface depth =
                Surface.of(console.store(Console.floats(0.25, 0.5, 0.75, 0).array()), Format.D32_FLOAT, 4, 1);
        each(List.of(Compare.values()), compare -> {
            String name = compare.name();
            boolean all = compare == Compare.ALWAYS;
            boolean unequal = all || name.startsWith("NOT");
            boolean greater = unequal || name.contains("GREATER");
            boolean[] passes = {
                greater, all || (name.contains("EQUAL") && !unequal), unequal || name.contains("LESS"), greater
            };
            Surface seen = console.blank(Format.R32_FLOAT, 4, 1);
            console.recorder.texture(0, depth, Sampler.NEAREST.withCompare(compare));
            console.cover(seen, SHADOW);
            console.expect(compare, seen, (x, y) -> Pixels.of(passes[x] ? 1 : 0));
        });
    }

    @Test
    protected void drawnDepthIsComparedAndThenFiltered() {
        Console console = console();
        each(Packing.DEPTH_FORMATS, format -> {
            Surface depth = console.blank(format, 4, 1);
            Surface seen = console.blank(Format.R32_FLOAT, 4, 2);
            console.recorder.resetState();
            console.recorder.depthTarget(depth);
            console.recorder.scissor(1, 0, 2, 1);
            console.recorder.clearDepth(0.6f);
            console.recorder.resetState();
            console.recorder.texture(
                    0,
                    depth,
                    Sampler.LINEAR
                            .withCompare(Compare.LESS)
                            .withWrap(Wrap.BORDER, Wrap.CLAMP)
                            .withBorder(1, 1, 1, 1));
            console.cover(seen, SHADOW);
            double[][] lit = {{0, 1, 1, 0}, {0.5, 1, 0.5, 0.5}};
            console.expectNear(format, seen, 0.01, (x, y) -> Pixels.of(lit[y][x]));
        });
    }

    @Test
    protected void aLayerOfAnArrayIsComparedAfterItWasDrawn() {
        Console console = console();
        Surface layers = console.blank(Format.D16_UNORM, 4, 3);
        Texture array = Texture.of(layers.address(), Format.D16_UNORM, 4, 1).asArray(3, 8);
        for (int drawn = 0; drawn < 2; drawn++) {
            int last = drawn;
            console.recorder.resetState();
            console.recorder.depthTarget(Surface.of(layers.address() + 8L * drawn, Format.D16_UNORM, 4, 1));
            console.recorder.clearDepth(0.75f);
            console.recorder.resetState();
            Surface seen = console.blank(Format.R32_FLOAT, 3, 1);
            console.recorder.texture(0, array, Sampler.NEAREST.withCompare(Compare.LESS));
            console.cover(seen, """
                    DB_TEXTURE(0, sampler2DArrayShadow, source);
                    DB_COLOR(0, vec4, color);
                    void main() { color = vec4(texture(source, vec4(0.5, 0.5, dbPixel().x, 0.5))); }
                    """);
            console.expect("layers", seen, (x, y) -> Pixels.of(x <= last ? 1 : 0));
        }
    }

    @Test
    protected void aBorderHasItsColour() {
        Console console = console();
        Surface texels = console.noise(Format.RGBA8_UNORM, 2, 2);
        console.expect(
                "white",
                Probe.sample(console, texels, BORDERED.withBorder(1, 1, 1, 1), OUTSIDE),
                Pixels.all(1, 1, 1, 1));
        console.expect(
                "black",
                Probe.sample(console, texels, BORDERED.withBorder(0, 0, 0, 1), OUTSIDE),
                Pixels.all(0, 0, 0, 1));
        withFeature(console, DeviceFeature.ANY_BORDER_COLOR, () -> {
            Sampler tinted = BORDERED.withBorder(0.2, 0.4, 0.6, 0.8);
            console.expectNear(
                    "tinted", Probe.sample(console, texels, tinted, OUTSIDE), 0.003, Pixels.all(0.2, 0.4, 0.6, 0.8));
            Surface packed = console.noise(Format.RGBA4_UNORM, 2, 2);
            console.expectNear(
                    "packed", Probe.sample(console, packed, tinted, OUTSIDE), 0.003, Pixels.all(0.2, 0.4, 0.6, 0.8));
            Surface seen = console.blank(Format.RGBA32_SINT, 1, 1);
            console.recorder.texture(0, console.noise(Format.RGBA8_SINT, 2, 2), BORDERED.withBorder(-3, 5, 70, 9));
            console.cover(
                    seen,
                    "DB_TEXTURE(0, isampler2D, source); DB_COLOR(0, ivec4, color); void main() { color = textureLod(source, vec2(2), 0); }");
            console.expect("integers", seen, Pixels.all(-3, 5, 70, 9));
        });
    }

    @Test
    protected void aPromisedReadIsMirroredOnce() {
        Console console = console();
        Surface texels = console.noise(Format.RGBA8_UNORM, 1, 8);
        List<double[]> points = IntStream.of(-6, -5, -4)
                .mapToObj(row -> Pixels.of(0.5, (row + 0.5) / 8, 0, 0))
                .toList();
        Pixels column = console.read(texels);
        withFeature(console, DeviceFeature.MIRROR_ONCE, () -> {
            console.recorder.promise().readsWithin(0, 0, -6, 1, 3);
            Surface seen =
                    Probe.sample(console, texels, Sampler.NEAREST.withWrap(Wrap.CLAMP, Wrap.MIRROR_ONCE), points);
            console.expectNear("rows 5, 4 and 3", seen, 0.001, (x, y) -> column.at(0, 5 - x));
        });
    }

    @Test
    protected void theLevelOfDetailIsBiasedAndThenClamped() {
        Console console = console();
        Texture texture = numberedLevels(console);
        List<double[]> points = IntStream.range(0, 5)
                .mapToObj(level -> Pixels.of(0.5, 0.5, 0, level))
                .toList();
        Sampler clamped = Sampler.NEAREST.withLodRange(1, 3);
        console.expectNear("clamped", Probe.sample(console, texture, clamped, points), 0.001, levels(1, 1, 2, 3, 3));
        withFeature(console, DeviceFeature.LOD_BIAS, () -> {
            console.expectNear(
                    "up", Probe.sample(console, texture, clamped.withLodBias(1), points), 0.001, levels(1, 2, 3, 3, 3));
            console.expectNear(
                    "down",
                    Probe.sample(console, texture, Sampler.NEAREST.withLodBias(-2), points),
                    0.001,
                    levels(0, 0, 0, 1, 2));
        });
    }

    /** A pixel covers 8 texels across and 1 down: level 3 without anisotropy. With it, GPUs may choose any that is finer. */
    @Test
    protected void anisotropyKeepsAFinerLevel() {
        Console console = console();
        Texture texture = numberedLevels(console);
        for (int ratio : new int[] {1, 16}) {
            Surface seen = console.blank(Format.R8_UNORM, 2, 2);
            console.recorder.texture(
                    0,
                    texture,
                    Sampler.LINEAR.withMipFilter(Sampler.Filter.LINEAR).withAnisotropy(ratio));
            console.cover(
                    seen,
                    "DB_TEXTURE(0, sampler2D, source); DB_COLOR(0, vec4, color); void main() { color = texture(source, gl_FragCoord.xy / vec2(2, 16)); }");
            boolean finer = ratio > 1 && console.gpu.device().supports(DeviceFeature.ANISOTROPY);
            assertThat(console.read(seen).at(0, 0)[0] * 5)
                    .as("the level at %d", ratio)
                    .isBetween(finer ? 0 : 2.8, finer ? 2 : 3.2);
        }
    }

    @Test
    protected void aSwizzleChangesWhatOneSlotSees() {
        Console console = console();
        Surface texels = console.noise(Format.RGBA8_UNORM, 3, 2);
        Pixels stored = console.read(texels);
        Surface turned = fetch(console, texels, Sampler.NEAREST.withSwizzle(ALPHA, RED, GREEN, BLUE));
        Surface constant = fetch(console, texels, Sampler.NEAREST.withSwizzle(ONE, GREEN, ZERO, GREEN));
        Surface plain = fetch(console, texels, Sampler.NEAREST);
        console.expect(
                "turned",
                turned,
                (x, y) -> IntStream.of(3, 0, 1, 2)
                        .mapToDouble(at -> stored.at(x, y)[at])
                        .toArray());
        console.expect("constants", constant, (x, y) -> Pixels.of(1, stored.at(x, y)[1], 0, stored.at(x, y)[1]));
        console.expect("plain", plain, stored);

        Surface depth = Surface.of(console.store(Console.floats(0.2).array()), Format.D32_FLOAT, 1, 1);
        console.expect(
                "depth",
                fetch(console, depth, Sampler.NEAREST.withSwizzle(ONE, RED, RED, ZERO)),
                Pixels.all(1, 0.2, 0.2, 0));
    }

    /** The backend retires them twice, under batches in flight. */
    @Test
    protected void manySamplersComeAndGo() {
        Console console = console();
        Texture texture = numberedLevels(console);
        Surface seen = console.blank(Format.R8_UNORM, 5, 1);
        for (int draw = 0; draw < 1200; draw++) {
            console.recorder.scissor(draw % 5, 0, 1, 1);
            console.recorder.texture(0, texture, Sampler.NEAREST.withLodRange(draw % 5, 5 + draw));
            console.cover(
                    seen,
                    "DB_TEXTURE(0, sampler2D, source); DB_COLOR(0, vec4, color); void main() { color = textureLod(source, vec2(0), 0); }");
            if (draw % 100 == 0) {
                console.recorder.submit();
            }
        }
        console.expect("the last five", seen, levels(0, 1, 2, 3, 4));
    }

    @Test
    protected void whatCannotWorkIsRefused() {
        Console console = console();
        Surface color = console.blank(Format.RGBA8_UNORM, 4, 1);
        Surface depth = console.blank(Format.D16_UNORM, 4, 1);
        Sampler less = Sampler.NEAREST.withCompare(Compare.LESS);
        refused("only depth can be compared", () -> fetch(console, color, less));
        refused("declares no shadow sampler", () -> fetch(console, depth, less));
        refused("only nearest filtering", () -> fetch(console, depth, Sampler.NEAREST.withAnisotropy(2)));
        refused(
                "has a swizzle",
                () -> fetch(console, color, BORDERED.withBorder(0, 0, 0, 1).withSwizzle(RED, RED, RED, RED)));
        console.recorder.texture(0, depth, Sampler.NEAREST);
        refused("declares a shadow sampler", () -> console.cover(color, SHADOW));
        refused("anisotropy is 17", () -> Sampler.LINEAR.withAnisotropy(17));
        refused("LOD bias is NaN", () -> Sampler.LINEAR.withLodBias(Float.NaN));
        refused("LOD range is 2.0 to 1.0", () -> Sampler.LINEAR.withLodRange(2, 1));
        refused("must be finite", () -> Sampler.LINEAR.withBorder(0, Double.NaN, 0, 0));
        refused("a palette cannot be", () -> Texture.indexed(0, Texture.Encoding.INDEX4, 2, 2, 0, Format.D16_UNORM));
    }

    private static Surface fetch(Console console, Surface source, Sampler sampler) {
        Surface seen = console.blank(Format.RGBA8_UNORM, source.width(), source.height());
        console.recorder.texture(0, source, sampler);
        console.cover(seen, FETCH);
        return seen;
    }

    /** Returns five levels, each of whose texels is a fifth of its level's number. */
    private static Texture numberedLevels(Console console) {
        Texture texture =
                Texture.of(console.allocate(341), Format.R8_UNORM, 16, 16).withLevels(5);
        for (int level = 0; level < 5; level++) {
            byte[] texels = new byte[256 >> (2 * level)];
            Arrays.fill(texels, (byte) (51 * level));
            console.write(texture.address(level), texels);
        }
        return texture;
    }

    private static Pixels levels(int... numbers) {
        return (x, y) -> Pixels.of(numbers[x] / 5.0, 0, 0, 1);
    }
}
