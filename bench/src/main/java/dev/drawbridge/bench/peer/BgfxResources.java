package dev.drawbridge.bench.peer;

import static org.lwjgl.bgfx.BGFX.BGFX_BUFFER_NONE;
import static org.lwjgl.bgfx.BGFX.BGFX_HANDLE_IS_VALID;
import static org.lwjgl.bgfx.BGFX.BGFX_SAMPLER_POINT;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_FORMAT_RGBA8;
import static org.lwjgl.bgfx.BGFX.bgfx_copy;
import static org.lwjgl.bgfx.BGFX.bgfx_create_frame_buffer_from_handles;
import static org.lwjgl.bgfx.BGFX.bgfx_create_index_buffer;
import static org.lwjgl.bgfx.BGFX.bgfx_create_program;
import static org.lwjgl.bgfx.BGFX.bgfx_create_shader;
import static org.lwjgl.bgfx.BGFX.bgfx_create_texture_2d;
import static org.lwjgl.bgfx.BGFX.bgfx_create_uniform;
import static org.lwjgl.bgfx.BGFX.bgfx_create_vertex_buffer;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import org.lwjgl.bgfx.BGFX;
import org.lwjgl.bgfx.BGFXMemory;
import org.lwjgl.bgfx.BGFXVertexLayout;

/** Makes bgfx's resources, each of which lasts until a closer is closed. */
final class BgfxResources {
    private final Closer closer;

    BgfxResources(Closer closer) {
        this.closer = closer;
    }

    short vertexBuffer(ByteBuffer vertices, BGFXVertexLayout layout) {
        return own(
                "vertices",
                bgfx_create_vertex_buffer(copy(vertices), layout, BGFX_BUFFER_NONE),
                BGFX::bgfx_destroy_vertex_buffer);
    }

    short indexBuffer(ByteBuffer indices) {
        return own(
                "indices", bgfx_create_index_buffer(copy(indices), BGFX_BUFFER_NONE), BGFX::bgfx_destroy_index_buffer);
    }

    short uniform(String name, int type, int count) {
        return own("a uniform", bgfx_create_uniform(name, type, count), BGFX::bgfx_destroy_uniform);
    }

    short shader(ByteBuffer container) {
        return own("a shader", bgfx_create_shader(copy(container)), BGFX::bgfx_destroy_shader);
    }

    short program(short vertex, short fragment) {
        return own("a program", bgfx_create_program(vertex, fragment, false), BGFX::bgfx_destroy_program);
    }

    short texture(ByteBuffer texels, int side, boolean isMipped) {
        return own(
                "a texture",
                bgfx_create_texture_2d(
                        side, side, isMipped, 1, BGFX_TEXTURE_FORMAT_RGBA8, BGFX_SAMPLER_POINT, copy(texels), 0),
                BGFX::bgfx_destroy_texture);
    }

    short emptyTexture(int side, int format, long flags) {
        return own(
                "a target",
                bgfx_create_texture_2d(side, side, false, 1, format, flags, null, 0),
                BGFX::bgfx_destroy_texture);
    }

    short frameBuffer(short... textures) {
        return own(
                "a frame buffer",
                bgfx_create_frame_buffer_from_handles(textures, false),
                BGFX::bgfx_destroy_frame_buffer);
    }

    private short own(String what, short handle, Consumer<Short> destroy) {
        if (!BGFX_HANDLE_IS_VALID(handle)) {
            throw new IllegalStateException("bgfx refused " + what);
        }
        closer.add(() -> destroy.accept(handle));
        return handle;
    }

    private static BGFXMemory copy(ByteBuffer data) {
        try {
            return Objects.requireNonNull(bgfx_copy(data));
        } finally {
            Reference.reachabilityFence(data);
        }
    }
}
