package dev.drawbridge.pixels;

import static dev.drawbridge.pixels.SpirvTest.refusedShader;
import static dev.drawbridge.pixels.SpirvTest.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Capture;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Linkage;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Replay;
import dev.drawbridge.Sampler;
import dev.drawbridge.SlotKind;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SPIR-V with entry points, bindings and constants of its own. */
public class LinkageTest extends PixelSuite {
    private static final String COLOR = "layout(location = 0) out vec4 color;\n";

    private static final Linkage RESULT = Linkage.DEFAULT.withSlot(3, 9, 0);
    private static final String OUT = "layout(set = 3, binding = 9) buffer Out { int result; };\n";

    /** Returns a surface of one texel. */
    private static Surface texel(Console console, int red) {
        return Surface.of(console.store(new byte[] {(byte) red, 0, 0, 0}), Format.RGBA8_UNORM, 1, 1);
    }

    private static Program covering(Drawbridge gpu, String fragment, Linkage linkage) {
        return gpu.program(Modules.vertex(Console.COVER), Linkage.DEFAULT, Modules.fragment(fragment), linkage);
    }

    private static Surface draw(Console console, Program program) {
        Surface target = console.blank(Format.RGBA8_UNORM, 4, 4);
        console.recorder.program(program);
        console.recorder.colorTarget(0, target);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        return target;
    }

    @Test
    protected void anyEntryPointCanBeChosen() {
        Console console = console();
        ByteBuffer vertex = Modules.vertex("""
                layout(location = 3) out vec4 passed;
                void main() { passed = vec4(0, 1, 0, 1); gl_Position = vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0, 1); }
                """);
        ByteBuffer fragments = Modules.assemble(3, SpirvTest.TWO_FRAGMENT_SHADERS.replace("OpKill", "OpReturn"));
        Linkage other = Linkage.DEFAULT.withEntryPoint("other").withSlot(5, 77, 6);
        Program program = console.gpu.program(vertex, Linkage.DEFAULT, fragments, other);
        assertThat(program.slots(SlotKind.COLOR)).isEqualTo(0b10);

        Surface second = console.blank(Format.RGBA8_UNORM, 4, 4);
        console.recorder.colorTarget(1, second);
        console.recorder.uniforms(6, Console.floats(0, 0, 0, 0));
        console.expect("the other entry point's colour", draw(console, program), Pixels.all(0, 0, 0, 0));
        console.expect("its own", second, Pixels.all(0, 1, 0, 1));
        refusedShader(() -> console.gpu.program(vertex, other, fragments, other), "vertex", "'other'", "[main]");
    }

    @Test
    protected void bindingsGoToTheirSlots() {
        Console console = console();
        Drawbridge bridge = console.gpu;
        ByteBuffer vertexSpirv = Modules.vertex(Console.COVER);
        ByteBuffer fragmentSpirv = Modules.fragment(COLOR + """
                layout(constant_id = 7) const float gain = 1;
                layout(set = 0, binding = 0) uniform Tint { vec4 tint; };
                layout(set = 1, binding = 0) uniform texture2D skins[2];
                layout(set = 2, binding = 0) uniform sampler shared_;
                layout(set = 4, binding = 0) uniform sampler2D unused;
                void main() {
                    color = tint + gain * vec4(texture(sampler2D(skins[0], shared_), vec2(0)).r, texture(sampler2D(skins[1], shared_), vec2(0)).r, 0, 0);
                }
                """);

        Linkage layout = Linkage.DEFAULT
                .withSlot(0, 0, 3) // a uniform block
                .withSlot(1, 0, 4); // an array of two textures
        Linkage doubled = layout.withConstant(7, Float.floatToRawIntBits(2));
        Program program = bridge.program(vertexSpirv, layout, fragmentSpirv, doubled);
        int textures = program.slots(SlotKind.TEXTURE); // 0b11_0000

        assertThat(textures).isEqualTo(0b11_0000);
        assertThat(program.slots(SlotKind.UNIFORMS)).isEqualTo(0b1000);
        console.recorder.uniforms(3, Console.floats(0, 0, 1, 0));
        console.recorder.texture(4, texel(console, 10), Sampler.NEAREST);
        console.recorder.texture(5, texel(console, 40), Sampler.NEAREST);
        console.expect("two textures", draw(console, program), Pixels.all(20 / 255.0, 80 / 255.0, 1, 0));
    }

    @Test
    protected void aProgramTellsItsSlots() {
        Program program = console().gpu.program("""
                layout(location = 2) in mat2 at;
                readonly DB_STORAGE(1) In { float depth; };
                void main() { gl_Position = vec4(at[0], depth, 1); }
                """, """
                DB_UNIFORMS(7) Place { ivec2 place; };
                DB_UNIFORMS(2) Unused { int unused; };
                DB_STORAGE(3) Out { float stored; };
                DB_TEXTURE(15, sampler2D, skin);
                readonly DB_IMAGE(0, rgba8, image2D, from);
                DB_IMAGE(2, rgba8, image2D, to);
                DB_COLOR(1, vec4, color);
                void main() { color = dbTexel(skin, place); stored = 1; imageStore(to, place, imageLoad(from, place)); }
                """);
        assertThat(Stream.of(
                                SlotKind.UNIFORMS,
                                SlotKind.STORAGE,
                                SlotKind.WRITTEN_STORAGE,
                                SlotKind.TEXTURE,
                                SlotKind.STORAGE_IMAGE,
                                SlotKind.WRITTEN_STORAGE_IMAGE,
                                SlotKind.ATTRIBUTE,
                                SlotKind.COLOR)
                        .map(program::slots))
                .containsExactly(0x80, 0b1010, 0b1000, 0x8000, 0b101, 0b100, 0b1100, 0b10);
    }

    @Test
    protected void constantsSetValuesLengthsGroupSizesAndTheSlotsInUse() {
        Console console = console();
        ByteBuffer module = Modules.compute(OUT + """
                layout(local_size_x_id = 0) in;
                layout(constant_id = 1) const int count = 1;
                layout(constant_id = 2) const bool fallsBack = true;
                layout(constant_id = 1000) const int offset = 0;
                layout(set = 0, binding = 1) uniform In { ivec4 values[count + 1]; };
                layout(set = 0, binding = 2) uniform Fallback { int fallback; };
                void main() { if (fallsBack) result = fallback; else atomicAdd(result, values[count].x + offset); }
                """);
        Linkage linkage = RESULT.withSlot(0, 1, 0)
                .withConstant(0, 5)
                .withConstant(1, 2)
                .withConstant(2, 0)
                .withConstant(1000, -3)
                .withConstant(99, 1);
        Program program = console.gpu.computeProgram(module, linkage);
        assertThat(program.slots(SlotKind.UNIFORMS)).isOne();
        console.recorder.uniforms(
                0,
                console.store(Console.words(0, 0, 0, 0, 1, 1, 1, 1, 20, 2, 2, 2).array()),
                48);
        assertThat(run(console, program)).isEqualTo(5 * (20 - 3));

        refusedShader(
                () -> console.gpu.computeProgram(module, linkage.withConstant(2, 1)), "set 0, binding 2", "no slot");
        refusedShader(
                () -> console.gpu.computeProgram(module, linkage.withConstant(0, 1 << 20)), "1048576 invocations");
        refusedShader(() -> console.gpu.computeProgram(module, linkage.withConstant(1, -1)), "not usable SPIR-V");
    }

    @Test
    protected void constantsMayBeNarrowOrWide() {
        Console console = console();
        ByteBuffer module =
                Modules.compute("#extension GL_EXT_shader_explicit_arithmetic_types : require\n" + OUT + """
                layout(constant_id = 0) const int16_t small = 0s;
                layout(constant_id = 1) const uint16_t unsignedSmall = 0us;
                layout(constant_id = 2) const int64_t large = 0l;
                void main() { int64_t copy = large; int16_t a = small; uint16_t b = unsignedSmall; result = int(copy >> 32) + int(copy) + int(a) + int(b); }
                """);
        Linkage linkage = RESULT.withConstant(0, 0xFFFE).withConstant(1, -1).withConstant(2, 700L << 32 | 30);
        assertThat(run(console, console.gpu.computeProgram(module, linkage))).isEqualTo(700 + 30 - 2 + 65_535);
    }

    @Test
    protected void anImageWithTwoSamplersTakesASlotForEach() {
        Console console = console();
        String fragment = COLOR + """
                layout(set = 0, binding = 0) uniform texture2D image;
                layout(set = 0, binding = 1) uniform sampler samplers[2];
                float look(texture2D at, sampler with) { return texture(sampler2D(at, with), vec2(1.25, 0.5)).r; }
                void main() { color = vec4(look(image, samplers[0]), look(image, samplers[1]), 0, 1); }
                """;
        Program program = covering(console.gpu, fragment, Linkage.DEFAULT.withPairSlot(0, 0, 0, 1, 2));
        Surface image = Surface.of(console.store(new byte[] {10, 0, 0, 0, 90, 0, 0, 0}), Format.RGBA8_UNORM, 2, 1);
        console.recorder.texture(2, image, Sampler.NEAREST.withWrap(Sampler.Wrap.CLAMP, Sampler.Wrap.CLAMP));
        console.recorder.texture(3, image, Sampler.NEAREST.withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.REPEAT));
        console.expect("clamped and repeated", draw(console, program), Pixels.all(90 / 255.0, 10 / 255.0, 0, 1));
        refusedShader(
                () -> covering(console.gpu, fragment, Linkage.DEFAULT.withSlot(0, 0, 2)),
                "set 0, binding 0",
                "several samplers",
                "set 0, binding 1");
    }

    @Test
    protected void arraysMayBeIndexedByVariables() {
        Console console = console();
        String fragment =
                "#extension GL_EXT_nonuniform_qualifier : require\n#extension GL_EXT_samplerless_texture_functions : require\n"
                        + COLOR + """
                layout(set = 1, binding = 0) uniform sampler2D combined[4];
                layout(set = 1, binding = 1) uniform texture2D images[2];
                layout(set = 1, binding = 2) uniform sampler one;
                layout(set = 1, binding = 3) uniform Tint { float blue; } tints[2];
                void main() {
                    ivec2 at = ivec2(gl_FragCoord.xy);
                    color.r = textureLod(combined[nonuniformEXT(at.x)], vec2(0), 0).r;
                    color.g = textureLod(nonuniformEXT(sampler2D(images[at.y & 1], one)), vec2(0), 0).r;
                    color.b = tints[nonuniformEXT(at.y >> 1)].blue;
                    color.a = texelFetch(images[1], ivec2(0), 0).r;
                }
                """;
        Linkage linkage = Linkage.DEFAULT.withSlot(1, 0, 1).withSlot(1, 1, 5).withSlot(1, 3, 6);
        for (int slot = 1; slot <= 6; slot++) {
            console.recorder.texture(slot, texel(console, 10 * slot), Sampler.NEAREST);
        }
        console.recorder.uniforms(6, Console.floats(0));
        console.recorder.uniforms(7, Console.floats(1));
        console.expect(
                "an element for each pixel",
                draw(console, covering(console.gpu, fragment, linkage)),
                (x, y) -> Pixels.of((10 + 10 * x) / 255.0, (50 + 10 * (y & 1)) / 255.0, y >> 1, 60 / 255.0));
        refusedShader(() -> covering(console.gpu, fragment, linkage.withSlot(1, 0, 13)), "slot 16", "set 1, binding 0");
        refusedShader(
                () -> covering(console.gpu, fragment.replace("combined[4]", "combined[]"), linkage),
                "set 1, binding 0",
                "length");
    }

    @Test
    protected void aWriteByAVariableIndexHappensOnce() {
        Console console = console();
        String glsl = """
                layout(local_size_x = 3) in;
                layout(set = 1, binding = 0) buffer Sum { int sum; int last; } sums[2];
                layout(set = 1, binding = 1, r32ui) uniform uimage2D images[2];
                void main() {
                    uint group = gl_WorkGroupID.x;
                    if (atomicAdd(sums[group].sum, int(group) + 1) == 0) sums[group].last += 50;
                    imageStore(images[1 - group], ivec2(gl_LocalInvocationID.x, 0), uvec4(8 + group));
                }
                """;
        Linkage linkage = Linkage.DEFAULT.withSlot(1, 0, 2).withSlot(1, 1, 4);
        long sums = console.allocate(512);
        List<Surface> images = List.of(console.blank(Format.R32_UINT, 3, 1), console.blank(Format.R32_UINT, 3, 1));
        console.recorder.program(console.gpu.computeProgram(Modules.compute(glsl), linkage));
        for (int i = 0; i < 2; i++) {
            console.recorder.storage(2 + i, sums + 256L * i, 8, Access.READ_WRITE);
            console.recorder.storageImage(4 + i, images.get(i), Access.READ_WRITE);
        }
        console.recorder.dispatch(2, 1, 1);
        assertThat(console.read(sums, 8)).isEqualTo(Console.words(3, 50).array());
        assertThat(console.read(sums + 256, 8)).isEqualTo(Console.words(6, 50).array());
        console.expect("the first image", images.get(0), Pixels.all(9, 0, 0, 0));
        console.expect("the second image", images.get(1), Pixels.all(8, 0, 0, 0));

        ByteBuffer atomic =
                Modules.compute(glsl.replace("imageStore", "imageAtomicAdd").replace("uvec4(8 + group)", "1"));
        refusedShader(() -> console.gpu.computeProgram(atomic, linkage), "set 1, binding 1", "constant index");
    }

    @Test
    protected void aSeparateSamplerMayCompare() {
        Console console = console();
        Program program = covering(console.gpu, COLOR + """
                layout(set = 1, binding = 0) uniform texture2D depths;
                layout(set = 1, binding = 1) uniform samplerShadow test;
                void main() { color = vec4(texture(sampler2DShadow(depths, test), vec3(0, 0, gl_FragCoord.x / 4))); }
                """, Linkage.DEFAULT.withSlot(1, 0, 3));
        Surface half = Surface.of(console.store(Console.floats(0.5).array()), Format.D32_FLOAT, 1, 1);
        console.recorder.texture(3, half, Sampler.NEAREST.withCompare(Compare.LESS));
        console.expect(
                "nearer than a half",
                draw(console, program),
                (x, y) -> x < 2 ? Pixels.of(1, 1, 1, 1) : Pixels.of(0, 0, 0, 0));
    }

    @Test
    protected void aTexelBufferTakesNoSampler() {
        ByteBuffer module = Modules.compute(OUT + """
                layout(set = 1, binding = 0) uniform itextureBuffer texels;
                layout(set = 1, binding = 1) uniform sampler any;
                void main() { result = texelFetch(isamplerBuffer(texels, any), 0).r; }
                """);
        refusedShader(
                () -> console().gpu.computeProgram(module, RESULT.withSlot(1, 0, 2)), "texture 2", "texel buffer");
    }

    @Test
    protected void glslMayHaveArraysAndSeparateSamplersToo() {
        Console console = console();
        Program program = console.gpu.computeProgram("""
                layout(binding = 66) uniform texture2D image;
                layout(binding = 7) uniform sampler any;
                DB_STORAGE(0) Out { int result; } outs[2];
                void main() { outs[outs[1].result].result = int(round(255 * textureLod(sampler2D(image, any), vec2(0), 0).r)); }
                """);
        console.recorder.texture(2, texel(console, 77), Sampler.NEAREST);
        console.recorder.storage(1, console.allocate(16), 16, Access.READ_WRITE);
        assertThat(run(console, program)).isEqualTo(77);
    }

    private static List<Program> twoOfOneModule(Drawbridge gpu) {
        String fragment = COLOR + """
                layout(constant_id = 4) const int red = 0;
                layout(set = 1, binding = 0) uniform texture2D image;
                layout(set = 1, binding = 1) uniform sampler one;
                void main() { color = vec4(red / 255.0, texture(sampler2D(image, one), vec2(0)).r, 0, 1); }
                """;
        return List.of(
                covering(gpu, fragment, Linkage.DEFAULT.withSlot(1, 0, 0).withConstant(4, 11)),
                covering(
                        gpu,
                        fragment,
                        Linkage.DEFAULT.withPairSlot(1, 0, 1, 1, 1).withConstant(4, 22)));
    }

    private static List<Surface> drawBoth(Console console, List<Program> programs) {
        console.recorder.texture(0, texel(console, 1), Sampler.NEAREST);
        console.recorder.texture(1, texel(console, 2), Sampler.NEAREST);
        List<Surface> targets =
                programs.stream().map(program -> draw(console, program)).toList();
        console.expect("the first", targets.get(0), Pixels.all(11 / 255.0, 1 / 255.0, 0, 1));
        console.expect("the second", targets.get(1), Pixels.all(22 / 255.0, 2 / 255.0, 0, 1));
        return targets;
    }

    @Test
    protected void capturesAndTheDiskCacheKeepLinkagesApart(@TempDir Path folder) throws IOException {
        Options cached = Options.DEFAULTS.with(Option.PIPELINE_CACHE, folder.toString());
        Path file = folder.resolve("linked.capture");
        try (Console console = new Console(backend(), cached);
                Capture capture = console.gpu.capture(Files.newOutputStream(file))) {
            drawBoth(console, twoOfOneModule(console.gpu)).forEach(capture::show);
            console.recorder.endFrame();
        }

        List<Integer> firstPixels = new ArrayList<>();
        try (Drawbridge gpu = Drawbridge.builder(GuestMemory.create())
                        .backend(backend())
                        .options(Console.overrule.apply(cached))
                        .open();
                Replay replay = gpu.replay(file)) {
            assertThat(gpu.totals().get(Counter.WARMED_PIPELINES)).isEqualTo(2);
            replay.onShow(surface -> firstPixels.add(
                    replay.read(surface).order(ByteOrder.LITTLE_ENDIAN).getInt(0)));
            assertThat(replay.playFrame()).isTrue();
            assertThat(gpu.totals().get(Counter.PIPELINES))
                    .as("none but the warmed")
                    .isEqualTo(2);
        }
        assertThat(firstPixels).containsExactly(0xFF00_010B, 0xFF00_0216);
    }
}
