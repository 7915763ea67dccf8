package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.ImageShape;
import dev.drawbridge.spi.device.PassShape;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VK10;

class PassTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    /** Neither lavapipe nor a validation layer notices that one of these is missing. */
    @Test
    void aBarrierInThePassNamesDepthAndTheLedgerOnlyWhereTheyAreRead() {
        PassFamily depth = reading(Limits.DEPTH_SLOT);
        assertThat(depth.ownPixelStages ^ reading(0).ownPixelStages)
                .isEqualTo(VK10.VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT
                        | VK10.VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT);
        assertThat(depth.otherEarlierAccess).isEqualTo(VK10.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT);
        assertThat(depth.otherLaterAccess & VK10.VK_ACCESS_INPUT_ATTACHMENT_READ_BIT)
                .isNotZero();
        PassFamily ledger = reading(Limits.LEDGER_SLOT);
        assertThat(ledger.otherEarlierAccess).isEqualTo(VK10.VK_ACCESS_SHADER_WRITE_BIT);
        assertThat(ledger.otherLaterAccess).isEqualTo(VK10.VK_ACCESS_SHADER_READ_BIT | VK10.VK_ACCESS_SHADER_WRITE_BIT);
        assertThat(reading(0).otherLaterAccess).isZero();
    }

    private PassFamily reading(int slot) {
        Map<Integer, Format> formats = Map.of(0, Format.R32_UINT, Limits.DEPTH_SLOT, Format.D16_UNORM);
        return new PassFamily(rig.device.gpu, new PassShape(formats, 1 << slot, false, 0));
    }

    @Test
    void drawsAndClearsSlotsWithGaps() {
        DeviceImage loaded = rig.image(Format.R32_UINT, 3, 1, 2, 3);
        DeviceImage cleared = rig.image(Format.R32_UINT, 3, 4, 5, 6);
        TestPass pass = new TestPass(3, 1)
                .with(1, Format.R32_UINT, loaded)
                .with(3, Format.R32_UINT, cleared)
                .clearing(3, ClearValue.COLOR, 9);
        DevicePipeline pipeline = rig.fullScreen(
                pass,
                "layout(location = 1) out uint a; layout(location = 3) out uint b; void main() { a = 10; b = 30; }",
                uses -> {});
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.scissor(0, 0, 1, 1);
            encoder.draw(0, 3, 0, 1);
            encoder.clearAttachment(3, Rig.clear(ClearValue.COLOR, 77), 2, 0, 1, 1);
            encoder.endPass();
        });
        assertThat(rig.read(loaded)).containsExactly(10, 2, 3);
        assertThat(rig.read(cleared)).containsExactly(30, 9, 77);
    }

    @Test
    void clearsOnlyItsOwnPartOfALargerAttachment() {
        DeviceImage image = rig.image(Format.R32_UINT, 3, 1, 2, 3, 4, 5, 6);
        rig.run(encoder -> {
            encoder.beginPass(new TestPass(2, 1).with(0, Format.R32_UINT, image).clearing(0, ClearValue.COLOR, 9));
            encoder.endPass();
        });
        assertThat(rig.read(image)).containsExactly(9, 9, 3, 4, 5, 6);
    }

    @Test
    void drawsWithNoAttachment() {
        TestPass pass = new TestPass(5, 3);
        DeviceBuffer marks = rig.buffer(4 * 16);
        DevicePipeline pipeline = rig.fullScreen(pass, """
                layout(binding = 32) buffer Marks { uint marks[]; };
                void main() { marks[int(gl_FragCoord.y) * 5 + int(gl_FragCoord.x)] = 1; }""", uses -> uses.storageMask = 1);
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.storage(0, marks, 0, 4 * 16);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(Rig.wordsOf(marks)).containsExactly(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0);
    }

    @Test
    void framebuffersEndWithEitherImage() {
        DeviceImage kept = rig.target(Format.R32_UINT, 1, 1);
        for (int round = 1; round <= 3; round++) {
            DeviceImage passing = rig.device.createImage(ImageShape.flat(Format.R32_UINT, 1, 1, true, false));
            TestPass pass = new TestPass(1, 1)
                    .with(0, Format.R32_UINT, kept)
                    .with(1, Format.R32_UINT, passing)
                    .clearing(1, ClearValue.COLOR, round);
            for (int use = 0; use < 2; use++) {
                rig.run(encoder -> {
                    encoder.beginPass(pass);
                    encoder.endPass();
                });
            }
            assertThat(((VulkanImage) kept).framebuffers).hasSize(1);
            assertThat(rig.read(passing)).containsExactly(round);
            passing.destroy();
            assertThat(((VulkanImage) kept).framebuffers).isEmpty();
        }
    }
}
