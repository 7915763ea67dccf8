package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.Stencil.Op;
import dev.drawbridge.Surface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Many overlapping triangles that hash their own pixel, so that one wrong bit in any read shows. */
class OwnPixelTest extends PixelSuite {
    private static final Options INTERLOCK = with(Option.TILE_READS, false);
    private static final Options BARRIERS = INTERLOCK.with(Option.INTERLOCK, false);

    /** The best rung of a device without ordered reads, and the one that it has by default. */
    private static final List<Options> BEST = List.of(INTERLOCK, Options.DEFAULTS);

    private static final int SIDE = 16;
    private static final int TRIANGLES = 16;

    private static final String STIR = """
            uint stir(uint h, uint v) { h = (h ^ v) * 0x9E3779B1u; return h ^ h >> 15; }
            uint stir(uint h, uvec4 v) { return stir(stir(stir(stir(h, v.x), v.y), v.z), v.w); }
            uvec4 four(uint h) { return uvec4(stir(h, 1), stir(h, 2), stir(h, 3), stir(h, 4)); }
            """;

    /** They face both ways and have few depths, so that there are ties. Corners lie on the target's edges, at whole sixteenths. */
    private static final String VERTEX = STIR + """
            layout(location = 0) flat out uint seed;
            void main() {
                seed = stir(77, gl_VertexIndex / 3);
                uvec4 corner = four(gl_VertexIndex) & 255;
                vec2 onEdge = vec2(corner.x, (corner.y & 1) * 256) / 128 - 1;
                gl_Position = vec4(corner.z < 128 ? onEdge : onEdge.yx, float(seed % 5 * 13107) / 65535, 1);
            }
            """;

    private static final String START = STIR + "layout(location = 0) flat in uint seed;\n";

    private static final String DISCARD = "if (h % 4 == 0) discard;";
    private static final String SET_DEPTH = "gl_FragDepth = float(h / 4 % 5 * 13107) / 65535;";
    private static final String READ_DEPTH = "h = stir(h, uint(OWN_DEPTH * 65535 + 0.5));";

    private static final DepthStencil NEARER = DepthStencil.depth(Compare.LESS_OR_EQUAL, true);
    private static final DepthStencil OTHER = DepthStencil.depth(Compare.NOT_EQUAL, true);
    private static final DepthStencil KEPT = DepthStencil.depth(Compare.LESS, false);
    private static final Stencil COUNTING =
            new Stencil(Compare.NOT_EQUAL, Op.INVERT, Op.DECREMENT_WRAP, Op.INCREMENT_CLAMP, 0x03, 0xFF);
    private static final Stencil SETTING =
            new Stencil(Compare.GREATER, Op.REPLACE, Op.ZERO, Op.INCREMENT_WRAP, 0xFF, 0x3D);

    private boolean hasInterlock;

    /**
     * One way to draw.
     *
     * @param work GLSL on the hash {@code h}
     * @param interlocks whether a device that has an interlock must take it
     */
    private record Case(
            Format color, @Nullable Format depth, DepthStencil tests, int alphaBits, String work, boolean interlocks) {}

    @BeforeAll
    void askTheDevice() {
        try (Device device = new VulkanProvider().openDevice(INTERLOCK, new Tally())) {
            hasInterlock = backend().equals("vulkan") && device.supports(Feature.INTERLOCK);
        }
    }

    @Test
    void testsThatTheDeviceCanMakeFirstKeepTheirOutcome() {
        check(
                List.of(INTERLOCK),
                new Case(Format.RGBA8_UNORM, Format.D24_S8, NEARER.withStencil(COUNTING, SETTING), 0, "", true),
                new Case(Format.RGBA8_UNORM, Format.D16_UNORM, KEPT, 0, DISCARD, true),
                new Case(
                        Format.RGBA8_UNORM,
                        Format.D16_UNORM,
                        DepthStencil.depth(Compare.ALWAYS, true),
                        0,
                        DISCARD,
                        true));
    }

    @Test
    void aDepthThatTheShaderSetsIsTestedAfterDiscards() {
        check(
                List.of(INTERLOCK),
                new Case(Format.RGBA8_UNORM, Format.D16_UNORM, OTHER, 0, DISCARD + SET_DEPTH, true),
                new Case(Format.RGBA8_UNORM, Format.D32_FLOAT, NEARER, 0, DISCARD + SET_DEPTH, true));
    }

    @Test
    void anOutcomeThatTheShaderCannotKnowKeepsADrawFromTheInterlock() {
        check(
                List.of(INTERLOCK),
                new Case(Format.RGBA8_UNORM, Format.D16_UNORM, NEARER, 0, DISCARD, false),
                new Case(Format.RGBA8_UNORM, Format.D24_S8, NEARER, 0, SET_DEPTH, false),
                new Case(
                        Format.RGBA8_UNORM,
                        Format.D24_S8,
                        DepthStencil.OFF.withStencil(COUNTING, SETTING),
                        0,
                        DISCARD,
                        false),
                new Case(Format.RGBA8_UNORM, null, DepthStencil.OFF, 0, "gl_SampleMask[0] = int(h & 1);", false));
    }

    @Test
    void aStencilInAlphaIsSeenAsEachFragmentLeftIt() {
        check(
                List.of(INTERLOCK),
                new Case(Format.RGBA8_UNORM, Format.D16_UNORM, OTHER.withStencil(COUNTING, SETTING), 8, DISCARD, true),
                new Case(Format.R5G5B5A1_UNORM, null, DepthStencil.OFF.withStencil(COUNTING, SETTING), 1, "", true),
                new Case(Format.R16_UINT, Format.D16_UNORM, KEPT.withStencil(SETTING, COUNTING), 4, "", true));
    }

    @Test
    void ownDepthShowsEveryEarlierPrimitive() {
        Case written = new Case(Format.RGBA8_UNORM, Format.D16_UNORM, OTHER, 0, READ_DEPTH + DISCARD, true);
        check(List.of(BARRIERS, PLAIN_PATHS, with(Option.EAGER, true)), written);
        check(
                BEST,
                written,
                new Case(
                        Format.RGBA8_UNORM,
                        Format.D32_FLOAT,
                        DepthStencil.OFF,
                        0,
                        "h = stir(h, floatBitsToUint(OWN_DEPTH));",
                        true),
                new Case(Format.RGBA8_UNORM, Format.D24_S8, NEARER, 0, READ_DEPTH + SET_DEPTH, false));
        check(
                List.of(INTERLOCK, PLAIN_PATHS),
                new Case(
                        Format.RGBA8_UNORM,
                        Format.D16_UNORM,
                        OTHER.withStencil(COUNTING, SETTING),
                        8,
                        READ_DEPTH,
                        true));
    }

    @Test
    void ownDepthNeedsADepthTargetAndLateTests() {
        Console console = console();
        Surface target = console.blank(Format.R32_FLOAT, SIDE, SIDE);
        String shader = "DB_COLOR(0, vec4, color); void main() { color = vec4(dbOwnDepth()); }";
        refused("no depth target", () -> console.cover(target, shader));
        console.recorder.depthTarget(console.blank(Format.D32_FLOAT, SIDE, SIDE));
        console.recorder.depthStencil(NEARER);
        refused("early_fragment_tests", () -> console.cover(target, "layout(early_fragment_tests) in;" + shader));
    }

    private void check(List<Options> ways, Case... cases) {
        each(List.of(cases), one -> {
            List<String> expected = drawn(console(BARRIERS), one, true);
            for (Options options : ways) {
                Console console = console(options);
                long before = console.count(Counter.INTERLOCKED_DRAWS);
                assertThat(drawn(console, one, false))
                        .as("%s with %s", one, options)
                        .isEqualTo(expected);
                if (options.equals(INTERLOCK)) {
                    assertThat(console.count(Counter.INTERLOCKED_DRAWS) - before)
                            .as("interlocked draws of %s", one)
                            .isEqualTo(hasInterlock && one.interlocks ? 2 : 0);
                }
            }
        });
    }

    /** Draws all twice. The reference draws each triangle alone, and has its targets as textures. */
    private static List<String> drawn(Console console, Case one, boolean reference) {
        Recorder recorder = console.recorder;
        Surface color = console.noise(one.color, SIDE, SIDE);
        Surface depth = one.depth == null ? color : console.noise(one.depth, SIDE, SIDE);
        recorder.colorTarget(0, color);
        recorder.depthTarget(one.depth == null ? null : depth);
        recorder.texture(0, color, Sampler.NEAREST);
        recorder.texture(1, depth, Sampler.NEAREST);
        recorder.stencilInAlpha(one.alphaBits);
        recorder.depthStencil(one.tests);
        recorder.stencilReference(0x92, 0x6D);
        console.use(VERTEX, fragment(one, reference));
        for (int first = 0; first < 2 * TRIANGLES; first += reference ? 1 : TRIANGLES) {
            recorder.draw(Primitive.TRIANGLES, 3 * first, reference ? 3 : 3 * TRIANGLES);
        }
        return bytes(console, List.of(color, depth));
    }

    private static String fragment(Case one, boolean reference) {
        String tops =
                one.color == Format.R16_UINT ? "1" : one.color == Format.RGBA8_UNORM ? "255" : "vec4(31, 31, 31, 1)";
        return (START + """
                DB_COLOR(0, $vec4, color);
                DB_TEXTURE(0, $sampler2D, colors);
                DB_TEXTURE(1, sampler2D, depths);
                void main() {
                    uint h = stir(seed, uvec4(OWN_PIXEL * %s + 0.5));
                    %s
                    color = %s;
                }
                """)
                .formatted(
                        tops,
                        one.work,
                        tops.equals("1")
                                ? "four(h) >> 16"
                                : "round(vec4(four(h) >> 24) / 255 * %s) / %1$s".formatted(tops))
                .replace("$", Packing.of(one.color).prefix())
                .replace("OWN_PIXEL", reference ? "dbTexel(colors, dbPixel())" : "dbOwnPixel(color)")
                .replace("OWN_DEPTH", reference ? "dbTexel(depths, dbPixel()).r" : "dbOwnDepth()");
    }

    private static List<String> bytes(Console console, List<Surface> surfaces) {
        return surfaces.stream()
                .map(surface -> Arrays.toString(console.read(surface.address(), surface.sizeBytes())))
                .toList();
    }

    @Test
    void everyKindOfTargetIsBlendedAndMaskedAlikeOnEveryRung() {
        Blend byConstant = Blend.of(Blend.Factor.CONSTANT_COLOR, Blend.Factor.ONE_MINUS_SOURCE_ALPHA);
        List<Blend> blends =
                List.of(Blend.ALPHA, Blend.OFF.withWriteMask(0b1101), byConstant.withWriteMask(0b0111), Blend.OFF);
        each(
                List.of(
                        List.of(Format.BGRA8_UNORM, Format.R5G5B5A1_UNORM, Format.R5G6B5_UNORM, Format.RG8_SNORM),
                        List.of(Format.RGBA16_FLOAT, Format.RGB10A2_UNORM, Format.RG16_UNORM, Format.RG11B10_FLOAT)),
                formats -> sameOnEveryRung(formats, recorder -> {
                    recorder.blendConstant(0.3f, 1.5f, 0.7f, 0.9f);
                    for (int slot = 0; slot < blends.size(); slot++) {
                        recorder.blend(slot, blends.get(slot));
                    }
                }));
        sameOnEveryRung(List.of(Format.RGBA32_FLOAT, Format.RG32_UINT), recorder -> recorder.blend(0, blends.get(1)));
        sameOnEveryRung(List.of(Format.RGBA8_UNORM, Format.RGBA16_SINT), recorder -> {
            recorder.logicOp(LogicOp.OR_INVERTED);
            recorder.blend(1, blends.get(1));
        });
    }

    /** The shader hashes every bit of the floats that it reads, and writes some that no target holds. */
    private void sameOnEveryRung(List<Format> formats, Consumer<Recorder> state) {
        StringBuilder declarations = new StringBuilder(START);
        StringBuilder reads = new StringBuilder();
        StringBuilder writes = new StringBuilder();
        for (int slot = 0; slot < formats.size(); slot++) {
            String prefix = Packing.of(formats.get(slot)).prefix();
            declarations.append("DB_COLOR(%d, %svec4, color%1$d);\n".formatted(slot, prefix));
            reads.append("h = stir(h, %s(dbOwnPixel(color%d)));"
                    .formatted(prefix.isEmpty() ? "floatBitsToUint" : "uvec4", slot));
            String value =
                    prefix.isEmpty() ? "vec4(four(h + %d) >> 12) / 524288 - 0.5" : prefix + "vec4(four(h + %d)) >> 16";
            writes.append(("color%1$d = " + value + ";").formatted(slot));
        }
        List<List<String>> results = new ArrayList<>();
        List<Options> ways = new ArrayList<>(BEST);
        ways.add(BARRIERS);
        for (Options options : ways) {
            Console console = console(options);
            List<Surface> targets = formats.stream()
                    .map(format -> console.noise(format, SIDE, SIDE))
                    .toList();
            for (int slot = 0; slot < targets.size(); slot++) {
                console.recorder.colorTarget(slot, targets.get(slot));
            }
            state.accept(console.recorder);
            console.use(VERTEX, declarations + "void main() { uint h = seed;" + reads + writes + "}");
            long interlocked = console.counting(
                    Counter.INTERLOCKED_DRAWS, () -> console.recorder.draw(Primitive.TRIANGLES, 0, 3 * TRIANGLES));
            assertThat(interlocked != 0 || !options.equals(INTERLOCK) || !hasInterlock)
                    .as("%s is interlocked", formats)
                    .isTrue();
            results.add(bytes(console, targets));
        }
        assertThat(results).as("%s", formats).containsOnly(results.get(0));
    }

    @Test
    void aColourIsRoundedToTheNearestThatItsTargetHolds() {
        double[] color = {1 + 0x1.8p-10, -0x1.4p-24, 70_000, 0.5};
        each(List.of(Format.RGBA16_FLOAT, Format.RG11B10_FLOAT, Format.RGBA8_SNORM, Format.R5G5B5A1_UNORM), format -> {
            Console console = console();
            Surface target = console.noise(format, 4, 4);
            Feed.drawReadingOwnPixels(console, target, List.of(Pixels.all(color)));
            console.expect(
                    format,
                    target,
                    switch (format) {
                        case RGBA16_FLOAT -> Pixels.all(1 + 0x1p-9, -0x1p-24, 65_504, 0.5);
                        case RG11B10_FLOAT -> Pixels.all(1, 0, 64_512, 1);
                        case RGBA8_SNORM -> Pixels.all(1, 0, 1, 64 / 127.0);
                        default -> Pixels.all(1, 0, 1, 1);
                    });
        });
    }

    @Test
    void discardedFragmentsAreNotCountedNorDepthsClampedOtherwise() {
        Case counted = new Case(Format.RGBA8_UNORM, Format.D16_UNORM, KEPT, 0, DISCARD, false);
        Case clamped = new Case(Format.RGBA8_UNORM, Format.D16_UNORM, OTHER, 0, DISCARD + SET_DEPTH, false);
        List<List<Object>> results = new ArrayList<>();
        for (Options options : List.of(BARRIERS, INTERLOCK)) {
            Console console = console(options);
            long count = console.allocate(Long.BYTES);
            console.recorder.resetQuery(0);
            console.recorder.occlusionQuery(0);
            drawn(console, counted, false);
            console.recorder.occlusionQuery(Recorder.NO_QUERY);
            console.recorder.copyQueries(0, 1, count);
            console.recorder.depthClamp(true);
            console.recorder.viewport(0, 0, SIDE, SIDE, 0.25f, 0.5f);
            results.add(
                    List.of(Console.wrap(console.read(count, Long.BYTES)).getLong(), drawn(console, clamped, false)));
        }
        assertThat(results.get(1)).isEqualTo(results.get(0));
    }
}
