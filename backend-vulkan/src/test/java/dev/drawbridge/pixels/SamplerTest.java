package dev.drawbridge.pixels;

import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Filters and wraps, at points that are never near a tie between texels or levels. */
public class SamplerTest extends PixelSuite {
    /** The points have weights that four bits hold; what remains is rounding in an 8-bit filter. */
    private static final double FILTER_ERROR = 3 / 255.0;

    private static final List<Sampler.Filter> FILTERS = List.of(Sampler.Filter.values());
    private static final List<Sampler.Wrap> WRAPS = List.of(Sampler.Wrap.values());

    @Test
    protected void everyWrapWorksOnEachAxisWithEachFilter() {
        Console console = console();
        Surface surface = console.noise(Format.RGBA8_UNORM, 4, 8);
        Pixels texels = console.read(surface);
        each(
                WRAPS,
                wrap -> each(FILTERS, filter -> {
                    Sampler sampler = Sampler.NEAREST
                            .withFilter(filter, filter)
                            .withWrap(wrap, WRAPS.get((WRAPS.indexOf(wrap) + 1) % WRAPS.size()));
                    List<double[]> points = points(console, 0);
                    console.expectNear(
                            wrap + " " + filter,
                            Probe.sample(console, surface, sampler, points),
                            FILTER_ERROR,
                            (x, y) -> filtered(texels, 4, 8, sampler, filter, points.get(x)));
                }));
    }

    @Test
    protected void theBorderIsZeroInTheChannelsThatTheFormatHas() {
        Console console = console();
        Sampler border = Sampler.NEAREST.withWrap(Sampler.Wrap.BORDER, Sampler.Wrap.BORDER);
        Surface seen = console.blank(Format.RGBA32_UINT, 2, 1);
        console.recorder.texture(
                0, Texture.of(console.store(new byte[] {1, 2, 3, 4}), Format.RGBA8_UINT, 1, 1), border);
        console.cover(
                seen,
                "DB_TEXTURE(0, usampler2D, source); DB_COLOR(0, uvec4, color); void main() { color = textureLod(source, gl_FragCoord.xy, 0); }");
        console.expect("integers", seen, (x, y) -> x == 0 ? Pixels.of(1, 2, 3, 4) : new double[4]);
        Surface outside =
                Probe.sample(console, console.noise(Format.RG8_UNORM, 2, 2), border, List.of(Pixels.of(2, 2, 0, 0)));
        console.expect("two channels", outside, channel -> channel < 2 ? 0 : 1, Pixels.all(0, 0, 0, 0));
    }

    @Test
    protected void theLevelOfDetailChoosesFilterAndLevels() {
        Console console = console();
        Levels levels = Levels.plain(Format.RGBA8_UNORM, 8, 4);
        long address = console.store(console.noise(levels.offset(3)));
        each(
                FILTERS,
                min -> each(FILTERS, mip -> {
                    Sampler.Filter mag = FILTERS.get(1 - FILTERS.indexOf(min));
                    Sampler sampler = Sampler.NEAREST
                            .withFilter(min, mag)
                            .withMipFilter(mip)
                            .withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.CLAMP);
                    List<double[]> points = Stream.of(-1.0, 0.75, 1.0, 1.25, 5.0)
                            .flatMap(detail -> points(console, detail).stream())
                            .toList();
                    Surface seen = Probe.sample(console, levels.at(address).withLevels(3), sampler, points);
                    console.expectNear(
                            "min " + min + ", mip " + mip,
                            seen,
                            FILTER_ERROR + (mip == Sampler.Filter.LINEAR ? 1 / 16.0 : 0),
                            (x, y) -> {
                                double[] point = points.get(x);
                                IntFunction<double[]> inLevel = level -> filtered(
                                        levels.texels(console, address, level),
                                        8 >> level,
                                        4 >> level,
                                        sampler,
                                        point[3] > 0 ? min : mag,
                                        point);
                                double detail = Math.max(0, Math.min(2, point[3]));
                                return mip == Sampler.Filter.NEAREST
                                        ? inLevel.apply((int) Math.round(detail))
                                        : Pixels.mix(
                                                inLevel.apply((int) detail),
                                                inLevel.apply((int) Math.ceil(detail)),
                                                detail % 1);
                            });
                }));
    }

    @Test
    protected void aSurfaceIsMinifiedWithItsOwnFilter() {
        Console console = console();
        Surface surface = console.noise(Format.RGBA8_UNORM, 4, 8);
        Sampler sampler = Sampler.NEAREST.withFilter(Sampler.Filter.LINEAR, Sampler.Filter.NEAREST);
        List<double[]> points = points(console, 2);
        Pixels texels = console.read(surface);
        console.expectNear(
                "minified",
                Probe.sample(console, surface, sampler, points),
                FILTER_ERROR,
                (x, y) -> filtered(texels, 4, 8, sampler, Sampler.Filter.LINEAR, points.get(x)));
    }

    @Test
    protected void derivativesChooseTheLevel() {
        Console console = console();
        Levels levels = Levels.plain(Format.RGBA8_UNORM, 16, 16);
        long address = console.store(console.noise(levels.offset(5)));
        Surface seen = console.blank(Format.RGBA8_UNORM, 4, 4);
        console.recorder.texture(0, levels.at(address).withLevels(5), Sampler.NEAREST);
        console.cover(
                seen,
                "DB_TEXTURE(0, sampler2D, source); DB_COLOR(0, vec4, color); void main() { color = texture(source, gl_FragCoord.xy / 4); }");
        console.expect("a quarter of the size", seen, levels.texels(console, address, 2));
    }

    @Test
    protected void indicesAreFilteredAfterTheLookUp() {
        Console console = console();
        Levels levels = new Levels(
                Texture.Encoding.INDEX8, Format.RGBA8_UNORM, Order.LINEAR, 4, 8, console.store(console.noise(1024)));
        long address = console.store(console.noise(32));
        Pixels texels = levels.texels(console, address, 0);
        List<double[]> points = points(console, 0);
        console.expectNear(
                "indexed",
                Probe.sample(console, levels.at(address), Sampler.LINEAR, points),
                FILTER_ERROR,
                (x, y) -> filtered(texels, 4, 8, Sampler.LINEAR, Sampler.Filter.LINEAR, points.get(x)));
    }

    /** Odd thirty-seconds from -1.5 to 2.5. */
    private static List<double[]> points(Console console, double detail) {
        return Stream.generate(() -> Pixels.of(
                        (2 * console.random.nextInt(64) - 47) / 32.0,
                        (2 * console.random.nextInt(64) - 47) / 32.0,
                        0,
                        detail))
                .limit(96)
                .toList();
    }

    private static double[] filtered(
            Pixels texels, int width, int height, Sampler sampler, Sampler.Filter filter, double[] point) {
        Pixels endless = (x, y) -> {
            int column = wrapped(sampler.wrapU(), x, width);
            int row = wrapped(sampler.wrapV(), y, height);
            return column < 0 || row < 0 ? new double[4] : texels.at(column, row);
        };
        double x = point[0] * width;
        double y = point[1] * height;
        return filter == Sampler.Filter.LINEAR
                ? endless.bilinear(x, y)
                : endless.at((int) Math.floor(x), (int) Math.floor(y));
    }

    /** Is negative in the border. */
    private static int wrapped(Sampler.Wrap wrap, int at, int size) {
        return switch (wrap) {
            case CLAMP -> Math.max(0, Math.min(size - 1, at));
            case REPEAT -> Math.floorMod(at, size);
            case MIRROR -> Math.min(Math.floorMod(at, 2 * size), Math.floorMod(-1 - at, 2 * size));
            case BORDER -> at < size ? at : -1;
            case MIRROR_ONCE -> Math.min(size - 1, at < 0 ? -1 - at : at);
        };
    }
}
