package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Counter;
import dev.drawbridge.ShaderException;
import dev.drawbridge.TexelDecoder;
import dev.drawbridge.Texture;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Encodings that the library does not know, in the caller's GLSL and again in Java. */
public class TexelDecoderTest extends PixelSuite {
    private static final int WIDTH = 22;
    private static final int HEIGHT = 10;

    private static final TexelDecoder RGB5A3 = TexelDecoder.of(4, 4, 32, """
            vec4 decode(ivec2 texel) {
                int at = 2 * (4 * texel.y + texel.x);
                uint bits = dbByte(at) << 8 | dbByte(at + 1);
                return bits >= 0x8000
                        ? vec4(vec3(uvec3(bits) >> uvec3(10, 5, 0) & 31) / 31, 1)
                        : vec4(vec3(uvec3(bits) >> uvec3(8, 4, 0) & 15) / 15, float(bits >> 12) / 7);
            }
            """);

    /** Its names are some that the library's own decoder has too. */
    private static final TexelDecoder YUV422 = TexelDecoder.of(2, 1, 4, """
            const mat3 palette = mat3(1, 1, 1, 0, -0.344, 1.772, 1.402, -0.714, 0);
            float level(int offset) { return float(dbByte(offset)) / 255; }
            vec4 decode(ivec2 texel) {
                return vec4(palette * vec3(level(2 * texel.x), level(1) - 0.5, level(3) - 0.5), 1);
            }
            """);

    private static final TexelDecoder ETC1 = TexelDecoder.of(4, 4, 8, """
            const ivec2 STEPS[] = {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}};
            vec4 decode(ivec2 texel) {
                ivec3 bytes = ivec3(dbByte(0), dbByte(1), dbByte(2));
                int mode = int(dbByte(3));
                bool second = ((mode & 1) != 0 ? texel.y : texel.x) >= 2;
                ivec3 base = ((second ? bytes : bytes >> 4) & 15) * 17;
                if ((mode & 2) != 0) {
                    base = (bytes >> 3) + (second ? bitfieldExtract(bytes, 0, 3) : ivec3(0)) & 31;
                    base = base << 3 | base >> 2;
                }
                int at = 4 * texel.x + texel.y;
                int step = STEPS[mode >> (second ? 2 : 5) & 7][dbByte(7 - at / 8) >> at % 8 & 1];
                return vec4(vec3(base + ((dbByte(5 - at / 8) >> at % 8 & 1) != 0 ? -step : step)) / 255, 1);
            }
            """);

    private interface Reference {
        double[] texel(ByteBuffer block, int x, int y);
    }

    private record Case(TexelDecoder decoder, Reference reference) {}

    private static final List<Case> CASES = List.of(
            new Case(RGB5A3, TexelDecoderTest::rgb5a3),
            new Case(YUV422, TexelDecoderTest::yuv),
            new Case(ETC1, TexelDecoderTest::etc1));

    private static double[] rgb5a3(ByteBuffer block, int x, int y) {
        int bits = block.asCharBuffer().get(4 * y + x);
        return bits / 0x8000 == 1
                ? new double[] {bits / 1024 % 32 / 31.0, bits / 32 % 32 / 31.0, bits % 32 / 31.0, 1}
                : new double[] {bits / 256 % 16 / 15.0, bits / 16 % 16 / 15.0, bits % 16 / 15.0, (bits >> 12) / 7.0};
    }

    private static double[] yuv(ByteBuffer block, int x, int unusedY) {
        double luma = (block.get(2 * x) & 0xFF) / 255.0;
        double u = (block.get(1) & 0xFF) / 255.0 - 0.5;
        double v = (block.get(3) & 0xFF) / 255.0 - 0.5;
        return new double[] {luma + 1.402 * v, luma - 0.344 * u - 0.714 * v, luma + 1.772 * u, 1};
    }

    private static double[] etc1(ByteBuffer block, int x, int y) {
        long bits = block.getLong(0);
        int half = (field(bits, 32, 1) == 1 ? y : x) / 2;
        int[] steps = field(bits, 4 * x + y, 1) == 0
                ? new int[] {2, 5, 9, 13, 18, 24, 33, 47}
                : new int[] {8, 17, 29, 42, 60, 80, 106, 183};
        int step = steps[field(bits, 37 - 3 * half, 3)] * (1 - 2 * field(bits, 16 + 4 * x + y, 1));
        double[] color = {0, 0, 0, 1};
        for (int channel = 0; channel < 3; channel++) {
            int first = 56 - 8 * channel;
            int five = Math.floorMod(
                    field(bits, first + 3, 5) + half * (field(bits, first, 2) - 4 * field(bits, first + 2, 1)), 32);
            int base = field(bits, 33, 1) == 1 ? five * 8 + five / 4 : 17 * field(bits, first + 4 - 4 * half, 4);
            color[channel] = (base + step) / 255.0;
        }
        return color;
    }

    private static int field(long bits, int first, int width) {
        return (int) (bits >>> first) & ((1 << width) - 1);
    }

    private static Texture noise(Console console, TexelDecoder decoder) {
        long bytes = Texture.decoded(0, decoder, WIDTH, HEIGHT).withLevels(2).sizeBytes(0);
        return Texture.decoded(console.store(console.noise(2 * (int) bytes)), decoder, WIDTH, HEIGHT)
                .withLevels(2);
    }

    private static void expect(Console console, Case known, Texture texture, int level) {
        TexelDecoder decoder = known.decoder;
        byte[] bytes = console.read(texture.address(level), texture.sizeBytes(level));
        int across = (texture.width(level) - 1) / decoder.blockWidth() + 1;
        console.expectNear(texture, Probe.fetch(console, texture, level, 0), 0.51 / 255, (x, y) -> {
            int block = y / decoder.blockHeight() * across + x / decoder.blockWidth();
            ByteBuffer blockBytes = ByteBuffer.wrap(bytes).slice(block * decoder.blockBytes(), decoder.blockBytes());
            return Arrays.stream(known.reference.texel(blockBytes, x % decoder.blockWidth(), y % decoder.blockHeight()))
                    .map(channel -> Math.max(0, Math.min(1, channel)))
                    .toArray();
        });
    }

    @Test
    protected void everyLevelIsDecodedOnceAndAgainAfterAWrite() {
        each(CASES, known -> {
            Console console = console();
            Texture texture = noise(console, known.decoder);
            expect(console, known, texture, 0);
            assertThat(console.counting(Counter.TEXTURE_LOADS, () -> expect(console, known, texture, 1)))
                    .isZero();
            console.write(texture.address(0) + 70, console.noise(9));
            console.recorder.copy(texture.address(0), texture.address(1), 16);
            expect(console, known, texture, 0);
            expect(console, known, texture, 1);
        });
    }

    @Test
    protected void glslThatCannotServeIsRefusedByTheDraw() {
        Console console = console();
        assertThatThrownBy(() -> Probe.fetch(
                        console,
                        noise(console, TexelDecoder.of(1, 1, 3, "\nvec4 decode(ivec2 texel) { return missing; }"))))
                .isInstanceOf(ShaderException.class)
                .hasMessageContainingAll(":2:", "missing");
        for (String glsl : List.of(
                "DB_TEXTURE(0, sampler2D, other); vec4 decode(ivec2 texel) { return texelFetch(other, texel, 0); }",
                "DB_STORAGE(0) Other { vec4 other; }; vec4 decode(ivec2 texel) { return other++; }")) {
            assertThatThrownBy(() -> Probe.fetch(console, noise(console, TexelDecoder.of(1, 1, 3, glsl))))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContaining("cannot use a binding");
        }
        expect(console, CASES.get(0), noise(console, RGB5A3), 0);
    }
}
