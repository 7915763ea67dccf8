package dev.drawbridge.pixels;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.Texture.Encoding;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is particular to sRGB, 16-bit SNORM, float depth with stencil, and BC4 to BC7. {@link FormatTest} has what all formats share. */
public class SpecialFormatsTest extends PixelSuite {
    private static final Options DECODED_AND_SCALED =
            scaled(2).with(Option.COMPRESSED_TEXTURES, false).with(Option.DEPTH_24, false);
    private static final List<Options> BOTH = List.of(Options.DEFAULTS, DECODED_AND_SCALED);

    @Test
    protected void srgbIsBlendedFilteredAndClearedInLinearLight() {
        Console console = console();
        Surface target =
                Surface.of(console.store(new byte[] {0, 0, 0, 0, -1, -1, -1, -1, 0, 0, 0, 0}), Format.RGBA8_SRGB, 3, 1);
        console.expectNear(
                "between black and white",
                Probe.sample(console, target, Sampler.LINEAR, List.of(Pixels.of(1 / 3.0, 0, 0, 0))),
                0.01,
                Pixels.all(0.5, 0.5, 0.5, 0.5));
        console.recorder.colorTarget(0, target);
        console.recorder.clearColor(0, 0.25, 0.1, 0, 0.25);
        Blend.Equation add = new Blend.Equation(Blend.Factor.ONE, Blend.Op.ADD, Blend.Factor.ONE);
        console.recorder.blend(0, Blend.of(add, add));
        console.paint(target, new Rect(1, 0, 2, 1), 0.25, 0.1, 0.002, 0.25);
        console.expectNear(
                "the bytes",
                Surface.of(target.address(), Format.RGBA8_UINT, 3, 1),
                1,
                (x, y) -> x == 0 ? Pixels.of(137, 89, 0, 64) : Pixels.of(188, 124, 7, 128));
    }

    @Test
    protected void everySrgbCodeSurvivesAnOwnPixelRead() {
        Console console = console();
        byte[] bytes = new byte[1024];
        IntStream.range(0, bytes.length).forEach(at -> bytes[at] = (byte) (at / 4 + 85 * (at % 4)));
        Surface target = Surface.of(console.store(bytes), Format.RGBA8_SRGB, 16, 16);
        Surface codes = Surface.of(target.address(), Format.RGBA8_UINT, 16, 16);
        Pixels before = console.read(codes);
        console.cover(
                target,
                "DB_COLOR(0, vec4, color); void main() { color = dbOwnPixel(color).gbra * vec4(1, 1, 0.5, 1); }");
        console.expect("moved, and one halved", codes, channel -> channel == 2 ? 1 : 0, (x, y) -> {
            double[] old = before.at(x, y);
            return Pixels.of(old[1], old[2], 255 * Field.toSrgb(Field.fromSrgb(old[0] / 255) / 2), old[3]);
        });
    }

    @Test
    protected void sixteenBitSnormEndsAtMinusOne() {
        Console console = console();
        Surface texel =
                Surface.of(console.store(Console.words(0x7FFF_8000, 0xC000_0001).array()), Format.RGBA16_SNORM, 1, 1);
        console.expectNear(
                "texel", Probe.fetch(console, texel), 1e-5, Pixels.all(-1, 1, 1 / 32767.0, -16384 / 32767.0));
    }

    @Test
    protected void floatDepthKeepsAllItsBitsBesideAStencil() {
        each(BOTH, options -> {
            Console console = console(options);
            Surface color = console.blank(Format.R8_UNORM, 5, 3);
            Surface depth = console.noise(Format.D32_FLOAT_S8, 5, 3);
            Pixels before = console.read(depth);
            Stencil invert =
                    new Stencil(Compare.ALWAYS, Stencil.Op.KEEP, Stencil.Op.KEEP, Stencil.Op.INVERT, 0xFF, 0xFF);
            console.recorder.depthTarget(depth);
            console.recorder.depthStencil(
                    DepthStencil.depth(Compare.GREATER, true).withStencil(invert, invert));
            console.recorder.scissor(0, 0, 5, 1);
            console.recorder.clearDepth(0x1p-30f);
            console.recorder.scissor(1, 0, 4, 3);
            console.cover(
                    color,
                    "DB_COLOR(0, vec4, color); void main() { color = vec4(1); gl_FragDepth = 1.0 / 268435456.0; }");
            Pixels expected = (x, y) -> y > 0
                    ? before.at(x, y)
                    : x == 0 ? Pixels.of(0x1p-30, before.at(x, y)[1]) : Pixels.of(0x1p-28, 255 - before.at(x, y)[1]);
            Surface copy = console.blank(Format.D32_FLOAT_S8, 5, 3);
            console.recorder.blit(depth, Rect.of(depth), copy, Rect.of(copy), Sampler.Filter.NEAREST);
            console.expect("drawn", depth, expected);
            console.expect("blitted", copy, expected);
        });
    }

    @Test
    protected void blocksAreDecodedByTheDeviceOrTheLibrary() {
        each(
                BOTH,
                options -> each(
                        List.of(
                                Encoding.BC4,
                                Encoding.BC4_SIGNED,
                                Encoding.BC5,
                                Encoding.BC5_SIGNED,
                                Encoding.BC6H,
                                Encoding.BC6H_SIGNED,
                                Encoding.BC7),
                        encoding -> {
                            Console console = console(options);
                            Levels levels = new Levels(encoding, Format.RGBA8_UNORM, Order.LINEAR, 14, 10, 0);
                            byte[] bytes = console.noise(levels.offset(1));
                            for (int at = 0; at < bytes.length; at += 16) {
                                bytes[at] = (byte)
                                        (encoding == Encoding.BC7
                                                ? (bytes[at] & 0x80) | 0x40
                                                : isFloat(encoding) ? (bytes[at] & 0xE0) | 3 : bytes[at]);
                            }
                            long address = console.store(bytes);
                            Pixels texels = levels.texels(console, address, 0);
                            expectBlocks(console, encoding, levels.at(address), texels);
                            if (encoding == Encoding.BC7) {
                                console.expectNear(
                                        "sRGB",
                                        Probe.fetch(console, levels.at(address).asSrgb()),
                                        0.01,
                                        (x, y) -> {
                                            double[] stored = texels.at(x, y);
                                            return Pixels.of(
                                                    Field.fromSrgb(stored[0]),
                                                    Field.fromSrgb(stored[1]),
                                                    Field.fromSrgb(stored[2]),
                                                    stored[3]);
                                        });
                            }
                        }));
        refused("no sRGB form", () -> Texture.compressed(0, Encoding.BC4, 4, 4).asSrgb());
    }

    /** The device's decoder is the independent one here. Each partition of each mode has a block. */
    @Test
    protected void theLibraryDecodesEveryModeAsTheDeviceDoes() {
        each(List.of(Encoding.BC6H, Encoding.BC6H_SIGNED, Encoding.BC7), encoding -> {
            Console device = console();
            byte[] bytes = device.noise(32 * 32 * 16);
            for (int block = 0; block < 32 * 32; block++) {
                if (isFloat(encoding)) {
                    setBits(bytes, block, 0, 5, block % 32);
                    setBits(bytes, block, 77, 5, block / 32);
                } else {
                    int mode = block % 8;
                    setBits(bytes, block, 0, mode + 7, (2 * (block / 8) + 1) << mode);
                }
            }
            Pixels expected =
                    device.read(Probe.fetch(device, Texture.compressed(device.store(bytes), encoding, 128, 128)));
            Console library = console(DECODED_AND_SCALED);
            expectBlocks(library, encoding, Texture.compressed(library.store(bytes), encoding, 128, 128), expected);
        });
    }

    /** GPUs differ in the last place of a float, so those are compared as a share of their size. */
    private static void expectBlocks(Console console, Encoding encoding, Texture texture, Pixels expected) {
        Surface seen = Probe.fetch(console, texture);
        Pixels found = console.read(seen);
        // NVIDIA's steps between two ends are off by a share of their distance, which a sign can double.
        double steps = encoding == Encoding.BC4_SIGNED || encoding == Encoding.BC5_SIGNED ? 0.07 : 0.035;
        console.expectNear(
                encoding, seen, isFloat(encoding) ? 1e-7 : encoding == Encoding.BC7 ? 0.001 : steps, (x, y) -> {
                    double[] wanted = expected.at(x, y);
                    double[] actual = found.at(x, y);
                    for (int channel = 0; isFloat(encoding) && channel < wanted.length; channel++) {
                        wanted[channel] = Math.abs(actual[channel] / wanted[channel] - 1) < 0.0011
                                ? actual[channel]
                                : wanted[channel];
                    }
                    return wanted;
                });
    }

    private static boolean isFloat(Encoding encoding) {
        return encoding == Encoding.BC6H || encoding == Encoding.BC6H_SIGNED;
    }

    private static void setBits(byte[] bytes, int block, int first, int count, int value) {
        for (int bit = first; bit < first + count; bit++) {
            int at = 16 * block + bit / 8;
            bytes[at] = (byte) ((bytes[at] & ~(1 << bit % 8)) | (value >> (bit - first) & 1) << bit % 8);
        }
    }
}
