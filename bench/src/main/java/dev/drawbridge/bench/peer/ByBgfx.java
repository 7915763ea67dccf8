package dev.drawbridge.bench.peer;

import static org.lwjgl.bgfx.BGFX.BGFX_ATTRIB_COLOR0;
import static org.lwjgl.bgfx.BGFX.BGFX_ATTRIB_POSITION;
import static org.lwjgl.bgfx.BGFX.BGFX_ATTRIB_TYPE_FLOAT;
import static org.lwjgl.bgfx.BGFX.BGFX_ATTRIB_TYPE_UINT8;
import static org.lwjgl.bgfx.BGFX.BGFX_BUFFER_NONE;
import static org.lwjgl.bgfx.BGFX.BGFX_CLEAR_COLOR;
import static org.lwjgl.bgfx.BGFX.BGFX_DISCARD_ALL;
import static org.lwjgl.bgfx.BGFX.BGFX_DISCARD_NONE;
import static org.lwjgl.bgfx.BGFX.BGFX_DISCARD_STATE;
import static org.lwjgl.bgfx.BGFX.BGFX_FRAME_NONE;
import static org.lwjgl.bgfx.BGFX.BGFX_HANDLE_IS_VALID;
import static org.lwjgl.bgfx.BGFX.BGFX_RENDERER_TYPE_VULKAN;
import static org.lwjgl.bgfx.BGFX.BGFX_RESET_NONE;
import static org.lwjgl.bgfx.BGFX.BGFX_SAMPLER_POINT;
import static org.lwjgl.bgfx.BGFX.BGFX_STATE_WRITE_A;
import static org.lwjgl.bgfx.BGFX.BGFX_STATE_WRITE_RGB;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_BLIT_DST;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_FORMAT_RGBA8;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_FORMAT_RGBA8U;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_READ_BACK;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_RT;
import static org.lwjgl.bgfx.BGFX.BGFX_UNIFORM_TYPE_SAMPLER;
import static org.lwjgl.bgfx.BGFX.BGFX_UNIFORM_TYPE_VEC4;
import static org.lwjgl.bgfx.BGFX.BGFX_VIEW_MODE_SEQUENTIAL;
import static org.lwjgl.bgfx.BGFX.bgfx_blit;
import static org.lwjgl.bgfx.BGFX.bgfx_copy;
import static org.lwjgl.bgfx.BGFX.bgfx_create_frame_buffer_from_handles;
import static org.lwjgl.bgfx.BGFX.bgfx_create_program;
import static org.lwjgl.bgfx.BGFX.bgfx_create_shader;
import static org.lwjgl.bgfx.BGFX.bgfx_create_texture_2d;
import static org.lwjgl.bgfx.BGFX.bgfx_create_uniform;
import static org.lwjgl.bgfx.BGFX.bgfx_create_vertex_buffer;
import static org.lwjgl.bgfx.BGFX.bgfx_encoder_begin;
import static org.lwjgl.bgfx.BGFX.bgfx_encoder_discard;
import static org.lwjgl.bgfx.BGFX.bgfx_encoder_end;
import static org.lwjgl.bgfx.BGFX.bgfx_encoder_set_state;
import static org.lwjgl.bgfx.BGFX.bgfx_encoder_set_texture;
import static org.lwjgl.bgfx.BGFX.bgfx_encoder_set_vertex_buffer;
import static org.lwjgl.bgfx.BGFX.bgfx_encoder_submit;
import static org.lwjgl.bgfx.BGFX.bgfx_frame;
import static org.lwjgl.bgfx.BGFX.bgfx_get_caps;
import static org.lwjgl.bgfx.BGFX.bgfx_init;
import static org.lwjgl.bgfx.BGFX.bgfx_init_ctor;
import static org.lwjgl.bgfx.BGFX.bgfx_read_texture;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_clear;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_frame_buffer;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_mode;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_rect;
import static org.lwjgl.bgfx.BGFX.bgfx_vertex_layout_add;
import static org.lwjgl.bgfx.BGFX.bgfx_vertex_layout_begin;
import static org.lwjgl.bgfx.BGFX.bgfx_vertex_layout_end;
import static org.lwjgl.bgfx.BGFX.nbgfx_encoder_set_uniform;
import static org.lwjgl.system.MemoryStack.stackPush;

import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.bench.scene.Shape;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.bgfx.BGFX;
import org.lwjgl.bgfx.BGFXCaps;
import org.lwjgl.bgfx.BGFXInit;
import org.lwjgl.bgfx.BGFXMemory;
import org.lwjgl.bgfx.BGFXVertexLayout;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/**
 * bgfx on Vulkan with no window, used the cheapest way: static buffers, an encoder, and bindings that are kept between draws
 * instead of being set again. Draws stay in order, as an emulator's must. A process can have only one open.
 */
public final class ByBgfx implements Contestant {
    private static final int DRAW_VIEW = 0;
    private static final int COPY_VIEW = 1;
    private static final long STATE = BGFX_STATE_WRITE_RGB | BGFX_STATE_WRITE_A;
    private static final int SAMPLER_OF_TEXTURE = -1;

    private final Closer closer;
    private final DrawList list;
    private final short vertexBuffer;
    private final short material;
    private final short skin;
    private final short[] programs = new short[DrawList.PROGRAMS];
    private final short[] textures;
    private final short target;
    private final short wholeCopy;
    private final short pixelCopy;
    private final ByteBuffer pixels = ByteBuffer.allocateDirect(DrawList.SIDE * DrawList.SIDE * Integer.BYTES);
    private final ByteBuffer uniforms = DrawList.newUniforms();
    private final long uniformsAddress = MemoryUtil.memAddress(uniforms);

    public static Contestant open(DrawList list, String deviceName) {
        return Closer.opening(closer -> new ByBgfx(list, deviceName, closer));
    }

    private ByBgfx(DrawList list, String deviceName, Closer closer) {
        this.closer = closer;
        this.list = list;
        // This instance also keeps the driver loaded by this thread, whichever thread bgfx uses.
        start(new PeerInstance(deviceName, false, closer), closer);

        try (MemoryStack stack = stackPush()) {
            BGFXVertexLayout layout = BGFXVertexLayout.calloc(stack);
            bgfx_vertex_layout_begin(layout, BGFX_RENDERER_TYPE_VULKAN);
            bgfx_vertex_layout_add(layout, BGFX_ATTRIB_POSITION, 2, BGFX_ATTRIB_TYPE_FLOAT, false, false);
            bgfx_vertex_layout_add(layout, BGFX_ATTRIB_COLOR0, 4, BGFX_ATTRIB_TYPE_UINT8, true, false);
            bgfx_vertex_layout_end(layout);
            vertexBuffer = own(
                    "vertices",
                    bgfx_create_vertex_buffer(copy(list.vertices()), layout, BGFX_BUFFER_NONE),
                    BGFX::bgfx_destroy_vertex_buffer,
                    closer);
        }
        material = own(
                "a uniform",
                bgfx_create_uniform(BgfxShaders.MATERIAL, BGFX_UNIFORM_TYPE_VEC4, BgfxShaders.MATERIAL_VECTORS),
                BGFX::bgfx_destroy_uniform,
                closer);
        skin = own(
                "a sampler",
                bgfx_create_uniform(BgfxShaders.SKIN, BGFX_UNIFORM_TYPE_SAMPLER, 1),
                BGFX::bgfx_destroy_uniform,
                closer);
        short vertex = shader(BgfxShaders.vertex(), closer);
        for (int index = 0; index < programs.length; index++) {
            short fragment = shader(BgfxShaders.fragment(index), closer);
            programs[index] =
                    own("a program", bgfx_create_program(vertex, fragment, false), BGFX::bgfx_destroy_program, closer);
        }
        textures = new short[list.textures()];
        for (int index = 0; index < textures.length; index++) {
            textures[index] = texture(
                    DrawList.TEXTURE_SIDE,
                    BGFX_TEXTURE_FORMAT_RGBA8,
                    BGFX_SAMPLER_POINT,
                    copy(DrawList.texels(index)),
                    closer);
        }
        target = texture(DrawList.SIDE, BGFX_TEXTURE_FORMAT_RGBA8U, BGFX_TEXTURE_RT | BGFX_SAMPLER_POINT, null, closer);
        long readable = BGFX_TEXTURE_BLIT_DST | BGFX_TEXTURE_READ_BACK;
        wholeCopy = texture(DrawList.SIDE, BGFX_TEXTURE_FORMAT_RGBA8U, readable, null, closer);
        pixelCopy = texture(1, BGFX_TEXTURE_FORMAT_RGBA8U, readable, null, closer);

        bgfx_set_view_frame_buffer(
                DRAW_VIEW,
                own(
                        "a frame buffer",
                        bgfx_create_frame_buffer_from_handles(new short[] {target}, false),
                        BGFX::bgfx_destroy_frame_buffer,
                        closer));
        bgfx_set_view_rect(DRAW_VIEW, 0, 0, DrawList.SIDE, DrawList.SIDE);
        bgfx_set_view_clear(DRAW_VIEW, BGFX_CLEAR_COLOR, 0, 1, 0);
        bgfx_set_view_mode(DRAW_VIEW, BGFX_VIEW_MODE_SEQUENTIAL);
    }

    @Override
    public boolean hasRoom() {
        return true;
    }

    @Override
    public void awaitRoom() {
        // bgfx waits inside its frame.
    }

    @Override
    public void draw(Shape shape, int frame) {
        long encoder = bgfx_encoder_begin(false);
        bgfx_encoder_set_texture(encoder, 0, skin, textures[0], SAMPLER_OF_TEXTURE);
        switch (shape) {
            case SAME_STATE -> sameState(encoder);
            case NEW_UNIFORMS -> newUniforms(encoder, frame);
            case NEW_TEXTURES -> newTextures(encoder, frame);
        }
        bgfx_encoder_discard(encoder, BGFX_DISCARD_ALL);
        bgfx_encoder_end(encoder);
        bgfx_frame(BGFX_FRAME_NONE);
    }

    /** Reading a pixel is bgfx's only way to wait for the GPU. */
    @Override
    public void finish() {
        readBack(pixelCopy, 1);
    }

    @Override
    public Picture picture() {
        readBack(wholeCopy, DrawList.SIDE);
        return DrawList.picture(pixels);
    }

    @Override
    public Map<String, Long> counters() {
        return Map.of();
    }

    @Override
    public void close() {
        closer.close();
    }

    private void sameState(long encoder) {
        bgfx_encoder_set_state(encoder, STATE, 0);
        for (int draw = 0; draw < list.draws(); draw++) {
            submit(encoder, DrawList.program(Shape.SAME_STATE, draw), draw, BGFX_DISCARD_NONE);
        }
    }

    private void newUniforms(long encoder, int frame) {
        for (int draw = 0, triangle = 0; draw < list.draws(); draw++) {
            drawWithOwnData(encoder, DrawList.program(Shape.NEW_UNIFORMS, draw), frame, draw, triangle);
            triangle = list.nextTriangle(triangle);
        }
    }

    private void newTextures(long encoder, int frame) {
        for (int draw = 0, triangle = 0, texture = 0; draw < list.draws(); draw++) {
            bgfx_encoder_set_texture(encoder, 0, skin, textures[texture], SAMPLER_OF_TEXTURE);
            drawWithOwnData(encoder, DrawList.program(Shape.NEW_TEXTURES, draw), frame, draw, triangle);
            triangle = list.nextTriangle(triangle);
            texture = list.nextTexture(texture);
        }
    }

    private void drawWithOwnData(long encoder, int program, int frame, int draw, int triangle) {
        DrawList.setUniforms(uniforms, frame, draw);
        nbgfx_encoder_set_uniform(encoder, material, uniformsAddress, (short) BgfxShaders.MATERIAL_VECTORS);
        // Unless the state is discarded, each draw replays all the uniforms that were set before it.
        bgfx_encoder_set_state(encoder, STATE, 0);
        submit(encoder, program, triangle, BGFX_DISCARD_STATE);
    }

    private void submit(long encoder, int program, int triangle, int discard) {
        bgfx_encoder_set_vertex_buffer(encoder, 0, vertexBuffer, 3 * triangle, 3);
        bgfx_encoder_submit(encoder, DRAW_VIEW, programs[program], 0, discard);
    }

    private void readBack(short copy, int side) {
        bgfx_blit(COPY_VIEW, copy, 0, 0, 0, 0, target, 0, 0, 0, 0, side, side, 1);
        int ready = bgfx_read_texture(copy, pixels, 0, 0);
        int frame;
        do {
            frame = bgfx_frame(BGFX_FRAME_NONE);
        } while (frame < ready);
    }

    private static void start(PeerInstance instance, Closer closer) {
        short vendor = (short) instance.properties.vendorID();
        short device = (short) instance.properties.deviceID();
        try (MemoryStack stack = stackPush()) {
            BGFXInit init = BGFXInit.calloc(stack);
            bgfx_init_ctor(init);
            init.type(BGFX_RENDERER_TYPE_VULKAN)
                    .fallback(false)
                    .debug(false)
                    .profile(false)
                    .vendorId(vendor)
                    .deviceId(device);
            init.resolution().width(0).height(0).reset(BGFX_RESET_NONE).maxFrameLatency((byte) FRAMES_IN_FLIGHT);
            if (!bgfx_init(init)) {
                throw new IllegalStateException("bgfx could not start its Vulkan renderer");
            }
        }
        closer.add(BGFX::bgfx_shutdown);
        BGFXCaps caps = Objects.requireNonNull(bgfx_get_caps());
        if (caps.vendorId() != vendor || caps.deviceId() != device) {
            throw new IllegalStateException("bgfx chose device %04x:%04x instead of %s"
                    .formatted(caps.vendorId(), caps.deviceId(), instance.properties.deviceNameString()));
        }
    }

    private static short shader(ByteBuffer container, Closer closer) {
        return own("a shader", bgfx_create_shader(copy(container)), BGFX::bgfx_destroy_shader, closer);
    }

    private static short texture(int side, int format, long flags, @Nullable BGFXMemory texels, Closer closer) {
        return own(
                "a texture",
                bgfx_create_texture_2d(side, side, false, 1, format, flags, texels, 0),
                BGFX::bgfx_destroy_texture,
                closer);
    }

    private static short own(String what, short handle, Consumer<Short> destroy, Closer closer) {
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
