package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Sampler;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.Encoder;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** Runs without validation, whose messages would allocate; {@link #theFrameIsValid} runs the same frame with it. */
class AllocationTest {
    private static final int FRAMES = 20;
    private static final Sampler REPEATING = Sampler.NEAREST.withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.REPEAT);

    @Test
    void aSteadyFrameAllocatesNothing() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Rig rig = new Rig(Options.DEFAULTS.with(Option.DESCRIPTOR_SETS, 8))) {
            Runnable frame = frame(rig);
            // The JVM allocates on this thread when it first runs or compiles a method, so the best frame counts.
            long leastBytes = Long.MAX_VALUE;
            for (int round = 0; round < FRAMES; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                frame.run();
                leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(leastBytes).isZero();
        }
    }

    @Test
    void theFrameIsValid() {
        try (Rig rig = new Rig()) {
            frame(rig).run();
            assertThat(rig.takeMessages()).isZero();
        }
    }

    /** Uses most calls, and more descriptor sets than a small cache holds. */
    private static Runnable frame(Rig rig) {
        DeviceImage texture = rig.target(Format.R32_UINT, 1, 1);
        TestPass pass = new TestPass(1, 1).with(0, Format.R32_UINT, rig.target(Format.R32_UINT, 1, 1));
        DeviceProgram program = rig.program(
                "layout(location = 0) in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }", """
                layout(binding = 0) uniform Word { uint word; };
                layout(binding = 64) uniform usampler2D skin;
                layout(location = 0) out uint color;
                void main() { color = word + texelFetch(skin, ivec2(0), 0).r; }""", uses -> {
                    uses.uniformMask = 1;
                    uses.textureMask = 1;
                });
        DevicePipeline pipeline = rig.pipeline(new PipelineRecipe(program, pass).fetching(VertexFormat.FLOAT32_2));
        DeviceBuffer buffer = rig.buffer(4096);
        long vertexBytes = rig.device.capabilities().robustAccess() ? 24 : Encoder.UNBOUNDED;
        ByteBuffer pushed = Rig.direct(1, 0, 2, 0);
        ClearValue clear = Rig.clear(ClearValue.COLOR, 1);
        return () -> {
            long ticket = rig.device.completedTicket() + 1;
            Encoder encoder = rig.device.begin(ticket);
            encoder.copy(buffer, 0, buffer, 64, 64);
            encoder.copyToImage(buffer, 0, texture, ClearValue.COLOR, 0, 0, 1, 1);
            encoder.timestamp(0);
            encoder.barrier(Encoder.TRANSFERS);
            pass.begin(encoder, pipeline);
            encoder.clearAttachment(0, clear, 0, 0, 1, 1);
            encoder.indexBuffer(buffer, 0, IndexType.UINT16);
            for (int draw = 1; draw <= 40; draw++) {
                encoder.vertexBuffer(0, buffer, 8L * draw, vertexBytes);
                encoder.uniforms(0, buffer, 256, 16 * draw);
                encoder.texture(0, texture, draw % 2 == 0 ? Sampler.NEAREST : REPEATING);
                encoder.pushConstants(pushed, 0, 16);
                encoder.draw(0, 3, 0, 1);
                encoder.drawIndexed(0, 3, 0, 0, 1);
            }
            encoder.endPass();
            encoder.finish();
            rig.device.submit(ticket);
            rig.device.await(ticket, Rig.PATIENCE_NANOS);
        };
    }
}
