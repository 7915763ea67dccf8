package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the oracle's small textures and nearest fetches do not reach: large textures, blocks, layers, scale and filtering. */
public class LooseTextureTest extends PixelSuite {
    private static final Format RGBA = Format.RGBA8_UNORM;

    private static void expectBytes(Console console, Object what, Texture texture, int layer, Pixels expected) {
        Surface seen = console.blank(RGBA, texture.width(0), texture.height(0));
        Probe.fetchInto(console, seen, texture, 0, layer);
        console.expect(what, seen, expected);
    }

    @Test
    protected void aSmallWriteToALargeTextureUploadsASmallPart() {
        each(List.of(Order.LINEAR, Order.MORTON), order -> {
            Console console = console();
            Levels levels = new Levels(Texture.Encoding.PLAIN, RGBA, order, 250, 100, 0);
            long address = console.store(console.noise(256 * 128 * 4));
            Texture texture = levels.at(address);
            Surface seen = console.blank(RGBA, 250, 100);
            Probe.fetchInto(console, seen, texture, 0, 0);
            long uploaded = console.counting(Counter.UPLOADED_BYTES, () -> {
                for (int write = 0; write < 6; write++) {
                    console.write(address + 4096L * (5 * write % 24) - (write == 0 ? 0 : 2), console.noise(4));
                    Probe.fetchInto(console, seen, texture, 0, 0);
                }
            });
            console.expect(order, seen, levels.texels(console, address, 0));
            assertThat(uploaded).as("%s", order).isLessThan(texture.sizeBytes(0) / 4);
        });
    }

    @Test
    protected void promisedRowsOfAnAtlasAreLookedUpInOneImage() {
        each(List.of(Order.LINEAR, Order.MORTON), order -> {
            Console console = console();
            Levels levels =
                    new Levels(Texture.Encoding.INDEX8, RGBA, order, 32, 128, console.store(console.noise(1024)));
            long address = console.store(console.noise(32 * 128));
            Surface seen = console.blank(RGBA, 32, 128);
            for (int band = 7; band >= 0; band--) {
                for (int left = 0; left < 32; left += 16) {
                    console.recorder.scissor(left, 16 * band, 16, 16);
                    console.recorder.promise().readsWithin(0, left, 16 * band, 16, 16);
                    Probe.fetchInto(console, seen, levels.at(address), 0, 0);
                }
            }
            console.expect(order, seen, levels.texels(console, address, 0));
        });
    }

    @Test
    protected void oneDrawSeesTheSameIndicesInTwoPalettes() {
        each(List.of(Options.DEFAULTS, PLAIN_PATHS), options -> {
            Console console = console(options);
            long indices = console.store(console.noise(32));
            List<Levels> palettes = Stream.generate(() -> new Levels(
                            Texture.Encoding.INDEX4, RGBA, Order.LINEAR, 8, 8, console.store(console.noise(1024))))
                    .limit(3)
                    .toList();
            for (int round = 0; round < 4; round++) {
                Levels left = palettes.get(round / 2);
                Levels right = palettes.get((round + 1) % 3);
                console.recorder.texture(0, left.at(indices), Sampler.NEAREST);
                console.recorder.texture(1, right.at(indices), Sampler.NEAREST);
                Surface seen = console.blank(RGBA, 8, 8);
                console.cover(seen, """
                        DB_TEXTURE(0, sampler2D, left); DB_TEXTURE(1, sampler2D, right); DB_COLOR(0, vec4, color);
                        void main() { color = dbPixel().x < 4 ? dbTexel(left, dbPixel()) : dbTexel(right, dbPixel()); }
                        """);
                console.expect(
                        options,
                        seen,
                        left.texels(console, indices, 0).with(new Rect(4, 0, 4, 8), right.texels(console, indices, 0)));
            }
        });
    }

    @Test
    protected void aViewKeepsTheDetailOfItsFrame() {
        Console console = console(scaled(2));
        Surface frame = console.blank(RGBA, 3, 2);
        console.cover(
                frame,
                "DB_COLOR(0, vec4, color); void main() { color = vec4(floor(gl_FragCoord.xy) + 1, 0, 0) / 255; }");
        Texture view = Texture.of(frame.address(), RGBA, 4, 4).withDataSize(3, 2);
        List<double[]> points = IntStream.range(0, 64)
                .mapToObj(at -> new double[] {(at % 8 + 0.5) / 8, ((at >> 3) + 0.5) / 8, 0, 0})
                .toList();
        console.expectNear(
                "view",
                Probe.sample(console, view, Sampler.NEAREST, points),
                1e-4,
                (at, y) -> at % 8 < 6 && at / 8 < 4
                        ? Pixels.of((at % 8 + 1) / 255.0, (at / 8 + 1) / 255.0, 0, 0)
                        : Pixels.of(0, 0, 0, 0));
    }

    @Test
    protected void aViewFollowsEveryDrawToItsFrame() {
        Console console = console();
        Surface frame = console.noise(Format.RGBA8_UINT, 8, 6);
        Pixels before = console.read(frame);
        console.recorder.texture(
                0, Texture.of(frame.address(), frame.format(), 16, 8).withDataSize(8, 6), Sampler.NEAREST);
        for (int draws = 0; draws < 3; draws++) {
            console.cover(
                    frame,
                    "DB_TEXTURE(0, usampler2D, old); DB_COLOR(0, uvec4, color); void main() { color = dbTexel(old, dbPixel() + ivec2(1, 0)); }");
        }
        console.expect("shifted", frame, (x, y) -> x + 3 < 8 ? before.at(x + 3, y) : Pixels.of(0, 0, 0, 0));
    }

    @Test
    protected void levelsAsLayersLoseNoTexel() {
        Console console = console();
        Surface first = console.noise(RGBA, 8, 8);
        Surface second = console.noise(RGBA, 8, 8);
        Surface third = console.noise(RGBA, 4, 2);
        Texture texture = Texture.of(first.address(), RGBA, 8, 8)
                .withLevel(second.address(), 0, 8, 8)
                .withLevel(third.address(), 0, 4, 2)
                .withLevelsAsLayers();
        Pixels small = console.read(third);
        expectBytes(console, "first", texture, 0, console.read(first));
        expectBytes(console, "second", texture, 1, console.read(second));
        expectBytes(console, "third", texture, 2, (x, y) -> small.at(x / 2, y / 4));
    }

    @Test
    protected void blocksMayHaveTheirBytesInAnotherOrder() {
        int[] positions = {14, 15, 8, 9, 10, 11, 12, 13, 4, 5, 6, 7, 0, 1, 2, 3};
        each(List.of(true, false), keepsBlocks -> {
            Console console = console(with(Option.COMPRESSED_TEXTURES, keepsBlocks));
            byte[] usual = console.noise(64);
            byte[] moved = new byte[64];
            IntStream.range(0, 64).forEach(at -> moved[at / 16 * 16 + positions[at % 16]] = usual[at]);
            Surface expected = console.blank(RGBA, 8, 8);
            Probe.fetchInto(
                    console, expected, Texture.compressed(console.store(usual), Texture.Encoding.BC3, 8, 8), 0, 0);
            Texture texture = Texture.compressed(console.store(moved), Texture.Encoding.BC3, 8, 8)
                    .withByteOrder(positions);
            expectBytes(console, keepsBlocks, texture, 0, console.read(expected));
        });
    }

    @Test
    protected void valuesBeyondTheLimitsAreRefusedByName() {
        Texture indexed = Texture.indexed(0, Texture.Encoding.INDEX32, 4, 4, 0, RGBA);
        refused("index shift", () -> indexed.withIndexBits(32, 0, 0));
        refused("index mask", () -> indexed.withIndexBits(0, 1 << 16, 0));
        refused("index start", () -> indexed.withIndexBits(0, 0, -1));
        refused("byte positions", () -> indexed.withByteOrder(1, 0));
        refused("position", () -> indexed.withByteOrder(0, 1, 2, 4));
        refused("data height", () -> indexed.withDataSize(1, 0));
        refused("level width", () -> indexed.withLevel(0, 0, 0, 1));
        refused("no palette", () -> Texture.of(0, RGBA, 4, 4).withIndexBits(0, 1, 0));
    }
}
