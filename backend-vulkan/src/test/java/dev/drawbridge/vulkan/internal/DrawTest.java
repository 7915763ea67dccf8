package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DrawTest {
    private static final String POSITIONS =
            "layout(location = 0) in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }";
    private static final String SEVEN = "layout(location = 0) out uint color; void main() { color = 7; }";

    private final Rig rig = new Rig();
    private final DeviceImage target = rig.target(Format.R32_UINT, 4, 2);
    private final TestPass pass =
            new TestPass(4, 2).with(0, Format.R32_UINT, target).clearing(0, ClearValue.COLOR, 1);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void drawsATriangle() {
        DevicePipeline pipeline = rig.pipeline(positions());
        DeviceBuffer vertices = rig.floats(9, 9, -1, -1, 1, -1, -1, 1);
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.vertexBuffer(0, vertices, 8, Encoder.UNBOUNDED);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(7, 7, 7, 1, 7, 1, 1, 1);
    }

    private PipelineRecipe positions() {
        return new PipelineRecipe(rig.program(POSITIONS, SEVEN, uses -> {}), pass).fetching(VertexFormat.FLOAT32_2);
    }
}
