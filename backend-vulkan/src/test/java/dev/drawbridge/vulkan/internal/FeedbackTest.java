package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.vulkan.VK10.VK_MAKE_API_VERSION;

import dev.drawbridge.Blend;
import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.ImageShape;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws that read the target they write, which is in slot 2. */
class FeedbackTest {
    private static final int SLOT_MASK = 0b100;
    private static final String OWN_PIXEL =
            "layout(input_attachment_index = 2, binding = 130) uniform usubpassInput own;";
    private static final String COLOR = "layout(location = 2) out uint color;";
    private static final String SAME_TARGET = "layout(binding = 64) uniform usampler2D same;";
    private static final String TWO_TO_THE_LEFT = "texelFetch(same, ivec2(gl_FragCoord.x - 2, 0), 0).r";

    private final Rig rig = new Rig();
    private final DeviceImage target = rig.image(Format.R32_UINT, 4, 1, 2, 3, 4);
    private final TestPass pass = new TestPass(4, 1).with(2, Format.R32_UINT, target);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void orderedReadsSeeEarlierPrimitivesOfTheSameDraw() {
        assumeTrue(rig.device.capabilities().orderedAttachmentReads(), "the device has no rasterization-order access");
        DevicePipeline timesTen = timesTen(pass.readingOwnPixels(SLOT_MASK, true));
        rig.run(encoder -> {
            pass.begin(encoder, timesTen);
            encoder.draw(0, 6, 0, 1);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(1000, 2000, 3000, 4000);
    }

    @Test
    void barriersOrderReadsAfterClearsAndDraws() {
        DevicePipeline timesTen =
                timesTen(pass.readingOwnPixels(SLOT_MASK, false).clearing(2, ClearValue.COLOR, 5));
        rig.run(encoder -> {
            pass.begin(encoder, timesTen);

            encoder.draw(0, 3, 0, 1);
            encoder.attachmentBarrier();
            encoder.clearAttachment(2, Rig.clear(ClearValue.COLOR, 7), 1, 0, 1, 1);
            encoder.attachmentBarrier();
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(500, 70, 500, 500);
    }

    @Test
    void readsOwnPixelsFromASnapshot() {
        DeviceImage snapshot = rig.own(rig.device.createImage(ImageShape.flat(Format.R32_UINT, 4, 1, false, false)));
        DevicePipeline pipeline = rig.fullScreen(
                pass,
                COLOR
                        + "layout(binding = 130) uniform usampler2D own; void main() { color = 10 * texelFetch(own, ivec2(gl_FragCoord.xy), 0).r; }",
                uses -> uses.ownPixelMask = SLOT_MASK);
        rig.run(encoder -> {
            encoder.copyImage(target, snapshot, 0, 0, 4, 1);
            encoder.barrier(Encoder.TRANSFERS);
            pass.begin(encoder, pipeline);
            encoder.ownPixelSnapshot(2, snapshot);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(10, 20, 30, 40);
    }

    @Test
    void samplesInPlaceAndThenAsAnyOtherTexture() {
        assumeFeedbackLoops();
        String shifted = COLOR + SAME_TARGET + "void main() { color = 10 * " + TWO_TO_THE_LEFT + "; }";
        DevicePipeline inPlace = rig.fullScreen(pass.sampling(SLOT_MASK), shifted, uses -> uses.textureMask = 1);
        DeviceImage other = rig.image(Format.R32_UINT, 6, new int[6]);
        TestPass otherPass = new TestPass(6, 1).with(2, Format.R32_UINT, other);
        DevicePipeline plain = rig.fullScreen(otherPass, shifted, uses -> uses.textureMask = 1);
        rig.run(encoder -> {
            pass.begin(encoder, inPlace);
            encoder.texture(0, target, Sampler.NEAREST);
            for (int x = 2; x < 4; x++) {
                encoder.scissor(x, 0, 1, 1);
                encoder.draw(0, 3, 0, 1);
            }
            encoder.endPass();
            encoder.barrier(Encoder.DRAWS);
            otherPass.begin(encoder, plain);
            encoder.texture(0, target, Sampler.NEAREST);
            encoder.scissor(2, 0, 4, 1);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(1, 2, 10, 20);
        assertThat(rig.read(other)).containsExactly(0, 0, 10, 20, 100, 200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void samplesInPlaceWhileReadingOwnPixels(boolean ordered) {
        assumeFeedbackLoops();
        assumeTrue(
                !ordered || rig.device.capabilities().orderedAttachmentReads(),
                "the device has no rasterization-order access");
        DevicePipeline pipeline = rig.fullScreen(
                pass.sampling(SLOT_MASK).readingOwnPixels(SLOT_MASK, ordered),
                COLOR + OWN_PIXEL + SAME_TARGET + "void main() { color = 10 * subpassLoad(own).r + " + TWO_TO_THE_LEFT
                        + "; }",
                uses -> {
                    readsOwnPixel(uses);
                    uses.textureMask = 1;
                });
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.texture(0, target, Sampler.NEAREST);
            encoder.scissor(2, 0, 2, 1);
            encoder.draw(0, 3, 0, 1);
            if (!ordered) {
                encoder.attachmentBarrier();
            }
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(1, 2, 311, 422);
    }

    @Test
    void drawsOverATargetAfterSamplingOtherTexelsOfIt() {
        assumeFeedbackLoops();
        pass.sampling(SLOT_MASK);
        DeviceBuffer sampled = rig.buffer(16);
        PipelineRecipe onlyReads = new PipelineRecipe(
                rig.program(
                        Rig.FULL_SCREEN,
                        SAME_TARGET
                                + "layout(binding = 32) buffer Out { uint words[]; }; void main() { words[int(gl_FragCoord.x)] = "
                                + TWO_TO_THE_LEFT + "; }",
                        uses -> {
                            uses.textureMask = 1;
                            uses.storageMask = 1;
                        }),
                pass);
        onlyReads.blend = Blend.OFF.withWriteMask(0);
        DevicePipeline reader = rig.pipeline(onlyReads);
        DevicePipeline writer = rig.fullScreen(pass, COLOR + "void main() { color = 9; }", uses -> {});
        List<Consumer<Encoder>> endings = List.of(
                encoder -> {},
                encoder -> encoder.clearAttachment(2, Rig.clear(ClearValue.COLOR, 8), 2, 0, 1, 1),
                encoder -> {
                    PipelineRecipe.bind(encoder, writer);
                    encoder.draw(0, 3, 0, 1);
                });
        for (Consumer<Encoder> ending : endings) {
            rig.run(encoder -> {
                pass.begin(encoder, reader);
                encoder.texture(0, target, Sampler.NEAREST);
                encoder.storage(0, sampled, 0, 16);
                encoder.scissor(3, 0, 1, 1);
                encoder.draw(0, 3, 0, 1);
                ending.accept(encoder);
                encoder.endPass();
            });
        }
        assertThat(Rig.wordsOf(sampled)).containsExactly(0, 0, 0, 2);
        assertThat(rig.read(target)).containsExactly(1, 2, 8, 9);
    }

    @Test
    void aMissingBarrierBetweenUnorderedReadsIsReported() {
        assumeTrue(
                rig.device.gpu.adapter.validation.layerVersion >= VK_MAKE_API_VERSION(0, 1, 4, 341),
                "older layers take input attachments to be ordered");
        DevicePipeline timesTen = timesTen(pass.readingOwnPixels(SLOT_MASK, false));
        rig.run(encoder -> {
            pass.begin(encoder, timesTen);
            encoder.draw(0, 3, 0, 1);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.takeMessages()).isPositive();
    }

    @Test
    void aMissingBarrierBeforeAnOrderedPassIsReported() {
        assumeTrue(rig.device.capabilities().orderedAttachmentReads(), "the device has no rasterization-order access");
        DevicePipeline timesTen = timesTen(pass.readingOwnPixels(SLOT_MASK, true));
        rig.run(encoder -> {
            encoder.clearImage(target, Rig.clear(ClearValue.COLOR, 1));
            pass.begin(encoder, timesTen);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.takeMessages()).isPositive();
    }

    private void assumeFeedbackLoops() {
        assumeTrue(rig.device.capabilities().feedbackLoops(), "the device has no feedback loop layout");
    }

    private DevicePipeline timesTen(TestPass reading) {
        return rig.fullScreen(
                reading,
                COLOR + OWN_PIXEL + "void main() { color = 10 * subpassLoad(own).r; }",
                FeedbackTest::readsOwnPixel);
    }

    private static void readsOwnPixel(ShaderInterface uses) {
        uses.ownPixelMask = SLOT_MASK;
        uses.ownPixelsAreAttachments = true;
    }
}
