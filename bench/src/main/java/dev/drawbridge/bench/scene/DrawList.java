package dev.drawbridge.bench.scene;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A frame of small draws, said once for everyone who draws it. Each is a triangle of six pixels in a cell of its own,
 * whose colour depends on its vertices, uniforms, texture and program in whole numbers, so the picture is known exactly.
 */
public record DrawList(int draws, int textures) implements Serializable {
    public static final DrawList USUAL = new DrawList(10_000, 16);

    /** Of the target, which is RGBA8_UINT and cleared to zero. */
    public static final int SIDE = 512;

    public static final int TEXTURE_SIDE = 8;
    public static final int TEXTURE_BYTES = TEXTURE_SIDE * TEXTURE_SIDE * Integer.BYTES;

    /** Two floats of position, then four normalised bytes of colour. */
    public static final int VERTEX_BYTES = 12;

    public static final int UNIFORM_BYTES = 64;

    /** The first has no uniforms. */
    public static final int PROGRAMS = 3;

    private static final int CELL_SIDE = 4;
    private static final int CELLS_ACROSS = SIDE / CELL_SIDE;
    private static final int DRAWS_PER_PROGRAM = 4;

    /** A prime, so that stepping by it reaches every triangle. */
    private static final int STEP = 7919;

    /** Returns GLSL that needs the prelude's macros, or others of the same names. */
    public static String vertexShader() {
        return "#define PLACE\n" + Glsl.read("draws.glsl");
    }

    public static String fragmentShader(int program) {
        return "#define PROGRAM " + program + "\n" + Glsl.read("draws.glsl");
    }

    public static int program(Shape shape, int draw) {
        return shape == Shape.NEW_TEXTURES ? 1 + draw / DRAWS_PER_PROGRAM % 2 : shape == Shape.NEW_UNIFORMS ? 1 : 0;
    }

    /** Returns the triangle that follows another where each draw has a new range. The first is 0. */
    public int nextTriangle(int triangle) {
        int next = triangle + STEP;
        while (next >= draws) {
            next -= draws;
        }
        return next;
    }

    public int nextTexture(int texture) {
        return texture + 1 == textures ? 0 : texture + 1;
    }

    public static ByteBuffer newUniforms() {
        return littleEndian(UNIFORM_BYTES);
    }

    /** Changes the first and the last word; the others stay zero. */
    public static ByteBuffer setUniforms(ByteBuffer uniforms, int frame, int draw) {
        return uniforms.putFloat(0, draw).putFloat(UNIFORM_BYTES - Float.BYTES, frame & 0xFF);
    }

    public int verticesBytes() {
        return 3 * draws * VERTEX_BYTES;
    }

    public ByteBuffer vertices() {
        ByteBuffer vertices = littleEndian(verticesBytes());
        for (int triangle = 0; triangle < draws; triangle++) {
            for (int corner = 0; corner < 3; corner++) {
                // No edge passes through the centre of a pixel.
                vertices.putFloat(2 * (left(triangle) + (corner == 1 ? 3.5f : 0)) / SIDE - 1)
                        .putFloat(2 * (top(triangle) + (corner == 2 ? 3.5f : 0)) / SIDE - 1)
                        .putInt(color(triangle));
            }
        }
        return vertices.flip();
    }

    /** Returns a texture's RGBA8_UNORM texels. */
    public static ByteBuffer texels(int texture) {
        ByteBuffer texels = littleEndian(TEXTURE_BYTES);
        for (int at = 0; at < TEXTURE_SIDE * TEXTURE_SIDE; at++) {
            texels.putInt(texel(texture, at % TEXTURE_SIDE, at / TEXTURE_SIDE));
        }
        return texels.flip();
    }

    /** Works out on the CPU what a frame must look like. */
    public Picture expected(Shape shape, int frame) {
        ByteBuffer pixels = littleEndian(SIDE * SIDE * Integer.BYTES);
        int triangle = 0;
        for (int draw = 0; draw < draws; draw++) {
            int program = program(shape, draw);
            int tint = program == 0 ? 0 : (draw & 0xFFFF) | ((frame + 64 * program) & 0xFF) << 16;
            for (int row = 0; row < 3; row++) {
                for (int column = 0; column < 3 - row; column++) {
                    int x = left(triangle) + column;
                    int y = top(triangle) + row;
                    int texel = texel(
                            shape == Shape.NEW_TEXTURES ? draw % textures : 0, x % TEXTURE_SIDE, y % TEXTURE_SIDE);
                    pixels.putInt((y * SIDE + x) * Integer.BYTES, color(triangle) ^ texel ^ tint);
                }
            }
            triangle = shape == Shape.SAME_STATE ? triangle + 1 : nextTriangle(triangle);
        }
        return picture(pixels);
    }

    /** Shows the target's packed texels. */
    public static Picture picture(ByteBuffer pixels) {
        return Picture.of(
                Surface.of(0, Format.RGBA8_UINT, SIDE, SIDE), pixels.duplicate().order(ByteOrder.LITTLE_ENDIAN));
    }

    private static int left(int triangle) {
        return triangle % CELLS_ACROSS * CELL_SIDE;
    }

    private static int top(int triangle) {
        return triangle / CELLS_ACROSS % CELLS_ACROSS * CELL_SIDE;
    }

    private static int color(int triangle) {
        return Integer.reverseBytes(Colors.hue(triangle / 3000.0) << 8 | 0xFF);
    }

    private static int texel(int texture, int x, int y) {
        return (texture + 1) * 0x05_0B07 + x * 0x02_0100 + y * 0x01_0002;
    }

    private static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
