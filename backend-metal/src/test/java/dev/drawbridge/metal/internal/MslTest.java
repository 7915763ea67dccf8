package dev.drawbridge.metal.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Surface;
import dev.drawbridge.metal.MetalBackend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the text of exported MSL. Nothing here compiles it. */
class MslTest {
    private static final Options SNAPSHOTS = Options.DEFAULTS.withShortcuts(false);

    private static final String VERTEX = """
            DB_UNIFORMS(1) OnlyVertex { vec4 corner; } onlyVertex;
            DB_TEXTURE(2, sampler2D, heights);
            layout(location = 3) out vec4 shade;
            void main() { gl_Position = onlyVertex.corner; shade = dbTexel(heights, ivec2(0)); }
            """;
    private static final String FRAGMENT = """
            DB_TEXTURE(11, sampler2D, skin);
            readonly DB_STORAGE(0) Words { uint first; } words;
            DB_UNIFORMS(6) Light { vec4 tint; } light;
            DB_UNIFORMS(3) Unused { vec4 nothing; } unused;
            DB_PUSH_CONSTANTS Draw { float fade; } draw;
            DB_COLOR(0, vec4, albedo);
            DB_COLOR(2, uvec4, ids);
            DB_COLOR(5, vec4, glow);
            layout(location = 3) in vec2 shade;
            void main() {
                albedo = texture(skin, shade) * light.tint;
                ids = dbOwnPixel(ids) + words.first;
                glow = dbOwnPixel(glow) * draw.fade;
            }
            """;

    @TempDir
    Path directory;

    @Test
    void aTileReadIsTheColourInputOfItsSlotAndResourcesAreNumberedByLayout() throws IOException {
        export(Options.DEFAULTS);
        assertThat(argumentsIn("001-tile.fragment.metal"))
                .containsExactlyInAnyOrder(
                        "in stage_in",
                        "db_own_ids color(2)",
                        "db_own_glow color(5)",
                        "draw buffer(0)",
                        "light buffer(2)",
                        "words buffer(3)",
                        "skin texture(1)",
                        "skinSmplr sampler(1)");
        assertThat(argumentsIn("001-tile.vertex.metal"))
                .containsExactlyInAnyOrder("onlyVertex buffer(1)", "heights texture(0)", "heightsSmplr sampler(0)");
        assertThat(read("001-tile.fragment.metal"))
                .contains("uint4 db_own_ids [[color(2)]]", "uint4 ids [[color(2)]]", "float4 albedo [[color(0)]]")
                .as("the input is as wide as the vertex shader's output")
                .contains("float4 shade [[user(locn3)]]");
        assertThat(read("001-tile.vertex.metal"))
                .contains("[[function_constant(1000)]]", "out.gl_Position.y = -(out.gl_Position.y)");
    }

    @Test
    void theSnapshotVariantReadsTextures() throws IOException {
        export(SNAPSHOTS);
        assertThat(argumentsIn("001-snapshot.fragment.metal"))
                .contains("skin texture(1)", "db_own_ids texture(2)", "db_own_glow texture(3)")
                .noneMatch(argument -> argument.contains("color("));
    }

    @Test
    void eagerModeExportsBothVariants() {
        try (Console console = open(Options.DEFAULTS.with(Option.EAGER, true))) {
            console.add(1);
            assertThat(console.pixel(0)).isOne();
        }
        assertThat(directory.toFile().list()).contains("001-tile.fragment.metal", "002-snapshot.fragment.metal");
    }

    @Test
    void theLibrarysOwnKernelIsExportedToo() throws IOException {
        try (Console console = open(Options.DEFAULTS)) {
            console.gpu.depthTarget(Surface.of(64, Format.D24_S8, 2, 1));
            console.gpu.clearDepth(1);
            assertThat(console.word(64)).isEqualTo(0xFFFFFF);
        }
        assertThat(read("001.compute.metal")).contains("kernel void main0(", "db_valueOf");
    }

    @Test
    void whatMetalLacksIsRefusedEvenWithNoExport() {
        try (Console console = new Console(MetalBackend.create(), Options.DEFAULTS)) {
            assertThatThrownBy(() -> console.bridge.computeProgram("""
                            layout(local_size_x = 1) in;
                            DB_STORAGE(0) Numbers { float number; };
                            void main() { number = float(sqrt(double(number))); }
                            """))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContaining("double");
            assertThatThrownBy(() -> console.bridge.program(
                            "out float gl_CullDistance[1]; void main() { gl_CullDistance[0] = 1; }", Console.INCREMENT))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContaining("gl_CullDistance");
            console.add(1);
            assertThat(console.pixel(0)).isOne();
        }
    }

    @Test
    void aDirectoryThatCannotBeMadeIsNamedAtOnce() throws IOException {
        Path file = Files.createFile(directory.resolve("taken"));
        assertThatThrownBy(() -> new Console(MetalBackend.exportingMslTo(file), Options.DEFAULTS))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("MSL cannot be written to " + file);
    }

    private Console open(Options options) {
        return new Console(MetalBackend.exportingMslTo(directory), options);
    }

    private void export(Options options) {
        try (Console console = open(options)) {
            console.bridge.program(VERTEX, FRAGMENT).close();
        }
    }

    private String read(String file) throws IOException {
        return Files.readString(directory.resolve(file));
    }

    /** Returns the name and attribute of each argument of the entry point. */
    private List<String> argumentsIn(String file) throws IOException {
        String entry = read(file)
                .lines()
                .filter(line -> line.contains(" main0("))
                .findFirst()
                .orElseThrow();
        return Pattern.compile("(\\w+) \\[\\[(.*?)]]")
                .matcher(entry)
                .results()
                .map(argument -> argument.group(1) + " " + argument.group(2))
                .toList();
    }
}
