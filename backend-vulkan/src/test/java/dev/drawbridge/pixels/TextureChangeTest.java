package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.memory.Backing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Textures whose bytes or mappings change between draws. Each draw fills a band of one target. */
public class TextureChangeTest extends PixelSuite {
    private static final int SIDE = 8;
    private static final int BANDS = 6;
    private static final List<Options> OPTIONS =
            List.of(Options.DEFAULTS, with(Option.PRIVATE_VERSIONS, false), PLAIN_PATHS);

    private static Levels indexed(long paletteAddress) {
        return new Levels(Texture.Encoding.INDEX4, Format.RGBA8_UNORM, Order.MORTON, SIDE, SIDE, paletteAddress);
    }

    private static Surface bands(Console console) {
        return console.blank(Format.RGBA8_UNORM, SIDE, SIDE * BANDS);
    }

    private static void drawBand(Console console, Surface target, int band, Texture texture, int level, int layer) {
        console.recorder.scissor(0, band * SIDE, SIDE, SIDE);
        Probe.fetchInto(console, target, texture, level, layer);
        console.recorder.scissor(0, 0, 1000, 1000);
    }

    private static Pixels stacked(List<Pixels> bands) {
        return (x, y) -> bands.get(y / SIDE).at(x, y % SIDE);
    }

    @Test
    protected void theCpuRewritesTexelsAndPaletteInsideOnePass() {
        each(
                OPTIONS,
                options -> each(List.of(true, false), hasPalette -> {
                    Console console = console(options);
                    long address = console.store(console.noise(256));
                    long palette = console.store(console.noise(1024));
                    Levels levels = hasPalette ? indexed(palette) : Levels.plain(Format.RGBA8_UNORM, SIDE, SIDE);
                    // The second round finds the first one's versions.
                    for (int round = 0; round < 2; round++) {
                        Surface target = bands(console);
                        List<Pixels> expected = new ArrayList<>();
                        long passes = console.counting(Counter.RENDER_PASSES, () -> {
                            for (int band = 0; band < BANDS; band++) {
                                console.write(
                                        (hasPalette && band % 2 == 1 ? palette : address) + 3L * band,
                                        console.noise(9));
                                expected.add(levels.texels(console, address, 0));
                                drawBand(console, target, band, levels.at(address), 0, 0);
                            }
                        });
                        console.expect(options + " " + levels, target, stacked(expected));
                        assertThat(passes)
                                .as("passes with %s for %s", options, levels)
                                .isEqualTo(options.get(Option.PRIVATE_VERSIONS) ? 1 : BANDS);
                    }
                }));
    }

    @Test
    protected void theGpuUploadsAPaletteInsideOnePass() {
        each(OPTIONS, options -> {
            Console console = console(options);
            long address = console.store(console.noise(32));
            long palette = console.allocate(64);
            Surface target = bands(console);
            List<Pixels> expected = new ArrayList<>();
            long passes = console.counting(Counter.RENDER_PASSES, () -> {
                for (int band = 0; band < BANDS; band++) {
                    byte[] entries = console.noise(1024);
                    expected.add(indexed(console.store(entries)).texels(console, address, 0));
                    console.recorder.upload(palette, ByteBuffer.wrap(entries, 0, 64));
                    drawBand(console, target, band, indexed(palette).at(address), 0, 0);
                }
            });
            console.expect(options, target, stacked(expected));
            assertThat(passes)
                    .as("passes with %s", options)
                    .isEqualTo(options.get(Option.PRIVATE_VERSIONS) ? 1 : BANDS);
        });
    }

    @Test
    protected void theGpuDrawsIndicesAndPaletteBetweenDraws() {
        each(List.of(Options.DEFAULTS, PLAIN_PATHS, scaled(2)), options -> {
            Console console = console(options);
            byte[] indices = console.noise(32);
            byte[] entries = console.noise(1024);
            Surface indexBytes = Surface.of(console.store(indices), Format.RGBA8_UNORM, 8, 1);
            Surface palette = Surface.of(console.store(entries), Format.RGBA8_UNORM, 16, 1);
            Surface target = bands(console);
            List<Pixels> expected = new ArrayList<>();
            for (int band = 0; band < BANDS; band++) {
                byte[] texel = console.noise(4);
                console.paint(
                        band % 2 == 0 ? palette : indexBytes,
                        new Rect(band, 0, 1, 1),
                        Packing.of(Format.RGBA8_UNORM).decode(texel, 0));
                System.arraycopy(texel, 0, band % 2 == 0 ? entries : indices, 4 * band, 4);
                expected.add(indexed(console.store(entries)).texels(console, console.store(indices), 0));
                drawBand(console, target, band, indexed(palette.address()).at(indexBytes.address()), 0, 0);
            }
            console.expect(options, target, stacked(expected));
        });
    }

    @Test
    protected void aTextureOverTheTargetShowsItAsItWasBeforeEachDraw() {
        each(OPTIONS, options -> {
            Console console = console(options);
            Surface target = console.noise(Format.RGBA8_UINT, SIDE, SIDE);
            Pixels before = console.read(target);
            console.recorder.texture(0, Texture.of(target.address(), target.format(), SIDE, SIDE), Sampler.NEAREST);
            for (int draws = 0; draws < 3; draws++) {
                console.cover(
                        target,
                        "DB_TEXTURE(0, usampler2D, old); DB_COLOR(0, uvec4, color); void main() { color = dbTexel(old, (dbPixel() + ivec2(1, 2)) % 8); }");
            }
            console.expect(options, target, (x, y) -> before.at((x + 3) % SIDE, (y + 6) % SIDE));
        });
    }

    @Test
    protected void onlyTheLevelThatChangedIsLoadedAgain() {
        Console console = console();
        Levels levels = Levels.plain(Format.RGBA8_UNORM, 2 * SIDE, 2 * SIDE);
        long address = console.store(console.noise(2 * 2048));
        Texture texture = levels.at(address).withLevels(3).asArray(2, 2048);
        Surface level = Surface.of(address + 2048 + levels.offset(1), Format.RGBA8_UNORM, SIDE, SIDE);
        Pixels before = console.read(level);
        Pixels untouched = levels.texels(console, address, 1);
        Surface target = bands(console);

        assertThat(console.counting(Counter.TEXTURE_LOADS, () -> drawBand(console, target, 0, texture, 1, 1)))
                .isEqualTo(6);
        assertThat(console.counting(Counter.TEXTURE_LOADS, () -> drawBand(console, target, 1, texture, 1, 0)))
                .isZero();
        assertThat(console.counting(Counter.TEXTURE_LOADS, () -> {
                    console.paint(level, new Rect(1, 2, 3, 4), 1, 0, 1, 0);
                    drawBand(console, target, 2, texture, 1, 1);
                    drawBand(console, target, 3, texture, 1, 0);
                }))
                .isOne();
        // A new version must get the levels that did not change too.
        drawBand(console, target, 4, texture, 1, 0);
        console.write(address, console.noise(4));
        drawBand(console, target, 5, texture, 1, 1);

        Pixels drawn = before.with(new Rect(1, 2, 3, 4), Pixels.all(1, 0, 1, 0));
        console.expect("levels", target, stacked(List.of(before, untouched, drawn, untouched, untouched, drawn)));
    }

    @Test
    protected void moreVersionsThanAreKeptEndThePass() {
        Console console = console();
        long address = console.allocate(4);
        Surface target = console.blank(Format.RGBA32_UINT, 300, 1);
        long passes = console.counting(Counter.RENDER_PASSES, () -> {
            for (int x = 0; x < target.width(); x++) {
                console.write(address, Console.words(x).array());
                console.recorder.scissor(x, 0, 1, 1);
                Probe.fetchInto(console, target, Texture.of(address, Format.R32_UINT, 1, 1), 0, 0);
            }
        });
        console.expect("versions", target, (x, y) -> Pixels.of(x, 0, 0, 1));
        assertThat(passes).isBetween(2L, 3L);
    }

    @Test
    protected void anEvictedTextureIsLoadedAgain() {
        Console console = console(Options.DEFAULTS.with(Option.MEMORY_BUDGET_BYTES, 1));
        Levels levels = indexed(console.store(console.noise(1024)));
        long address = console.store(console.noise(3 * 32));
        Surface target = bands(console);
        List<Pixels> expected = new ArrayList<>();
        for (int band = 0; band < BANDS; band++) {
            long texels = address + 32L * (band % 3);
            if (band == 4) {
                console.write(texels, console.noise(32));
            }
            expected.add(levels.texels(console, texels, 0));
            drawBand(console, target, band, levels.at(texels), 0, 0);
            console.gpu.await(console.recorder.submit());
        }
        console.expect("evicted", target, stacked(expected));
        assertThat(console.count(Counter.TEXTURE_LOADS)).isEqualTo(BANDS);
        assertThat(console.count(Counter.EVICTIONS)).isPositive();
    }

    @Test
    protected void aTextureFollowsItsMappings() {
        Console console = console();
        long texels = Console.UNMAPPED;
        long palette = Console.UNMAPPED + 0x1_0000;
        Texture texture = indexed(palette).at(texels);
        Surface target = bands(console);
        List<Pixels> expected = new ArrayList<>();
        byte[] indices = console.noise(32);
        byte[] entries = console.noise(1024);
        console.memory.map(texels, Backing.of(indices));
        console.memory.map(palette, Backing.of(entries));
        for (int band = 0; band < BANDS; band++) {
            expected.add(indexed(console.store(entries)).texels(console, console.store(indices), 0));
            drawBand(console, target, band, texture, 0, 0);
            // Only some of the bytes go, so that what is left spans backings.
            long replaced = (band % 2 == 0 ? texels : palette) + band;
            byte[] others = console.noise(13);
            console.memory.unmap(replaced, others.length);
            refused("mapped", () -> console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4));
            console.memory.map(replaced, Backing.of(others));
            System.arraycopy(others, 0, band % 2 == 0 ? indices : entries, band, others.length);
        }
        console.memory.unmap(texels, indices.length);
        console.memory.unmap(palette, entries.length);
        console.expect("remapped", target, stacked(expected));
    }
}
