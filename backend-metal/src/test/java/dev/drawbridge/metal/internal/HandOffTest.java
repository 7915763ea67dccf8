package dev.drawbridge.metal.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.DeviceException;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Surface;
import dev.drawbridge.metal.MetalBackend;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hand-off, its proof and its fallback, against a mock. No MSL is compiled or run here. */
class HandOffTest {
    private static final Options ASKED = Options.DEFAULTS.with(Option.MSL_HAND_OFF, true);

    @BeforeAll
    static void theMockNeedsOrderedReads() {
        try (Device device = new VulkanProvider().openDevice(Options.DEFAULTS, new Tally())) {
            assumeTrue(device.capabilities().orderedAttachmentReads());
        }
    }

    @Test
    void onceProvedItReadsTheTileWithNoRestart() {
        MockMoltenVk mock = new MockMoltenVk(glsl -> glsl);
        try (Console console = new Console(new MetalOnVulkan(mock, null), ASKED)) {
            assertThat(mock.receivedMsl).singleElement().asString().contains("db_own_pixel [[color(4)]]");
            assertThat(mock.openedForMsl).last().isEqualTo(true);
            assertThat(console.bridge.device().paths()).containsEntry("own-pixel reads", "framebuffer fetch");

            console.add(3);

            assertThat(console.pixel(0)).isEqualTo(3);
            assertThat(mock.receivedMsl).hasSize(2);
            assertThat(console.count(Counter.TILE_READS)).isOne();
            assertThat(console.count(Counter.PASS_RESTARTS)).isZero();
        }
    }

    @Test
    void onlyShadersThatReadTheTileGoAsMslAndEachIsFittedToItsPass() {
        MockMoltenVk mock = new MockMoltenVk(glsl -> glsl);
        try (Console console = new Console(new MetalOnVulkan(mock, null), ASKED)) {
            mock.receivedMsl.clear();
            console.gpu.program(
                    console.bridge.program(Console.COVER, "DB_COLOR(0, uvec4, a); void main() { a = uvec4(5); }"));
            console.gpu.draw(Primitive.TRIANGLES, 0, 3);
            console.gpu.submit();
            assertThat(mock.receivedMsl).isEmpty();

            console.gpu.program(console.bridge.program(Console.COVER, """
                    DB_COLOR(0, uvec4, a);
                    DB_COLOR(3, uvec4, b);
                    void main() { a = b = dbOwnPixel(a) + 1; gl_FragDepth = 0.5; }
                    """));
            console.gpu.draw(Primitive.TRIANGLES, 0, 3);
            console.gpu.submit();
            console.gpu.colorTarget(3, Surface.of(64, Format.R32_UINT, 2, 1));
            console.gpu.depthTarget(Surface.of(128, Format.D32_FLOAT, 2, 1));
            console.gpu.depthStencil(DepthStencil.depth(Compare.ALWAYS, true));
            console.gpu.draw(Primitive.TRIANGLES, 0, 3);

            assertThat(console.word(64)).isEqualTo(7);
            assertThat(mock.receivedMsl).hasSize(2);
            assertThat(mock.receivedMsl.get(0)).doesNotContain("[[color(3)]]", "[[depth(any)]]");
            assertThat(mock.receivedMsl.get(1)).contains("[[color(3)]]", "[[depth(any)]]");

            assertThatThrownBy(() -> console.bridge.program(Console.COVER, """
                            DB_COLOR(0, uvec4, a);
                            readonly DB_STORAGE(0) Words { uint words[]; };
                            void main() { a = dbOwnPixel(a) + words.length(); }
                            """))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContainingAll("mslHandOff", "length()");
            assertThatThrownBy(() -> console.bridge.program(Console.COVER, """
                            DB_COLOR(0, uvec4, a);
                            DB_TEXTURE(0, usamplerBuffer, words);
                            void main() { a = dbOwnPixel(a) + texelFetch(words, 0); }
                            """))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContainingAll("mslHandOff", "texel buffer");
            assertThatThrownBy(() -> console.bridge.program(Console.COVER, """
                            DB_COLOR(0, uvec4, a);
                            DB_IMAGE(0, r32ui, uimage2D, counts);
                            void main() { a = dbOwnPixel(a) + imageAtomicAdd(counts, ivec2(0), 1u); }
                            """))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContainingAll("mslHandOff", "atomics");
        }
    }

    static Stream<Arguments> faults() {
        UnaryOperator<String> refusal = glsl -> {
            throw new DeviceException("no framebuffer fetch on this GPU");
        };
        // What the pixel holds before the trial draw.
        UnaryOperator<String> stale = glsl -> glsl.replace("dbOwnPixel(pixel).x", "513u * 0x9E3779B1u");
        return Stream.of(
                argumentSet("the MSL is refused", refusal, "no framebuffer fetch on this GPU"),
                argumentSet("triangles do not see each other", stale, "gave 0x"),
                argumentSet("uniform blocks are swapped", swap("DB_UNIFORMS(2)", "DB_UNIFORMS(5)"), "gave 0x"),
                argumentSet("only used blocks are counted", swap("DB_UNIFORMS(2)", "DB_UNIFORMS(0)"), "gave 0x"),
                argumentSet("storage blocks are swapped", swap("DB_STORAGE(1)", "DB_STORAGE(6)"), "gave 0x"),
                argumentSet("textures are swapped", swap("DB_TEXTURE(3,", "DB_TEXTURE(9,"), "gave 0x"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFailedProofFallsBackToRestarts(UnaryOperator<String> fault, String reason) {
        MockMoltenVk mock = new MockMoltenVk(fault);
        try (Console console = new Console(new MetalOnVulkan(mock, null), ASKED)) {
            assertFellBack(console, reason);
            assertThat(Set.copyOf(mock.receivedMsl)).as("only the trial's").hasSize(1);
            assertThat(mock.openedForMsl).last().isEqualTo(false);
            assertThat(console.count(Counter.TILE_READS)).isZero();
            assertThat(console.count(Counter.PASS_RESTARTS)).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"validation=on", "tileReads=off", "mslHandOff=off"})
    void someSettingsRuleItOutWithNoTrial(String setting) {
        String[] nameAndValue = setting.split("=", 2);
        MockMoltenVk mock = new MockMoltenVk(glsl -> glsl);
        try (Console console =
                new Console(new MetalOnVulkan(mock, null), ASKED.with(nameAndValue[0], nameAndValue[1]))) {
            assertFellBack(console, "off");
            assertThat(mock.receivedMsl).isEmpty();
            assertThat(mock.openedForMsl).containsExactly(false);
        }
    }

    @Test
    void aShaderWithNoMslNeverReachesMoltenVk() {
        try (Console console = new Console(new MetalOnVulkan(new MockMoltenVk(glsl -> glsl), null), Options.DEFAULTS)) {
            assertThatThrownBy(() ->
                            console.bridge.computeProgram("DB_STORAGE(0) S { double d; }; void main() { d *= 3; }"))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContaining("double, which Metal does not have");
        }
    }

    @Test
    void anotherDriverIsNeverGivenMsl() {
        try (Console console = new Console(MetalBackend.create(), ASKED)) {
            assertFellBack(console, "the driver is not MoltenVK");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "abc", "abcd", "abcde"})
    void aModuleAlwaysEndsInAZeroByte(String text) {
        assertThat(MockMoltenVk.textOf(HandedOffProgram.moduleOf(text))).isEqualTo(text);
    }

    private static void assertFellBack(Console console, String reason) {
        assertThat(console.bridge.device().paths().get("MSL hand-off")).contains(reason);
        console.add(3);
        assertThat(console.pixel(0)).isEqualTo(3);
    }

    private static UnaryOperator<String> swap(String one, String other) {
        return glsl -> glsl.replace(one, "\0").replace(other, one).replace("\0", other);
    }
}
