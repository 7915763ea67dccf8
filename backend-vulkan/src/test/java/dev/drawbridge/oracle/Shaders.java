package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Texture;
import dev.drawbridge.oracle.DrawStyle.Attribute;
import dev.drawbridge.oracle.DrawStyle.Feature;
import dev.drawbridge.oracle.DrawStyle.Target;
import dev.drawbridge.oracle.DrawStyle.VertexStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The GLSL of each style. {@link VertexStage}, {@link FragmentStage} and {@link Dispatch} say the same in Java. */
final class Shaders {
    static final int UNIFORM_BLOCK_BYTES = 32;

    /** Stands for the targets' area in a shader without push constants. */
    static final Box FIXED_SPREAD = new Box(0, 0, 11, 11);

    private static final int LARGE_UNIFORM_BLOCK_BYTES = 160;

    private static final String STIR = """
            uint stir(uint h, uint v) { h = (h ^ v) * 0x9E3779B1u; return h ^ (h >> 15); }
            uint stir(uint h, uvec4 v) { return stir(stir(stir(stir(h, v.x), v.y), v.z), v.w); }
            """;

    // The last word is never supplied, so it must read as zero.
    private static final String DRAW_CONSTANTS = """
            DB_PUSH_CONSTANTS Constants {
                uvec2 extent; ivec2 texelStep; ivec2 texelOffset;
                uint salt; uint outputMask; float depth; uint sourceWords; uint sumWords; uint zero;
            };
            """;

    private static final String FIXED_CONSTANTS = """
            const uvec2 extent = uvec2(%d, %d); const ivec2 texelStep = ivec2(1); const ivec2 texelOffset = ivec2(0);
            const uint salt = 0u; const uint outputMask = ~0u; const uint zero = 0u;
            """.formatted(FIXED_SPREAD.width(), FIXED_SPREAD.height());

    private final StringBuilder declarations = new StringBuilder(STIR);
    private final StringBuilder body = new StringBuilder();

    private Shaders(String constants) {
        declare(constants);
    }

    static int mix(int hash, int value) {
        int product = (hash ^ value) * 0x9E3779B1;
        return product ^ (product >>> 15);
    }

    static int uniformBlockBytes(DrawStyle style) {
        return style.has(Feature.LARGE_UNIFORMS) ? LARGE_UNIFORM_BLOCK_BYTES : UNIFORM_BLOCK_BYTES;
    }

    static String vertex(DrawStyle style) {
        Shaders shader = new Shaders(style.has(Feature.NO_PUSH_CONSTANTS) ? FIXED_CONSTANTS : DRAW_CONSTANTS);
        shader.declare("layout(location = 0) flat out uint seed;");
        shader.declare(
                "float edge(uint bits, uint size) { return clamp(int((bits & 255u) % (size + 5u)) - 2, 0, int(size)); }");
        shader.run("uint h = salt + zero;");
        if (style.formsRectangles()) {
            shader.declare("layout(location = %d) in %s opposite;"
                    .formatted(DrawStyle.FIRST_VERTEX_LOCATION, cornerOf(style).glslVector()));
        } else if (style.has(Feature.VERTEX_AND_INSTANCE_INDEX)) {
            shader.run("h = stir(h, uint(gl_InstanceIndex));");
            shader.run(style.hashesVertexIndex() ? "h = stir(h, uint(gl_VertexIndex));" : "");
        }
        int location = 0;
        for (VertexStream stream : style.streams()) {
            for (Attribute attribute : stream.attributes()) {
                Channels channels = Channels.ATTRIBUTES.get(attribute.format());
                shader.declare("layout(location = %d) in %s attribute%1$d;".formatted(location, channels.glslVector()));
                shader.run(channels.glslMix("attribute" + location++));
            }
        }
        if (style.has(Feature.VERTEX_UNIFORMS)) {
            shader.mixUniforms(0, uniformBlockBytes(style));
        }
        if (style.has(Feature.VERTEX_TEXTURE)) {
            shader.mixTexel(1, style, "ivec2(h & 7u, (h >> 3) & 7u)");
        }
        shader.run("seed = h;");
        shader.run(position(style));
        shader.run("gl_Position = vec4((p + 8.0) / 16.0 - 1.0, 0.0, 1.0);");
        return shader.text();
    }

    private static String position(DrawStyle style) {
        if (style.primitive() == Primitive.POINTS) {
            return "vec2 p = vec2(uvec2(h & 255u, (h >> 8) & 255u) % extent) + 0.5; gl_PointSize = 1.0;";
        }
        if (style.drawsLines()) {
            return "vec2 p = vec2((h & 256u) == 0u ? -2.0 : 14.0, float((salt & 255u) % extent.y) + 0.5);";
        }
        if (style.drawsRectangles()) {
            String second = cornerPosition(style, "attribute0");
            return style.formsRectangles()
                    ? "vec2 p = mix(%s, %s, dbCorner());".formatted(cornerPosition(style, "opposite"), second)
                    : "vec2 p = " + second + ";";
        }
        if (!style.has(Feature.BOXES)) {
            return "vec2 p = vec2(edge(h, extent.x) + 0.03125, edge(h >> 8, extent.y));";
        }
        return """
                int corner = gl_VertexIndex & 3;
                vec2 near = floor(vec2(edge(h, extent.x), edge(h >> 8, extent.y)) * 0.5);
                vec2 far = vec2(extent) - floor(vec2(edge(h >> 16, extent.x), edge(h >> 24, extent.y)) * 0.5);
                vec2 p = vec2((corner == 1 || corner == 2 ? far.x : near.x) + 0.03125, corner >= 2 ? far.y : near.y);
                """;
    }

    private static Channels cornerOf(DrawStyle style) {
        return Channels.ATTRIBUTES.get(
                style.streams().get(0).attributes().get(0).format());
    }

    private static String cornerPosition(DrawStyle style, String attribute) {
        return "vec2(edge(stir(salt, %s), extent.x) + 0.03125, edge(stir(salt, %s), extent.y))"
                .formatted(
                        cornerOf(style).glslBits(attribute, 0), cornerOf(style).glslBits(attribute, 1));
    }

    static String fragment(DrawStyle style) {
        Shaders shader = new Shaders(style.has(Feature.NO_PUSH_CONSTANTS) ? FIXED_CONSTANTS : DRAW_CONSTANTS);
        shader.declare("layout(location = 0) flat in uint seed;");
        shader.run("ivec2 p = dbPixel(); uint h = stir(seed, uint(p.x + 16 * p.y));");
        if (style.has(Feature.FRAGMENT_UNIFORMS)) {
            shader.mixUniforms(1, uniformBlockBytes(style));
        }
        if (style.has(Feature.FRAGMENT_TEXTURE)) {
            shader.mixTexel(0, style, style.has(Feature.NO_PUSH_CONSTANTS) ? "p" : "p * texelStep + texelOffset");
        }
        if (style.has(Feature.READS_STORAGE)) {
            shader.declare("readonly DB_STORAGE(0) Source { uint source[]; };");
            shader.run("h = stir(h, source[(h & 0xFFFFu) % sourceWords]);");
        }
        if (style.has(Feature.READS_IMAGE)) {
            Channels channels = shader.declareImage(0, BoundImage.formatLike(style.textureFormat()), "readonly");
            shader.run(channels.glslMix("imageLoad(image0, texel0(h & 0xFFFFu))"));
        }
        for (Target target : style.targets()) {
            Channels channels = Channels.of(target.format());
            shader.declare("DB_COLOR(%d, %s, color%1$d);".formatted(target.slot(), channels.glslVector()));
            shader.run(target.readsOwnPixel() ? channels.glslMix("dbOwnPixel(color" + target.slot() + ")") : "");
        }
        shader.run(style.readsOwnDepth() ? "h = stir(h, uint(dbOwnDepth() * 65535.0 + 0.5));" : "");
        if (style.has(Feature.ADDS_TO_STORAGE)) {
            shader.declare("DB_STORAGE(1) Sums { uint sums[]; };");
            shader.run("atomicAdd(sums[uint(p.x + 5 * p.y) % sumWords], h);");
        }
        if (style.has(Feature.ADDS_TO_IMAGE)) {
            shader.declareImage(1, Format.R32_UINT, "");
            shader.run("imageAtomicAdd(image1, texel1(uint(p.x + 5 * p.y)), h);");
        }
        shader.run(style.has(Feature.DISCARDS) ? "if ((h & 3u) == 0u) discard;" : "");
        if (style.depthFormat() != null) {
            int max = Channels.of(style.depthFormat()).fields().get(0).max();
            String depth = style.has(Feature.NO_PUSH_CONSTANTS) ? "float(h >> 16) / " + max + ".0" : "depth";
            shader.run("gl_FragDepth = " + depth + ";");
        }
        style.targets().forEach(shader::writeColor);
        return shader.text();
    }

    static String compute(ComputeStyle style) {
        Shaders shader = new Shaders(
                "DB_PUSH_CONSTANTS Constants { uint salt; uint outputMask; uint wordStep; uint sourceWords; uint secondFirst; };");
        shader.declare("layout(local_size_x = " + ComputeStyle.GROUP_SIZE + ") in;");
        shader.declare("DB_STORAGE(1) Results { uint results[]; };");
        shader.run(
                "uint id = gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x;");
        shader.run("uint at = id * wordStep; if (at >= uint(results.length())) return; uint h = stir(salt, id);");
        if (style.has(ComputeStyle.Feature.UNIFORMS)) {
            shader.mixUniforms(0, UNIFORM_BLOCK_BYTES);
        }
        if (style.has(ComputeStyle.Feature.TEXTURE)) {
            shader.mixTexel(0, style.textureFormat(), false, "ivec2(h & 7u, (h >> 3) & 7u)");
        }
        if (style.has(ComputeStyle.Feature.READS_IMAGE)) {
            shader.run(
                    shader.declareImage(0, style.imageFormat(), "readonly").glslMix("imageLoad(image0, texel0(id))"));
        }
        if (style.has(ComputeStyle.Feature.REWRITES_IMAGE)) {
            Channels channels = shader.declareImage(1, style.imageFormat(), "");
            shader.run("if (id < uint(imageSize(image1).x * imageSize(image1).y)) {");
            shader.run(channels.glslMix("imageLoad(image1, texel1(id))"));
            shader.run("imageStore(image1, texel1(id), %s); }".formatted(vector(channels, 0, "")));
        }
        if (style.has(ComputeStyle.Feature.READS_STORAGE)) {
            shader.declare("readonly DB_STORAGE(0) Source { uint source[]; };");
            shader.run("h = stir(h, source[at % sourceWords]);");
        }
        shader.run(style.has(ComputeStyle.Feature.ACCUMULATES) ? "h = stir(h, results[at]);" : "");
        shader.run("results[at] = h & outputMask;");
        if (style.has(ComputeStyle.Feature.SECOND_OUTPUT)) {
            shader.declare("DB_STORAGE(2) Second { uint second[]; };");
            shader.run("if (secondFirst + at < uint(second.length())) second[secondFirst + at] = ~h;");
        }
        return shader.text();
    }

    private void mixUniforms(int slot, int blockBytes) {
        int skipped = (blockBytes - UNIFORM_BLOCK_BYTES) / 16;
        String middle = skipped == 0 ? "" : "uvec4 middle%d[%d];".formatted(slot, skipped);
        declare("DB_UNIFORMS(%d) Block%1$d { uvec4 low%1$d; %s uvec4 high%1$d; };".formatted(slot, middle));
        run("h = stir(stir(h, low%d), high%1$d);".formatted(slot));
    }

    private void mixTexel(int slot, DrawStyle style, String coordinates) {
        boolean allLevels = style.has(Feature.ALL_LEVELS);
        if (style.textureKind() == Texture.Kind.FLAT) {
            mixTexel(slot, style.textureFormat(), allLevels, coordinates);
            return;
        }
        List<String> typeAndFetch =
                switch (style.textureKind()) {
                    case LINE ->
                        List.of("1D", "texelFetch($, clamp(xy.x, 0, max(textureSize($, 0) >> level, 1) - 1), level)");
                    case VOLUME ->
                        List.of(
                                "3D",
                                "texelFetch($, inVolume$(xy, spread, max(textureSize($, 0) >> level, 1)), level)");
                    default -> List.of("Buffer", "texelFetch($, spread % textureSize($))");
                };
        Channels channels = Channels.of(style.textureFormat());
        String name = "texture" + slot;
        declare("DB_TEXTURE(%d, %ssampler%s, %s);"
                .formatted(slot, channels.kind().glslPrefix, typeAndFetch.get(0), name));
        declare("ivec3 inVolume" + name
                + "(ivec2 xy, int z, ivec3 size) { return ivec3(clamp(xy, ivec2(0), size.xy - 1), z % size.z); }");
        boolean levels = allLevels && style.textureKind() != Texture.Kind.BUFFER;
        run("{ ivec2 xy = %s; int spread = (xy.x + 8 * xy.y) & 255;".formatted(coordinates));
        run("for (int level = 0; level < %s; level++)".formatted(levels ? "textureQueryLevels(" + name + ")" : "1"));
        run(channels.glslMix(typeAndFetch.get(1).replace("$", name)));
        run("}");
    }

    private void mixTexel(int slot, Format format, boolean allLevels, String coordinates) {
        Channels channels = Channels.of(format);
        declare("DB_TEXTURE(%d, %ssampler2D, texture%1$d);".formatted(slot, channels.kind().glslPrefix));
        if (!allLevels) {
            run(channels.glslMix("dbTexel(texture%d, %s)".formatted(slot, coordinates)));
            return;
        }
        run("{ ivec2 xy = %s; ivec2 size = textureSize(texture%d, 0);".formatted(coordinates, slot));
        run("for (int level = 0; level < textureQueryLevels(texture%d); level++)".formatted(slot));
        run(channels.glslMix(
                "texelFetch(texture%d, clamp(xy, ivec2(0), max(size >> level, 1) - 1), level)".formatted(slot)));
        run("}");
    }

    /** Declares a function too, that finds a texel by its number as {@link BoundImage} does. */
    private Channels declareImage(int slot, Format format, String qualifier) {
        Channels channels = Channels.of(format);
        declare("%s DB_IMAGE(%d, %s, %simage2D, image%2$d);"
                .formatted(qualifier, slot, BoundImage.QUALIFIERS.get(format), channels.kind().glslPrefix));
        declare("ivec2 texel%d(uint n) { uvec2 size = uvec2(imageSize(image%1$d));".formatted(slot));
        declare("    return ivec2(n % size.x, n / size.x % size.y); }");
        return channels;
    }

    private void writeColor(Target target) {
        String values = vector(Channels.of(target.format()), 4 * target.slot(), " & outputMask");
        run("color%d = %s;".formatted(target.slot(), values));
    }

    /** Returns the expression for a texel whose channels each have the hash stirred with a number of their own. */
    private static String vector(Channels channels, int firstNumber, String masking) {
        return IntStream.range(0, 4)
                .mapToObj(i -> channels.glslChannel(i, "stir(h, %du)%s".formatted(firstNumber + i, masking)))
                .collect(Collectors.joining(", ", channels.glslVector() + "(", ")"));
    }

    private void declare(String line) {
        declarations.append(line).append('\n');
    }

    private void run(String line) {
        body.append(line).append('\n');
    }

    private String text() {
        return declarations + "void main() {\n" + body + "}\n";
    }
}
