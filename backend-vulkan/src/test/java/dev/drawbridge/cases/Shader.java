package dev.drawbridge.cases;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Program;

/** The few programs that the cases need. Positions are pairs of floats in clip space, and colours are RGBA8 words. */
enum Shader {
    /** Draws the first push constant. */
    SOLID("color = unpackUnorm4x8(first);"),
    /** Draws each row's number. */
    GRADIENT("color = unpackUnorm4x8(uint(dbPixel().y));"),
    /** Draws the texel at the pixel's x plus the first constant, and its y with the second's bits cleared. */
    TEXTURED("color = dbTexel(skin, ivec2(dbPixel().x + int(first), dbPixel().y & ~int(second)));"),
    /** Draws the uniform block's words, one for each column. */
    TABLE("color = unpackUnorm4x8(table[dbPixel().x / 4][dbPixel().x % 4]);"),
    /** Draws the first word of the storage binding. */
    STORED("color = unpackUnorm4x8(words[0]);"),
    /** Draws the first constant, and counts its pixels in the first word of storage slot 1. */
    COUNTED("color = unpackUnorm4x8(first); atomicAdd(pixels, 1u);"),
    /** A dispatch that adds the first constant to one word for each group. */
    ADD("words[gl_WorkGroupID.x] += first;");

    private static final String CONSTANTS = "DB_PUSH_CONSTANTS Constants { uint first; uint second; };\n";
    private static final String VERTEX = """
            layout(location = 0) in vec2 position;
            void main() { gl_Position = vec4(position, 0.0, 1.0); }
            """;
    private static final String FRAGMENT_BINDINGS = """
            DB_COLOR(0, vec4, color);
            DB_TEXTURE(0, sampler2D, skin);
            DB_UNIFORMS(0) Table { uvec4 table[4]; };
            readonly DB_STORAGE(0) Words { uint words[]; };
            DB_STORAGE(1) Count { uint pixels; };
            """;
    private static final String COMPUTE_BINDINGS = """
            layout(local_size_x = 1) in;
            DB_STORAGE(0) Words { uint words[]; };
            """;

    private final String main;

    Shader(String statement) {
        main = "void main() { " + statement + " }\n";
    }

    Program compile(Drawbridge bridge) {
        return this == ADD
                ? bridge.computeProgram(CONSTANTS + COMPUTE_BINDINGS + main)
                : bridge.program(VERTEX, CONSTANTS + FRAGMENT_BINDINGS + main);
    }
}
