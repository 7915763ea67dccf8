package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random bytes as every encoding in every order, with levels, layers and pitches. */
public class TextureLayoutTest extends PixelSuite {
    private static final Options DECODING_BLOCKS = with(Option.COMPRESSED_TEXTURES, false);

    /** Later encodings have blocks of the same two sizes, and {@link SpecialFormatsTest} decodes them. */
    static final List<Texture.Encoding> ENCODINGS =
            List.copyOf(EnumSet.range(Texture.Encoding.PLAIN, Texture.Encoding.INDEX32));

    private static final List<Texture.Encoding> BLOCKS =
            List.of(Texture.Encoding.BC1, Texture.Encoding.BC2, Texture.Encoding.BC3);
    private static final List<Order> ORDERS = List.of(Order.values());

    /** A GPU may be off by a step and 3% of the distance between a block's ends. */
    private static final double DEVICE_BLOCK_ERROR = 0.035;

    private static Levels levels(Console console, Texture.Encoding encoding, Order order, int width, int height) {
        Format format =
                switch (encoding) {
                    case PLAIN -> Format.R5G6B5_UNORM;
                    case INDEX4 -> Format.R5G5B5A1_UNORM;
                    default -> Format.RGBA8_UNORM;
                };
        long palette = encoding.name().startsWith("INDEX") ? console.store(console.noise(1025)) + 1 : 0;
        return new Levels(encoding, format, order, width, height, palette);
    }

    private void expect(Options options, Console console, Object what, Levels levels, Surface seen, Pixels texels) {
        if (levels.hasBlocks()) {
            console.expectNear(
                    levels + " " + what,
                    seen,
                    options.equals(DECODING_BLOCKS) ? 0.51 / 255 : DEVICE_BLOCK_ERROR,
                    texels);
        } else {
            console.expect(levels + " " + what, seen, Packing.of(levels.format())::slack, texels);
        }
    }

    private void withEveryEncoding(BiConsumer<Options, Texture.Encoding> check) {
        each(ENCODINGS, encoding -> check.accept(Options.DEFAULTS, encoding));
        each(BLOCKS, encoding -> check.accept(DECODING_BLOCKS, encoding));
    }

    @Test
    protected void everyLevelFollowsTheOneBeforeInEveryOrder() {
        withEveryEncoding((options, encoding) -> each(
                ORDERS,
                order -> each(List.of(new Rect(0, 0, 37, 10), new Rect(0, 0, 8, 32)), size -> {
                    Console console = console(options);
                    Levels levels = levels(console, encoding, order, size.width(), size.height());
                    long address = console.store(console.noise(levels.offset(6) + 3)) + 3;
                    Texture texture = levels.at(address).withLevels(6);
                    List<Surface> seen = IntStream.range(0, 6)
                            .mapToObj(level -> Probe.fetch(console, texture, level, 0))
                            .toList();
                    for (int level = 0; level < 6; level++) {
                        assertThat(texture.address(level)).isEqualTo(address + levels.offset(level));
                        expect(
                                options,
                                console,
                                "level " + level,
                                levels,
                                seen.get(level),
                                levels.texels(console, address, level));
                    }
                })));
    }

    @Test
    protected void levelsOfAnArrayHaveTheirOwnAddressesAndPitches() {
        withEveryEncoding((options, encoding) -> each(List.of(Order.LINEAR, Order.TILES), order -> {
            Console console = console(options);
            Levels levels = levels(console, encoding, order, 18, 12);
            int stride = 1001;
            int[] pitches = {levels.rowBytes(0) + 7, levels.rowBytes(1) + 16, levels.rowBytes(2)};
            long second = console.store(console.noise(4 * stride));
            long first = console.store(console.noise(4 * stride));
            long[] addresses = {first, second, second + (long) levels.rows(1) * pitches[1]};
            Texture texture = levels.at(first)
                    .withPitch(pitches[0])
                    .withLevel(second, pitches[1])
                    .withLevels(3)
                    .asArray(3, stride);
            List<Surface> seen = IntStream.range(0, 9)
                    .mapToObj(image -> Probe.fetch(console, texture, image % 3, image / 3))
                    .toList();
            for (int image = 0; image < 9; image++) {
                int level = image % 3;
                int layer = image / 3;
                expect(
                        options,
                        console,
                        "level " + level + " of layer " + layer,
                        levels,
                        seen.get(image),
                        levels.texels(console, addresses[level] + (long) layer * stride, pitches[level], level));
            }
        }));
    }

    @Test
    protected void texelsOfEverySizeAreTiled() {
        Console console = console();
        each(
                List.of(Format.R8_UINT, Format.RG8_UINT, Format.R32_UINT, Format.RGBA16_UINT, Format.RGBA32_UINT),
                format -> each(ORDERS, order -> {
                    Levels levels = new Levels(Texture.Encoding.PLAIN, format, order, 19, 7, 0);
                    long address = console.store(console.noise(levels.offset(1)));
                    console.expect(
                            levels, Probe.fetch(console, levels.at(address)), levels.texels(console, address, 0));
                }));
    }

    @Test
    protected void aCubesFacesLieInTheirOrderAndWayUp() {
        each(List.of(Texture.Encoding.PLAIN, Texture.Encoding.BC1, Texture.Encoding.INDEX8), encoding -> {
            Console console = console();
            Levels levels = levels(console, encoding, Order.MORTON, 4, 4);
            long address = console.store(console.noise(6 * 100));
            List<double[]> points = new ArrayList<>();
            List<double[]> texels = new ArrayList<>();
            for (int image = 0; image < 12; image++) {
                int face = image / 2;
                int level = image % 2;
                int side = 4 >> level;
                for (int texel = 0; texel < side * side; texel++) {
                    int x = texel % side;
                    int y = texel / side;
                    points.add(direction(face, 2 * (x + 0.5) / side - 1, 2 * (y + 0.5) / side - 1, level));
                    texels.add(
                            levels.texels(console, address + 100L * face, level).at(x, y));
                }
            }
            Surface seen =
                    Probe.sample(console, levels.at(address).withLevels(2).asCube(100), Sampler.NEAREST, points);
            expect(Options.DEFAULTS, console, "cube", levels, seen, (x, y) -> texels.get(x));
        });
    }

    /** The inverse of Vulkan's table for the selection of a cube's face. */
    private static double[] direction(int face, double s, double t, int level) {
        return switch (face) {
            case 0 -> Pixels.of(1, -t, -s, level);
            case 1 -> Pixels.of(-1, -t, s, level);
            case 2 -> Pixels.of(s, 1, t, level);
            case 3 -> Pixels.of(s, -1, -t, level);
            case 4 -> Pixels.of(s, -t, 1, level);
            default -> Pixels.of(-s, -t, -1, level);
        };
    }

    @Test
    protected void whatDescribesNoTextureIsRefused() {
        Texture texture = Texture.of(Console.RAM, Format.RGBA8_UNORM, 8, 4);
        refused("texture width", () -> Texture.of(0, Format.R8_UNORM, 0, 4));
        refused("cannot be INDEX4", () -> Texture.compressed(0, Texture.Encoding.INDEX4, 4, 4));
        refused("cannot be BC1", () -> Texture.indexed(0, Texture.Encoding.BC1, 4, 4, 0, Format.RGBA8_UNORM));
        refused("texture pitch", () -> texture.withPitch(-1));
        refused("number of levels", () -> texture.withLevels(5));
        refused("number of levels", () -> texture.withLevels(4).withLevel(0, 0));
        refused("number of layers", () -> texture.asArray(0, 128));
        refused("layer stride", () -> texture.asArray(2, -1));
        refused("square", () -> texture.asCube(128));
        refused("tile height", () -> Tiling.of(256, 257));
        refused("a position in the tile", () -> Tiling.of(2, 2, (x, y) -> 4));
    }

    @Test
    protected void aTextureMustBeMappedAndOfTheShadersKind() {
        Console console = console();
        Texture texture = Texture.of(console.allocate(64), Format.RGBA8_UNORM, 4, 4);
        refused("mapped", () -> Probe.fetch(console, texture.withLevel(Console.UNMAPPED, 0)));
        refused("mapped", () -> Probe.fetch(console, texture.asArray(2, 1 << 29)));
        refused(
                "mapped",
                () -> Probe.fetch(
                        console,
                        Texture.indexed(
                                Console.RAM, Texture.Encoding.INDEX8, 4, 4, Console.UNMAPPED, Format.R8_UNORM)));
        Probe.fetch(console, texture);
        console.recorder.texture(0, texture.asCube(0), Sampler.NEAREST);
        refused("of kind CUBE", () -> console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4));
    }
}
