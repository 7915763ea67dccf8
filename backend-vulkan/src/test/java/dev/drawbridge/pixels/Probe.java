package dev.drawbridge.pixels;

import dev.drawbridge.Access;
import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import java.util.Arrays;
import java.util.List;

/** Draws what a shader sees of a texture into a new surface of 32-bit channels. */
final class Probe {
    private static final String FETCH = """
            DB_PUSH_CONSTANTS Place { int level; int layer; };
            DB_TEXTURE(0, $%s, source);
            DB_COLOR(0, $vec4, color);
            void main() { color = texelFetch(source, %s, level); }
            """;

    private static final String SAMPLE = """
            readonly DB_STORAGE(0) Points { vec4 points[]; };
            DB_TEXTURE(0, %s, source);
            DB_COLOR(0, vec4, color);
            void main() { color = textureLod(source, points[dbPixel().x].%s, points[dbPixel().x].w); }
            """;

    private Probe() {}

    static Surface fetch(Console console, Surface surface) {
        Surface seen = console.blank(Packing.of(surface.format()).wide(), surface.width(), surface.height());
        console.recorder.texture(0, surface, Sampler.NEAREST);
        console.cover(
                seen,
                "DB_TEXTURE(0, $sampler2D, source); DB_COLOR(0, $vec4, color); void main() { color = dbTexel(source, dbPixel()); }"
                        .replace("$", Packing.of(surface.format()).prefix()));
        return seen;
    }

    static Surface fetch(Console console, Texture texture) {
        return fetch(console, texture, 0, 0);
    }

    static Surface fetch(Console console, Texture texture, int level, int layer) {
        Surface seen = console.blank(Packing.of(texture.format()).wide(), texture.width(level), texture.height(level));
        fetchInto(console, seen, texture, level, layer);
        return seen;
    }

    /** A target that is larger than the level gets it over and over. */
    static void fetchInto(Console console, Surface target, Texture texture, int level, int layer) {
        String place = "dbPixel() % textureSize(source, level).xy";
        String fragment = texture.kind() == Texture.Kind.ARRAY
                ? FETCH.formatted("sampler2DArray", "ivec3(" + place + ", layer)")
                : FETCH.formatted("sampler2D", place);
        console.recorder.texture(0, texture, Sampler.NEAREST);
        console.recorder.pushConstants(Console.words(level, layer));
        console.cover(target, fragment.replace("$", Packing.of(texture.format()).prefix()));
    }

    /** Returns a row with a pixel for each point: three coordinates, then the level of detail. */
    static Surface sample(Console console, TextureSource source, Sampler sampler, List<double[]> points) {
        byte[] bytes = Console.floats(
                        points.stream().flatMapToDouble(Arrays::stream).toArray())
                .array();
        Surface seen = console.blank(Format.RGBA32_FLOAT, points.size(), 1);
        console.recorder.storage(0, console.store(bytes), bytes.length, Access.READ);
        console.recorder.texture(0, source, sampler);
        console.cover(
                seen,
                switch (source instanceof Texture texture ? texture.kind() : Texture.Kind.FLAT) {
                    case FLAT -> SAMPLE.formatted("sampler2D", "xy");
                    case ARRAY -> SAMPLE.formatted("sampler2DArray", "xyz");
                    case CUBE -> SAMPLE.formatted("samplerCube", "xyz");
                    case LINE -> SAMPLE.formatted("sampler1D", "x");
                    case LINE_ARRAY -> SAMPLE.formatted("sampler1DArray", "xy");
                    case VOLUME -> SAMPLE.formatted("sampler3D", "xyz");
                    case BUFFER ->
                        SAMPLE.formatted("samplerBuffer", "x")
                                .replaceFirst("textureLod.*;", "texelFetch(source, int(points[dbPixel().x].x));");
                });
        return seen;
    }
}
