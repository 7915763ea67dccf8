package dev.drawbridge.pixels;

import dev.drawbridge.Access;
import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import java.nio.ByteBuffer;
import java.util.List;

/** Draws pixels that a test has chosen, exactly, into targets of one size. */
final class Feed {
    private static final String VERTEX = """
            layout(location = 0) flat out int instance;
            void main() {
                gl_Position = vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0.5, 1);
                instance = gl_InstanceIndex;
            }
            """;

    private static final String VALUES = """
            layout(location = 0) flat in int instance;
            readonly DB_STORAGE(0) Values { ivec4 size; uvec4 values[]; };
            uvec4 ufed(int color) { return values[((instance * size.z + color) * size.y + dbPixel().y) * size.x + dbPixel().x]; }
            ivec4 ifed(int color) { return ivec4(ufed(color)); }
            vec4 fed(int color) { return uintBitsToFloat(ufed(color)); }
            """;

    private Feed() {}

    static void draw(Console console, Surface target, Pixels color) {
        draw(console, List.of(target), List.of(List.of(color)));
    }

    /** Draws an instance for each list of colours. A colour beyond the last target is the second colour. */
    static void draw(Console console, List<Surface> targets, List<List<Pixels>> instances) {
        draw(console, targets, instances, "");
    }

    /** Draws the same with a shader that could read its own pixel, and so does the target's rounding and blending itself. */
    static void drawReadingOwnPixels(Console console, Surface target, List<Pixels> colors) {
        draw(console, List.of(target), List.of(colors), "if (size.w != 0) color0 = dbOwnPixel(color0);");
    }

    private static void draw(Console console, List<Surface> targets, List<List<Pixels>> instances, String ending) {
        int colors = instances.get(0).size();
        int width = targets.get(0).width();
        int height = targets.get(0).height();
        byte[] bytes = new byte[16 * (1 + instances.size() * colors * width * height)];
        ByteBuffer values = Console.wrap(bytes);
        values.put(Console.words(width, height, colors, 0));
        for (List<Pixels> instance : instances) {
            for (int color = 0; color < colors; color++) {
                put(values, targets.get(color % targets.size()), instance.get(color));
            }
        }
        StringBuilder outputs = new StringBuilder(colors > targets.size() ? "DB_SECOND_COLOR(second);\n" : "");
        StringBuilder body = new StringBuilder(colors > targets.size() ? "second = fed(1);" : "");
        for (int slot = 0; slot < targets.size(); slot++) {
            String prefix = Packing.of(targets.get(slot).format()).prefix();
            outputs.append("DB_COLOR(%d, %svec4, color%d);\n".formatted(slot, prefix, slot));
            body.append("color%d = %sfed(%d);".formatted(slot, prefix, slot));
            console.recorder.colorTarget(slot, targets.get(slot));
        }
        console.use(VERTEX, VALUES + outputs + "void main() {" + body + ending + "}");
        console.recorder.storage(0, console.store(bytes), bytes.length, Access.READ);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4, 0, instances.size());
    }

    /** Puts four words for each pixel, as a shader for this surface takes them. */
    static void put(ByteBuffer words, Surface surface, Pixels pixels) {
        boolean floats = Packing.of(surface.format()).prefix().isEmpty();
        for (int y = 0; y < surface.height(); y++) {
            for (int x = 0; x < surface.width(); x++) {
                for (double value : pixels.at(x, y)) {
                    words.putInt(floats ? Float.floatToRawIntBits((float) value) : (int) (long) value);
                }
            }
        }
    }
}
