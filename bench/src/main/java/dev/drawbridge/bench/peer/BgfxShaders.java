package dev.drawbridge.bench.peer;

import static org.lwjgl.bgfx.BGFX.BGFX_UNIFORM_TYPE_SAMPLER;
import static org.lwjgl.bgfx.BGFX.BGFX_UNIFORM_TYPE_VEC4;

import dev.drawbridge.bench.scene.DrawPrograms;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Wraps the draw list's SPIR-V in bgfx's shader container, version 12. Little-endian and unpadded:
 *
 * <pre>
 * "VSH" or "FSH", u8 version, u32 hash of inputs, u32 hash of outputs, two u32 masks of raw buffers
 * u16 uniforms, each: u8 length, name, u8 type, u8 count, u16 offset or binding, u16 registers, 4 bytes on textures
 * u32 length, SPIR-V, a zero byte
 * u8 attributes, each a u16 id, in the order of their locations
 * u16 bytes of the uniform block
 * </pre>
 */
final class BgfxShaders {
    static final String SKIN = "s_skin";

    /** The fragment uniforms are at binding 1, texture 0 at 2, and its sampler 16 further. The viewport is flipped. */
    static final String MACROS = """
            #define Y_POINTS_UP
            #define DB_UNIFORMS(slot) layout(std140, binding = 1) uniform
            #define DB_TEXTURE(slot, type, name) \\
                layout(binding = 2) uniform texture2D skinImage; layout(binding = 18) uniform sampler skinSampler
            #define skin sampler2D(skinImage, skinSampler)
            """;

    private static final int VERSION = 12;
    private static final int TEXTURE_BINDING = 2;
    private static final int FRAGMENT_BIT = 0x10;
    private static final int SAMPLER_BIT = 0x20;
    private static final short POSITION_ID = 1;
    private static final short COLOR_ID = 5;
    private static final short SECOND_COLOR_ID = 6;
    private static final int ROOM_FOR_TABLES = 256;

    private BgfxShaders() {}

    static String uniformsName(int bytes) {
        return "u_material" + bytes;
    }

    static ByteBuffer vertex(int program, ByteBuffer spirv) {
        ByteBuffer out = begin("VSH", spirv, 0);
        putCode(out, spirv);
        int streams = DrawPrograms.streams(program);
        out.put((byte) (1 + streams)).putShort(POSITION_ID).putShort(COLOR_ID);
        if (streams > 1) {
            out.putShort(SECOND_COLOR_ID);
        }
        return out.putShort((short) 0).flip();
    }

    static ByteBuffer fragment(int program, ByteBuffer spirv) {
        int bytes = DrawPrograms.uniformBytes(program);
        ByteBuffer out = begin("FSH", spirv, bytes > 0 ? 2 : 1);
        if (bytes > 0) {
            putUniform(out, uniformsName(bytes), BGFX_UNIFORM_TYPE_VEC4, bytes / DrawPrograms.VECTOR_BYTES, 0);
        }
        putUniform(out, SKIN, BGFX_UNIFORM_TYPE_SAMPLER | SAMPLER_BIT, 0, TEXTURE_BINDING);
        putCode(out, spirv);
        return out.put((byte) 0).putShort((short) bytes).flip();
    }

    /** The hashes need only match between the stages. */
    private static ByteBuffer begin(String kind, ByteBuffer spirv, int uniforms) {
        return ByteBuffer.allocateDirect(spirv.remaining() + ROOM_FOR_TABLES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(kind.getBytes(StandardCharsets.US_ASCII))
                .put((byte) VERSION)
                .putLong(0)
                .putLong(0)
                .putShort((short) uniforms);
    }

    /** With no word on its dimension, a texture is viewed as what it is. */
    private static void putUniform(ByteBuffer out, String name, int type, int vectors, int place) {
        out.put((byte) name.length()).put(name.getBytes(StandardCharsets.US_ASCII));
        out.put((byte) (type | FRAGMENT_BIT)).put((byte) vectors);
        out.putShort((short) place).putShort((short) vectors).putInt(0);
    }

    private static void putCode(ByteBuffer out, ByteBuffer spirv) {
        out.putInt(spirv.remaining()).put(spirv).put((byte) 0);
    }
}
