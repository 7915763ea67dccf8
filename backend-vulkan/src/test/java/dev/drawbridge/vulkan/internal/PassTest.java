package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.ImageShape;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PassTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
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
