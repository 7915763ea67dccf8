package dev.drawbridge.shader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Linkage;
import dev.drawbridge.Options;
import dev.drawbridge.ShaderException;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.ShaderStage;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/** Links and reflects bytes as a stage of SPIR-V; the first word says which. */
public final class SpirvFuzzer {
    private static final List<ShaderStage> STAGES =
            List.of(ShaderStage.VERTEX, ShaderStage.FRAGMENT, ShaderStage.COMPUTE);
    private static final String RESOURCES = """
            struct Light { mat3 turn; vec4 tints[2]; };
            DB_UNIFORMS(1) Scene { Light light; };
            DB_STORAGE(2) Words { uint words[]; };
            DB_PUSH_CONSTANTS Draw { float scale; };
            DB_TEXTURE(3, samplerCube, sky);
            readonly DB_IMAGE(0, rgba8, image2D, picture);
            vec4 sum() { return light.tints[words[0]] * scale + textureLod(sky, light.turn[0], 0) + imageLoad(picture, ivec2(0)); }
            """;
    private static final List<String> MAINS = List.of(
            "layout(location = 0) in mat2 at; layout(location = 0) out Out { vec4 v; } o; void main() { o.v = sum(); gl_PointSize = at[0].x + gl_VertexIndex; }",
            "DB_COLOR(0, vec4, color); DB_SECOND_COLOR(weight); void main() { color = sum() + dbOwnPixel(color); weight = color; }",
            "void main() { words[1] = uint(sum().x); }");

    private SpirvFuzzer() {}

    public static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        try (Device device = new VulkanProvider().openDevice(Options.DEFAULTS, new Tally())) {
            for (int i = 0; i < STAGES.size(); i++) {
                int[] words = device.compile(
                        STAGES.get(i),
                        Prelude.around(
                                RESOURCES + MAINS.get(i), STAGES.get(i), Variant.plain(OwnPixelSource.ATTACHMENT)));
                ByteBuffer seed =
                        ByteBuffer.allocate((1 + words.length) * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
                seed.asIntBuffer().put(i).put(words);
                seeds.add(seed.array());
            }
        }
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] input) {
        IntBuffer all = ByteBuffer.wrap(input).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        ShaderStage stage = STAGES.get(all.hasRemaining() ? Math.floorMod(all.get(), STAGES.size()) : 0);
        int[] words = new int[all.remaining()];
        all.get(words);
        try {
            assertThat(Reflection.of(
                                    List.of(stage),
                                    List.of(Linker.link(stage, words, Linkage.DEFAULT, true)),
                                    Variant.plain(OwnPixelSource.ATTACHMENT))
                            .pushConstantBytes)
                    .isBetween(0, Limits.PUSH_CONSTANT_BYTES);
        } catch (ShaderException refusal) {
            assertThat(refusal).message().isNotBlank();
        }
    }
}
