package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drawbridge.Blend;
import dev.drawbridge.Counter;
import dev.drawbridge.Cull;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Sampler;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.Topology;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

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

    @ParameterizedTest
    @CsvSource({"NONE, CLOCKWISE, 7", "BACK, CLOCKWISE, 7", "BACK, COUNTER_CLOCKWISE, 1", "FRONT, CLOCKWISE, 1"})
    void cullsByWindingWithRowZeroAtTheTop(Cull cull, Winding front, int expected) {
        PipelineRecipe recipe = positions();
        recipe.cull = cull;
        recipe.front = front;
        DevicePipeline pipeline = rig.pipeline(recipe);
        DeviceBuffer clockwise = rig.floats(-1, -1, 3, -1, -1, 3);
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.vertexBuffer(0, clockwise, 0, Encoder.UNBOUNDED);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsOnly(expected);
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT16", "UINT32"})
    void drawsIndexedStripsWithRestart(IndexType type) {
        PipelineRecipe recipe = positions();
        recipe.topology = Topology.TRIANGLE_STRIP;
        recipe.primitiveRestart = true;
        DevicePipeline pipeline = rig.pipeline(recipe);
        DeviceBuffer columns = rig.floats(9, 9, -1, -1, -1, 1, -0.5f, -1, -0.5f, 1, 0.5f, -1, 0.5f, 1, 1, -1, 1, 1);
        DeviceBuffer indices = rig.buffer(64);
        int[] strips = {7, 0, 1, 2, 3, -1, 4, 5, 6, 7};
        for (int index = 0; index < strips.length; index++) {
            indices.mapped().putInt(4 + index * type.sizeBytes(), strips[index]);
        }
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.vertexBuffer(0, columns, 0, Encoder.UNBOUNDED);
            encoder.indexBuffer(indices, 4, type);
            encoder.drawIndexed(1, 9, 1, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(7, 1, 1, 7, 7, 1, 1, 7);
    }

    @Test
    void drawsInstancesFromTheirOwnStream() {
        String points = """
                layout(location = 3) in uint value;
                layout(location = 0) out uint passed;
                void main() {
                    gl_Position = vec4((gl_InstanceIndex + 0.5) / 2 - 1, gl_VertexIndex - 0.5, 0, 1);
                    gl_PointSize = 1;
                    passed = value;
                }""";
        String copy =
                "layout(location = 0) flat in uint passed; layout(location = 0) out uint color; void main() { color = passed; }";
        PipelineRecipe recipe = new PipelineRecipe(rig.program(points, copy, uses -> {}), pass);
        recipe.topology = Topology.POINTS;
        recipe.layout = VertexLayout.EMPTY.with(3, 2, 4, VertexFormat.UINT32);
        recipe.streams = List.of(new GraphicsPipeline.VertexStream(2, 8, true));
        DevicePipeline pipeline = rig.pipeline(recipe);
        DeviceBuffer instances = rig.words(0, 10, 0, 11, 0, 12, 0, 13);
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.vertexBuffer(2, instances, 0, Encoder.UNBOUNDED);
            encoder.draw(1, 1, 1, 2);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(1, 1, 1, 1, 1, 11, 12, 1);
    }

    @Test
    void fetchesNothingBeyondABoundRange() {
        assumeTrue(rig.device.capabilities().robustAccess(), "the device does not bound vertex ranges");
        DevicePipeline pipeline = rig.pipeline(positions());
        DeviceBuffer smallThenFullScreen = rig.floats(-1, -1, 1, -1, -1, 1, -1, -1, 3, -1, -1, 3);
        DeviceBuffer indices = rig.words(0, 1, 2, 3, 4, 5);
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.vertexBuffer(0, smallThenFullScreen, 0, 24);
            encoder.indexBuffer(indices, 0, IndexType.UINT32);
            encoder.drawIndexed(0, 6, 0, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(7, 7, 7, 1, 7, 1, 1, 1);
    }

    @Test
    void keepsToViewportAndScissor() {
        DevicePipeline pipeline = rig.fullScreen(pass, SEVEN, uses -> {});
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.viewport(1, 2, 3, -2, 0, 1);
            encoder.scissor(0, 1, 3, 1);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsExactly(1, 1, 1, 1, 1, 7, 7, 1);
    }

    @Test
    void blendsWithTheConstantUnderAWriteMask() {
        DeviceImage image = rig.image(Format.RGBA8_UNORM, 1, 0x40302010);
        TestPass blended = new TestPass(1, 1).with(0, Format.RGBA8_UNORM, image);
        String white = "layout(location = 0) out vec4 color; void main() { color = vec4(1); }";
        PipelineRecipe recipe = new PipelineRecipe(rig.program(Rig.FULL_SCREEN, white, uses -> {}), blended);
        recipe.blend = Blend.of(Blend.Factor.CONSTANT_COLOR, Blend.Factor.ONE).withWriteMask(0b1011);
        DevicePipeline pipeline = rig.pipeline(recipe);
        rig.run(encoder -> {
            blended.begin(encoder, pipeline);
            encoder.blendConstant(1 / 255f, 2 / 255f, 3 / 255f, 4 / 255f);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(image)).containsExactly(0x44302211);
    }

    @Test
    void keepsBindingsAndPushConstantsOverAChangeOfPipeline() {
        String header = """
                layout(binding = 1) uniform One { uint one; };
                layout(push_constant) uniform Push { uint low; uint high; };
                layout(location = 0) out uint color;
                """;
        DevicePipeline first =
                rig.fullScreen(pass, header + "void main() { color = one + low; }", uses -> uses.uniformMask = 0b10);
        DevicePipeline second = rig.fullScreen(
                pass,
                header
                        + "layout(binding = 5) uniform Five { uint five; }; void main() { color = one + high + 2 * five; }",
                uses -> uses.uniformMask = 0b100010);
        DeviceBuffer uniforms = rig.buffer(1024);
        uniforms.mapped().putInt(0, 1).putInt(256, 2).putInt(512, 30);
        rig.run(encoder -> {
            encoder.beginPass(pass);
            encoder.pushConstants(Rig.direct(-1, -1, 1000, 2000), 8, 8);
            encoder.uniforms(1, uniforms, 0, 16);
            encoder.uniforms(5, uniforms, 512, 16);
            encoder.viewport(0, 0, 4, 2, 0, 1);
            drawColumn(encoder, first, 0);
            drawColumn(encoder, second, 1);
            encoder.uniforms(1, uniforms, 256, 16);
            drawColumn(encoder, second, 2);
            drawColumn(encoder, first, 3);
            encoder.endPass();
        });
        assertThat(rig.read(target)).startsWith(1001, 2061, 2062, 1002);
        assertThat(rig.count(Counter.DESCRIPTOR_SETS))
                .as("a new offset needs no new set")
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"NEAREST, CLAMP, 200", "NEAREST, REPEAT, 100", "NEAREST, MIRROR, 200", "LINEAR, REPEAT, 125"})
    void samplesATexture(Sampler.Filter filter, Sampler.Wrap wrap, int expected) {
        DeviceImage texture = rig.image(Format.RGBA8_UNORM, 2, 100, 200);
        DevicePipeline pipeline = rig.fullScreen(pass, """
                layout(binding = 64 + 15) uniform sampler2D skin;
                layout(location = 0) out uint color;
                void main() { color = uint(round(255 * texture(skin, vec2(1.125, 0.5)).r)); }""", uses -> uses.textureMask = 1 << 15);
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.texture(
                    15, texture, Sampler.NEAREST.withFilter(filter, filter).withWrap(wrap, Sampler.Wrap.CLAMP));
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsOnly(expected);
    }

    @Test
    void acceptsShadersWhoseOutputsAndInputsGoUnused() {
        String spareVarying =
                "layout(location = 0) out float spare; void main() { spare = 1; gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); }";
        String spareColor =
                "layout(location = 0) out uint color; layout(location = 1) out uint spare; void main() { color = 7; spare = 8; }";
        DevicePipeline pipeline =
                rig.pipeline(new PipelineRecipe(rig.program(spareVarying, spareColor, uses -> {}), pass));
        rig.run(encoder -> {
            pass.begin(encoder, pipeline);
            encoder.draw(0, 3, 0, 1);
            encoder.endPass();
        });
        assertThat(rig.read(target)).containsOnly(7);
    }

    private static void drawColumn(Encoder encoder, DevicePipeline pipeline, int x) {
        PipelineRecipe.bind(encoder, pipeline);
        encoder.scissor(x, 0, 1, 2);
        encoder.draw(0, 3, 0, 1);
    }

    private PipelineRecipe positions() {
        return new PipelineRecipe(rig.program(POSITIONS, SEVEN, uses -> {}), pass).fetching(VertexFormat.FLOAT32_2);
    }
}
