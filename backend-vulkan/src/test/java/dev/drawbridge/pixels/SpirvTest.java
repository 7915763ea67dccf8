package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Access;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Surface;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A valid module works, or is refused by name. A damaged one is refused. */
public class SpirvTest extends PixelSuite {
    /** Stores 7 in storage slot 0. Its gaps take capabilities and extensions, and execution modes. */
    private static final String STORE = """
            OpCapability Shader
            %s
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %%main "main" %%out
            OpExecutionMode %%main LocalSize 1 1 1
            %s
            OpDecorate %%Block Block
            OpMemberDecorate %%Block 0 Offset 0
            OpDecorate %%out DescriptorSet 0
            OpDecorate %%out Binding 32
            %%void = OpTypeVoid
            %%fn = OpTypeFunction %%void
            %%int = OpTypeInt 32 1
            %%zero = OpConstant %%int 0
            %%seven = OpConstant %%int 7
            %%Block = OpTypeStruct %%int
            %%blockPtr = OpTypePointer StorageBuffer %%Block
            %%intPtr = OpTypePointer StorageBuffer %%int
            %%out = OpVariable %%blockPtr StorageBuffer
            %%main = OpFunction %%void None %%fn
            %%entry = OpLabel
            %%p = OpAccessChain %%intPtr %%out %%zero
            OpStore %%p %%seven
            OpReturn
            OpFunctionEnd
            """;

    /** The colour of {@code main} is its initializer. The other entry point has an input, a block, a colour and a discard. */
    static final String TWO_FRAGMENT_SHADERS = """
            OpCapability Shader
            OpMemoryModel Logical GLSL450
            OpEntryPoint Fragment %other "other" %varying %second
            OpEntryPoint Fragment %main "main" %color
            OpExecutionMode %other OriginUpperLeft
            OpExecutionMode %main OriginUpperLeft
            OpDecorate %color Location 0
            OpDecorate %second Location 1
            OpDecorate %varying Location 3
            OpDecorate %Block Block
            OpMemberDecorate %Block 0 Offset 0
            OpDecorate %block DescriptorSet 5
            OpDecorate %block Binding 77
            %void = OpTypeVoid
            %fn = OpTypeFunction %void
            %float = OpTypeFloat 32
            %vec4 = OpTypeVector %float 4
            %one = OpConstant %float 1
            %none = OpConstant %float 0
            %magenta = OpConstantComposite %vec4 %one %none %one %one
            %Block = OpTypeStruct %vec4
            %outPtr = OpTypePointer Output %vec4
            %inPtr = OpTypePointer Input %vec4
            %blockPtr = OpTypePointer Uniform %Block
            %color = OpVariable %outPtr Output %magenta
            %second = OpVariable %outPtr Output %magenta
            %varying = OpVariable %inPtr Input
            %block = OpVariable %blockPtr Uniform
            %other = OpFunction %void None %fn
            %start = OpLabel
            %loaded = OpLoad %Block %block
            %passed = OpLoad %vec4 %varying
            OpStore %second %passed
            OpKill
            OpFunctionEnd
            %main = OpFunction %void None %fn
            %entry = OpLabel
            OpReturn
            OpFunctionEnd
            """;

    static int run(Console console, Program program) {
        long result = console.allocate(16);
        console.recorder.program(program);
        console.recorder.storage(0, result, 16, Access.READ_WRITE);
        console.recorder.dispatch(1, 1, 1);
        return Console.wrap(console.read(result, 4)).getInt();
    }

    static void refusedShader(Runnable compilation, String... words) {
        assertThatThrownBy(compilation::run).isInstanceOf(ShaderException.class).hasMessageContainingAll(words);
    }

    /** A device may lack it; validation finds out if it is accepted all the same. */
    private static void worksOrNames(String name, Runnable check) {
        try {
            check.run();
        } catch (ShaderException refusal) {
            assertThat(refusal).hasMessageContaining(name);
        }
    }

    @Test
    protected void anInitializerSetsAColourAndOtherEntryPointsCountForNothing() {
        Console console = console();
        Surface target = console.blank(Format.RGBA8_UNORM, 4, 4);
        console.recorder.program(
                console.gpu.program(Modules.vertex(Console.COVER), Modules.assemble(3, TWO_FRAGMENT_SHADERS)));
        console.recorder.colorTarget(0, target);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        console.expect("the initializer", target, Pixels.all(1, 0, 1, 1));
    }

    @Test
    protected void anArrayMayHaveItsLengthFromAConstant() {
        Console console = console();
        String glsl = """
                layout(constant_id = 0) const int lights = 2;
                layout(binding = 0) uniform In { ivec4 values[lights + 1]; };
                layout(binding = 32) buffer Out { int result; };
                void main() { result = values[2].x; }
                """;
        console.recorder.uniforms(
                0,
                console.store(Console.words(0, 0, 0, 0, 1, 1, 1, 1, 29, 2, 2, 2).array()),
                48);
        assertThat(run(console, console.gpu.computeProgram(Modules.compute(glsl))))
                .isEqualTo(29);
        assertThat(run(console, console.gpu.computeProgram(glsl))).isEqualTo(29);
    }

    @Test
    protected void noConstantIdIsReserved() {
        Console console = console();
        Program program = console.gpu.computeProgram(Modules.compute("""
                layout(constant_id = 1000) const int tens = 40;
                layout(constant_id = 1001) const int ones = 2;
                layout(binding = 32) buffer Out { int result; };
                void main() { result = tens + ones; }
                """));
        assertThat(run(console, program)).isEqualTo(42);
    }

    @Test
    protected void whatIsNotSupportedIsNamed() {
        Drawbridge gpu = console().gpu;
        Map<String, ByteBuffer> modules = Map.of(
                "VariablePointers", Modules.assemble(5, STORE.formatted("OpCapability VariablePointers", "")),
                "Geometry", Modules.assemble(5, STORE.formatted("OpCapability Geometry", "")),
                "SPV_AMD_gcn_shader", Modules.assemble(5, STORE.formatted("OpExtension \"SPV_AMD_gcn_shader\"", "")),
                "version 1.6", Modules.assemble(6, STORE.formatted("", "")),
                "no entry point 'main'",
                        Modules.assemble(5, STORE.formatted("", "").replace("\"main\"", "\"mäin2\"")),
                "set 2, binding 32",
                        Modules.assemble(5, STORE.formatted("", "").replace("DescriptorSet 0", "DescriptorSet 2")));
        each(modules.keySet(), name -> refusedShader(() -> gpu.computeProgram(modules.get(name)), name));
        refusedShader(
                () -> gpu.program(
                        "layout(location = 2) in dvec2 at; void main() { gl_Position = vec4(at, 0, 1); }",
                        "void main() {}"),
                "64 bits at location 2");
        refusedShader(
                () -> gpu.program(
                        Modules.vertex("layout(location = 30) out mat3 turn; void main() { turn = mat3(1); }"),
                        Modules.fragment("void main() {}")),
                "location 32");
    }

    @Test
    protected void whatADeviceMayHaveWorksOrIsNamed() {
        Console console = console();
        each(
                List.of("DenormPreserve", "DenormFlushToZero", "RoundingModeRTZ", "SignedZeroInfNanPreserve"),
                control -> worksOrNames(control, () -> {
                    String text =
                            STORE.formatted("OpCapability " + control, "OpExecutionMode %main " + control + " 32");
                    assertThat(run(console, console.gpu.computeProgram(Modules.assemble(5, text))))
                            .isEqualTo(7);
                }));
        worksOrNames("GroupNonUniformClustered", () -> {
            String text = STORE.formatted("OpCapability GroupNonUniformClustered", "");
            assertThat(run(console, console.gpu.computeProgram(Modules.assemble(5, text))))
                    .isEqualTo(7);
        });
        worksOrNames("shaderDemoteToHelperInvocation", () -> {
            Surface target = console.blank(Format.RGBA8_UNORM, 4, 4);
            console.recorder.program(console.gpu.program(Modules.vertex(Console.COVER), Modules.fragment("""
                    #extension GL_EXT_demote_to_helper_invocation : require
                    layout(location = 0) out vec4 color;
                    void main() { if (gl_FragCoord.x < 1) demote; color = vec4(1); }
                    """)));
            console.recorder.colorTarget(0, target);
            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            console.expect("demote", target, (x, y) -> x == 0 ? Pixels.of(0, 0, 0, 0) : Pixels.of(1, 1, 1, 1));
        });
    }

    @Test
    protected void aWorkGroupBeyondTheDeviceIsRefused() {
        Console console = console();
        String body = "DB_STORAGE(0) S { uint w[]; }; void main() { s[w[1]].x = 5; w[0] = s[w[2]].x; }";
        refusedShader(
                () -> console.gpu.computeProgram(
                        "layout(local_size_x = 1024, local_size_y = 4) in; shared uvec3 s[4];" + body),
                "4096 invocations in a work group",
                "limit");
        refusedShader(
                () -> console.gpu.computeProgram(
                        Modules.assemble(5, STORE.formatted("", "").replace("1 1 1", "1 1 70000"))),
                "70000 invocations along z");
        refusedShader(
                () -> console.gpu.computeProgram(
                        "layout(constant_id = 0) const int n = 8192; shared uvec3 s[n * 2];" + body),
                "262144 bytes of shared memory",
                "limit");
        assertThat(run(console, console.gpu.computeProgram("shared uvec3 s[1024];" + body)))
                .isEqualTo(5);
    }

    @Test
    protected void aDamagedModuleIsRefused() {
        Drawbridge gpu = console().gpu;
        ByteBuffer whole = Modules.assemble(5, STORE.formatted("", ""));
        for (int bytes = 0; bytes < whole.limit(); bytes += Integer.BYTES) {
            ByteBuffer start = whole.slice(0, bytes);
            refusedShader(() -> gpu.computeProgram(start), "not usable SPIR-V");
        }
        for (String damage :
                List.of("OpStore %p %Block", "OpStore %nothing %seven", "%again = OpFunctionCall %void %main")) {
            ByteBuffer damaged = Modules.assemble(5, STORE.formatted("", "").replace("OpStore %p %seven", damage));
            refusedShader(() -> gpu.computeProgram(damaged), "not usable SPIR-V");
        }
    }
}
