package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs with 24-bit depth, where the device has it, and with floats. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
class DepthTest {
    private static final int BOTH = ClearValue.DEPTH | ClearValue.STENCIL;

    private final Rig rig;
    private final boolean depth24;
    private final DeviceImage depth;

    DepthTest(boolean allowDepth24) {
        rig = new Rig(Rig.VALIDATED.with(Option.DEPTH_24, allowDepth24));
        depth24 = rig.device.capabilities().depth24();
        depth = rig.target(Format.D24_S8, 4, 1);
        assertThat(allowDepth24 || !depth24).isTrue();
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void copiesEachAspectAlone() {
        upload(new float[] {0, 0.25f, 0.75f, 1}, 0x04030201);
        DeviceImage copy = rig.target(Format.S8_D24, 4, 1);
        rig.run(encoder -> {
            encoder.clearImage(copy, Rig.clear(BOTH, bits(1), 9));
            encoder.barrier(Encoder.TRANSFERS);
            encoder.copyImage(depth, copy, 1, 0, 2, 1);
        });
        assertThat(readDepth(copy)).isEqualTo(words(1, 0.25f, 0.75f, 1));
        assertThat(readStencil(copy)).containsExactly(9, 2, 3, 9);
    }

    @Test
    void clearsOneAspectAndKeepsTheOther() {
        upload(new float[] {0, 0.25f, 0.75f, 1}, 0x04030201);
        rig.run(encoder -> {
            encoder.beginPass(pass().clearing(Limits.DEPTH_SLOT, ClearValue.STENCIL, 0, 7));
            encoder.clearAttachment(Limits.DEPTH_SLOT, Rig.clear(ClearValue.DEPTH, bits(1)), 0, 0, 1, 1);
            encoder.clearAttachment(Limits.DEPTH_SLOT, Rig.clear(ClearValue.STENCIL, 0, 8), 1, 0, 1, 1);
            encoder.endPass();
        });
        assertThat(readDepth(depth)).isEqualTo(words(1, 0.25f, 0.75f, 1));
        assertThat(readStencil(depth)).containsExactly(7, 8, 7, 7);

        rig.run(encoder -> encoder.clearImage(depth, Rig.clear(ClearValue.DEPTH, bits(0))));
        assertThat(readDepth(depth)).containsOnly(0);
        assertThat(readStencil(depth)).containsExactly(7, 8, 7, 7);
    }

    @Test
    void testsAndWritesDepthAndStencil() {
        upload(new float[] {0.75f, 0.75f, 0.25f, 0.25f}, 0x06050605);
        Stencil stencil =
                new Stencil(Compare.EQUAL, Stencil.Op.ZERO, Stencil.Op.INVERT, Stencil.Op.INCREMENT_WRAP, 0xFF, 0xFF);
        DevicePipeline pipeline =
                pipeline(DepthStencil.depth(Compare.LESS, true).withStencil(Stencil.OFF, stencil));
        rig.run(encoder -> {
            pass().begin(encoder, pipeline);
            encoder.viewport(0, 0, 4, 1, 0.25f, 0.25f);
            encoder.stencilReference(6, 5);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(readDepth(depth)).isEqualTo(words(0.25f, 0.75f, 0.25f, 0.25f));
        assertThat(readStencil(depth)).containsExactly(6, 0, 0xFA, 0);
    }

    @Test
    void biasesDepth() {
        DevicePipeline pipeline = pipeline(DepthStencil.depth(Compare.ALWAYS, true));
        rig.run(encoder -> {
            pass().begin(encoder, pipeline);
            encoder.draw(0, 3, 0, 1);
            encoder.scissor(1, 0, 1, 1);
            encoder.depthBias(0, 1000);
            encoder.draw(0, 3, 0, 1);
            encoder.scissor(2, 0, 1, 1);
            encoder.depthBias(1000, 0);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        int[] words = readDepth(depth);
        assertThat(words[1]).as("a flat triangle has no slope").isEqualTo(words[0]);
        assertThat(words[2] - words[0]).isBetween(900, 2100);
    }

    @Test
    void samplingGivesDepth() {
        upload(new float[] {0, 0.25f, 0.75f, 1}, -1);
        DeviceImage target = rig.target(Format.R32_UINT, 4, 1);
        TestPass pass = new TestPass(4, 1).with(0, Format.R32_UINT, target);
        DevicePipeline pipeline = rig.fullScreen(pass, """
                layout(binding = 64) uniform sampler2D depth;
                layout(location = 0) out uint color;
                void main() { color = uint(round(100 * texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r)); }""", uses -> uses.textureMask = 1);
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.texture(0, depth, Sampler.NEAREST);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(0, 25, 75, 100);
    }

    private TestPass pass() {
        return new TestPass(4, 1).with(Limits.DEPTH_SLOT, Format.D24_S8, depth);
    }

    private DevicePipeline pipeline(DepthStencil tests) {
        PipelineRecipe recipe = new PipelineRecipe(rig.program(Rig.FULL_SCREEN, "void main() {}", uses -> {}), pass());
        recipe.depthStencil = tests;
        return rig.pipeline(recipe);
    }

    private void upload(float[] depths, int stencils) {
        DeviceBuffer depthWords = rig.words(words(depths));
        DeviceBuffer stencilBytes = rig.words(stencils);
        rig.run(encoder -> {
            encoder.copyToImage(depthWords, 0, depth, ClearValue.DEPTH, 0, 0, 4, 1);
            encoder.barrier(Encoder.TRANSFERS);
            encoder.copyToImage(stencilBytes, 0, depth, ClearValue.STENCIL, 0, 0, 4, 1);
        });
    }

    private int[] readDepth(DeviceImage image) {
        return Arrays.stream(rig.read(image, ClearValue.DEPTH, 4))
                .map(word -> depth24 ? word & 0xFFFFFF : word)
                .toArray();
    }

    private int[] readStencil(DeviceImage image) {
        return rig.read(image, ClearValue.STENCIL, 1);
    }

    private int[] words(float... depths) {
        return IntStream.range(0, depths.length)
                .map(index -> depth24 ? (int) Math.round(depths[index] * (double) 0xFFFFFF) : bits(depths[index]))
                .toArray();
    }

    private static int bits(float value) {
        return Float.floatToIntBits(value);
    }
}
