package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Storage buffers, storage images and push constants. */
public class StorageTest extends PixelSuite {
    /** The formats that every Vulkan device can store to. */
    private static final Pattern REQUIRED = Pattern.compile("(RGBA8|RGBA32|RG32|R32)_.*|RGBA16_(.INT|FLOAT)");

    private static final Pattern NOT_IN_GLSL = Pattern.compile(".*SRGB|B.*|R5.*|RGBA4.*");

    private static final String TRIPLE = """
            DB_IMAGE(1, r32ui, uimage2D, image);
            layout(local_size_x = 4, local_size_y = 4) in;
            void main() {
                ivec2 at = ivec2(gl_GlobalInvocationID.xy);
                imageStore(image, at, imageLoad(image, at) * 3);
            }
            """;

    @Test
    protected void everyFormatOfGlslIsLoadedAndStored() {
        Console console = console();
        List<Format> formats = Packing.COLOR_FORMATS.stream()
                .filter(format -> !NOT_IN_GLSL.matcher(format.name()).matches())
                .toList();
        each(
                formats,
                format -> unlessLacking(
                        !REQUIRED.matcher(format.name()).matches(), "a format that this device cannot", () -> {
                            Packing packing = Packing.of(format);
                            Surface image = console.noise(format, 5, 4);
                            Surface swapped = console.blank(packing.wide(), 5, 3);
                            Pixels before = console.read(image);
                            Pixels stored = console.read(console.noise(format, 5, 3));
                            byte[] words = new byte[(int) swapped.sizeBytes()];
                            Feed.put(Console.wrap(words), swapped, stored);
                            console.write(swapped.address(), words);
                            console.useCompute("""
                    DB_IMAGE(0, %s, $image2D, image);
                    DB_STORAGE(0) Swapped { $vec4 swapped[]; };
                    layout(local_size_x = 5, local_size_y = 3) in;
                    void main() {
                        $vec4 old = imageLoad(image, ivec2(gl_LocalInvocationID.xy));
                        imageStore(image, ivec2(gl_LocalInvocationID.xy), swapped[gl_LocalInvocationIndex]);
                        swapped[gl_LocalInvocationIndex] = old;
                    }
                    """.formatted(qualifier(format)).replace("$", packing.prefix()));
                            console.recorder.storageImage(0, image, Access.READ_WRITE);
                            console.recorder.storage(0, swapped.address(), swapped.sizeBytes(), Access.READ_WRITE);
                            console.recorder.dispatch(1, 1, 1);

                            console.expect(format + " loaded", swapped, packing::slack, before);
                            console.expect(format + " stored", image, before.with(Rect.of(swapped), stored));
                        }));
    }

    private static String qualifier(Format format) {
        return switch (format) {
            case RGB10A2_UNORM -> "rgb10_a2";
            case RG11B10_FLOAT -> "r11f_g11f_b10f";
            default ->
                format.name()
                        .toLowerCase(Locale.ROOT)
                        .replace("_unorm", "")
                        .replace("_uint", "ui")
                        .replace("_sint", "i")
                        .replace("_float", "f");
        };
    }

    @Test
    protected void oneSurfaceIsDrawnThenStoredToThenSampledAndDrawnAgain() {
        each(List.of(Options.DEFAULTS, PLAIN_PATHS, scaled(2)), options -> {
            Console console = console(options);
            Surface surface = console.blank(Format.R32_UINT, 8, 4);
            console.recorder.colorTarget(0, surface);
            console.recorder.clearColor(0, 2, 0, 0, 0);
            console.paint(surface, new Rect(1, 1, 4, 2), 7, 0, 0, 0);
            triple(console, surface);
            Surface asSurface = Probe.fetch(console, surface);
            Surface asTexture = Probe.fetch(console, Texture.of(surface.address(), Format.R32_UINT, 8, 4));
            console.paint(surface, new Rect(4, 0, 2, 4), 100, 0, 0, 0);
            triple(console, surface);
            Surface again = Probe.fetch(console, Texture.of(surface.address(), Format.R32_UINT, 8, 4));

            Pixels once = Pixels.all(6, 0, 0, 1).with(new Rect(1, 1, 4, 2), Pixels.all(21, 0, 0, 1));
            Pixels twice = Pixels.all(18, 0, 0, 1)
                    .with(new Rect(1, 1, 4, 2), Pixels.all(63, 0, 0, 1))
                    .with(new Rect(4, 0, 2, 4), Pixels.all(300, 0, 0, 1));
            console.expect(options, asSurface, once);
            console.expect(options, asTexture, once);
            console.expect(options, again, twice);
            console.expect(options, surface, twice);
        });
    }

    private static void triple(Console console, Surface surface) {
        console.useCompute(TRIPLE);
        console.recorder.storageImage(1, surface, Access.READ_WRITE);
        console.recorder.dispatch(surface.width() / 4, surface.height() / 4, 1);
    }

    @Test
    protected void aTextureOverAWrittenImageShowsItAsItWasBefore() {
        each(
                List.of(Options.DEFAULTS, PLAIN_PATHS),
                options -> each(List.of(true, false), asSurface -> {
                    Console console = console(options);
                    Surface image = console.noise(Format.R32_UINT, 8, 8);
                    Pixels before = console.read(image);
                    console.recorder.texture(
                            0, asSurface ? image : Texture.of(image.address(), Format.R32_UINT, 8, 8), Sampler.NEAREST);
                    console.recorder.storageImage(0, image, Access.READ_WRITE);
                    console.useCompute("""
                    DB_TEXTURE(0, usampler2D, old);
                    DB_IMAGE(0, r32ui, uimage2D, image);
                    void main() { imageStore(image, ivec2(gl_WorkGroupID.xy), dbTexel(old, (gl_WorkGroupID.xy + uvec2(7, 0)) % 8)); }
                    """);
                    console.recorder.dispatch(8, 8, 1);
                    console.recorder.dispatch(8, 8, 1);
                    for (int draws = 0; draws < 2; draws++) {
                        console.cover(Surface.of(Console.RAM + (7 << 20), Format.R8_UNORM, 8, 8), """
                        DB_TEXTURE(0, usampler2D, old);
                        DB_IMAGE(0, r32ui, uimage2D, image);
                        DB_COLOR(0, vec4, color);
                        void main() {
                            imageStore(image, dbPixel(), dbTexel(old, (dbPixel() + ivec2(0, 7)) % 8));
                            color = vec4(1);
                        }
                        """);
                    }
                    console.expect(
                            options + ", as a surface " + asSurface,
                            image,
                            (x, y) -> before.at((x + 6) % 8, (y + 6) % 8));
                }));
    }

    @Test
    protected void eachDrawSeesWhatTheOneBeforeStored() {
        each(List.of(Options.DEFAULTS, PLAIN_PATHS), options -> {
            Console console = console(options);
            Surface target = console.blank(Format.RG32_UINT, 4, 4);
            Surface image = console.blank(Format.R32_UINT, 4, 4);
            long counts = console.store(Console.words(10, 20, 30, 40, 50).array());
            console.recorder.storageImage(0, image, Access.READ_WRITE);
            console.recorder.storage(3, counts, 16, Access.READ_WRITE);
            for (int draws = 0; draws < 3; draws++) {
                console.cover(target, """
                        DB_IMAGE(0, r32ui, uimage2D, image);
                        DB_STORAGE(3) Counts { uint counts[]; };
                        DB_COLOR(0, uvec4, color);
                        void main() {
                            atomicAdd(counts[dbPixel().y], uint(dbPixel().x));
                            color = uvec4(imageAtomicAdd(image, dbPixel(), uint(dbPixel().x + 1)), counts.length(), 0, 0);
                        }
                        """);
            }
            Surface loaded = console.blank(Format.R32_UINT, 4, 4);
            console.recorder.storageImage(2, image, Access.READ);
            console.cover(
                    loaded,
                    "readonly DB_IMAGE(2, r32ui, uimage2D, image); DB_COLOR(0, uvec4, color); void main() { color = imageLoad(image, dbPixel().yx); }");

            console.expect(options, target, (x, y) -> Pixels.of(2 * (x + 1), 4));
            console.expect(options, loaded, (x, y) -> Pixels.of(3 * (y + 1)));
            assertThat(console.read(counts, 20))
                    .isEqualTo(Console.words(28, 38, 48, 58, 50).array());
        });
    }

    @Test
    protected void pushConstantsReachTheirLastByteAndAreZeroBeyondTheData() {
        Console console = console();
        byte[] bytes = console.noise(128);
        each(List.of(128, 13, 0), size -> {
            Surface target = console.blank(Format.RGBA32_UINT, 8, 1);
            console.recorder.pushConstants(ByteBuffer.wrap(bytes, 128 - size, size));
            console.cover(
                    target,
                    "DB_PUSH_CONSTANTS All { uvec4 all[8]; }; DB_COLOR(0, uvec4, color); void main() { for (int i = 0; i < 8; i++) if (i == dbPixel().x) color = all[i]; }");
            assertThat(console.read(target.address(), 128))
                    .isEqualTo(Arrays.copyOfRange(bytes, 128 - size, 256 - size));
        });
        refused("push constant size", () -> console.recorder.pushConstants(ByteBuffer.allocate(129)));
    }

    @Test
    protected void anImageMustBeAsItsProgramDeclares() {
        Console console = console();
        Recorder recorder = console.recorder;
        Surface words = console.blank(Format.R32_UINT, 4, 4);
        console.useCompute(TRIPLE);
        refused("not bound", () -> recorder.dispatch(1, 1, 1));
        recorder.storageImage(1, words, Access.READ);
        refused("readonly", () -> recorder.dispatch(1, 1, 1));
        refused("the program declares R32_UINT", () -> triple(console, console.blank(Format.RGBA8_UINT, 4, 4)));
        refused("mapped", () -> triple(console, Surface.of(Console.UNMAPPED, Format.R32_UINT, 4, 4)));
        recorder.storageImage(2, words, Access.READ);
        refused(
                "the same memory",
                () -> console.cover(
                        words,
                        "readonly DB_IMAGE(2, r32ui, uimage2D, image); DB_COLOR(0, uvec4, color); void main() { color = imageLoad(image, dbPixel().yx); }"));
        refused("storage image slot", () -> recorder.storageImage(-1, words, Access.READ));
    }
}
