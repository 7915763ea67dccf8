package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.ShaderStage;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ShaderTest {
    private static final String RESULT = "layout(binding = 32) buffer Result { uint result[]; };";

    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aBadShaderGivesTheCompilersMessageAndTheNextOneWorks() {
        assertThatThrownBy(
                        () -> rig.device.compile(ShaderStage.FRAGMENT, "#version 450\nvoid main() {\n  colour = 1;\n}"))
                .isInstanceOf(ShaderException.class)
                .hasMessageContainingAll("fragment:3", "'colour' : undeclared identifier");
        String longerThanLwjglsStack = "// " + "é".repeat(100_000) + "\n";
        assertThat(run(
                        rig.compute(
                                longerThanLwjglsStack + RESULT + "void main() { result[0] = 3; }",
                                uses -> uses.storageMask = 1),
                        1,
                        1,
                        1))
                .startsWith(3, 0);
    }

    @Test
    void keepsReadonlyInTheSpirv() {
        String source = "#version 450\n" + RESULT
                + "layout(binding = 33) %s buffer In { uint word; }; void main() { result[0] = word; }";
        assertThat(hasNonWritable(rig.device.compile(ShaderStage.COMPUTE, source.formatted("readonly"))))
                .isTrue();
        assertThat(hasNonWritable(rig.device.compile(ShaderStage.COMPUTE, source.formatted(""))))
                .isFalse();
    }

    @Test
    void specializesThePreludesConstants() {
        DeviceProgram program = rig.kernel(RESULT + """
                layout(constant_id = 1000) const int scale = 1;
                layout(constant_id = 1001) const int mask = 0;
                void main() { result[0] = scale; result[1] = mask; }""", uses -> uses.storageMask = 1);
        assertThat(run(rig.own(rig.device.createComputePipeline(program, 3, 0x8001)), 1, 1, 1))
                .startsWith(3, 0x8001);
    }

    @Test
    void dispatchesAlongEachAxis() {
        DevicePipeline pipeline = rig.compute(RESULT + """
                void main() {
                    for (int axis = 0; axis < 3; axis++) atomicMax(result[axis], gl_WorkGroupID[axis] + 1);
                    atomicAdd(result[3], 1);
                }""", uses -> uses.storageMask = 1);
        assertThat(run(pipeline, 2, 3, 4)).containsExactly(2, 3, 4, 24);
    }

    @Test
    void shadersStayInsideTheirRanges() {
        assumeTrue(rig.device.capabilities().robustAccess(), "the device does not bound ranges");
        DevicePipeline pipeline = rig.compute(RESULT + """
                layout(binding = 0) uniform Table { uvec4 table[64]; };
                layout(push_constant) uniform Push { uint inside; uint outside; };
                void main() { result[0] = table[inside].x; result[1] = table[outside].x; result[4 * outside] = 0; }""", uses -> {
            uses.storageMask = 1;
            uses.uniformMask = 1;
        });
        DeviceBuffer table = rig.words(IntStream.range(0, 512).toArray());
        DeviceBuffer result = rig.words(IntStream.range(0, 256).map(word -> -1).toArray());
        rig.run(encoder -> {
            encoder.pipeline(pipeline);
            encoder.uniforms(0, table, 512, 256);
            encoder.storage(0, result, 256, 256);
            encoder.pushConstants(Rig.direct(15, 16), 0, 8);
            encoder.dispatch(1, 1, 1);
        });
        int[] words = Rig.wordsOf(result);
        assertThat(Arrays.copyOfRange(words, 63, 67)).containsExactly(-1, 128 + 60, 0, -1);
        assertThat(words[128]).isEqualTo(-1);
    }

    private int[] run(DevicePipeline pipeline, int groupsX, int groupsY, int groupsZ) {
        DeviceBuffer result = rig.buffer(16);
        rig.run(encoder -> {
            encoder.pipeline(pipeline);
            encoder.storage(0, result, 0, 16);
            encoder.dispatch(groupsX, groupsY, groupsZ);
        });
        return Rig.wordsOf(result);
    }

    private static boolean hasNonWritable(int[] spirv) {
        int memberDecorate = 4 << 16 | 72;
        int nonWritable = 24;
        return IntStream.range(0, spirv.length - 3)
                .anyMatch(word -> spirv[word] == memberDecorate && spirv[word + 3] == nonWritable);
    }
}
