package dev.drawbridge.bench.peer;

import static org.lwjgl.bgfx.BGFX.BGFX_CLEAR_COLOR;
import static org.lwjgl.bgfx.BGFX.BGFX_CLEAR_DEPTH;
import static org.lwjgl.bgfx.BGFX.BGFX_FRAME_NONE;
import static org.lwjgl.bgfx.BGFX.BGFX_RENDERER_TYPE_VULKAN;
import static org.lwjgl.bgfx.BGFX.BGFX_RESET_NONE;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_BLIT_DST;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_FORMAT_D16;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_FORMAT_RGBA8;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_READ_BACK;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_RT;
import static org.lwjgl.bgfx.BGFX.BGFX_TEXTURE_RT_WRITE_ONLY;
import static org.lwjgl.bgfx.BGFX.BGFX_VIEW_MODE_SEQUENTIAL;
import static org.lwjgl.bgfx.BGFX.bgfx_blit;
import static org.lwjgl.bgfx.BGFX.bgfx_frame;
import static org.lwjgl.bgfx.BGFX.bgfx_get_caps;
import static org.lwjgl.bgfx.BGFX.bgfx_init;
import static org.lwjgl.bgfx.BGFX.bgfx_init_ctor;
import static org.lwjgl.bgfx.BGFX.bgfx_read_texture;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_clear;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_frame_buffer;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_mode;
import static org.lwjgl.bgfx.BGFX.bgfx_set_view_rect;
import static org.lwjgl.system.MemoryStack.stackPush;

import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.DrawScript;
import dev.drawbridge.bench.scene.Picture;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import org.lwjgl.bgfx.BGFX;
import org.lwjgl.bgfx.BGFXCaps;
import org.lwjgl.bgfx.BGFXInit;
import org.lwjgl.system.MemoryStack;

/** bgfx on Vulkan with no window. Draws stay in order, as an emulator's must. A process can have only one open. */
public final class ByBgfx implements Contestant {
    private static final int FLAT_VIEW = 0;
    private static final int DEPTH_VIEW = 1;
    private static final int COPY_VIEW = 2;

    private final Closer closer;
    private final BgfxLoop loop;
    private final short target;
    private final short wholeCopy;
    private final short pixelCopy;
    private final ByteBuffer pixels = ByteBuffer.allocateDirect(DrawList.SIDE * DrawList.SIDE * Integer.BYTES);

    public static Contestant open(DrawList list, String deviceName) {
        return Closer.opening(closer -> new ByBgfx(list, deviceName, closer));
    }

    private ByBgfx(DrawList list, String deviceName, Closer closer) {
        this.closer = closer;
        // This instance also keeps the driver loaded by this thread, whichever thread bgfx uses.
        start(new PeerInstance(deviceName, false, closer), closer);

        BgfxResources resources = new BgfxResources(closer);
        loop = new BgfxLoop(list, resources);
        target = resources.emptyTexture(DrawList.SIDE, BGFX_TEXTURE_FORMAT_RGBA8, BGFX_TEXTURE_RT);
        short depth = resources.emptyTexture(DrawList.SIDE, BGFX_TEXTURE_FORMAT_D16, BGFX_TEXTURE_RT_WRITE_ONLY);
        long readable = BGFX_TEXTURE_BLIT_DST | BGFX_TEXTURE_READ_BACK;
        wholeCopy = resources.emptyTexture(DrawList.SIDE, BGFX_TEXTURE_FORMAT_RGBA8, readable);
        pixelCopy = resources.emptyTexture(1, BGFX_TEXTURE_FORMAT_RGBA8, readable);
        setUpView(FLAT_VIEW, resources.frameBuffer(target), BGFX_CLEAR_COLOR);
        setUpView(DEPTH_VIEW, resources.frameBuffer(target, depth), BGFX_CLEAR_COLOR | BGFX_CLEAR_DEPTH);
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
    public void draw(DrawScript script, int frame) {
        loop.record(script, frame, script.shape.hasDepthTarget() ? DEPTH_VIEW : FLAT_VIEW);
        bgfx_frame(BGFX_FRAME_NONE);
    }

    /** An empty frame returns once the render thread has submitted the frame before it. */
    @Override
    public boolean hasSettled() {
        bgfx_frame(BGFX_FRAME_NONE);
        return true;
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

    private static void setUpView(int view, short frameBuffer, int clears) {
        bgfx_set_view_frame_buffer(view, frameBuffer);
        bgfx_set_view_rect(view, 0, 0, DrawList.SIDE, DrawList.SIDE);
        bgfx_set_view_clear(view, clears, 0, 1, 0);
        bgfx_set_view_mode(view, BGFX_VIEW_MODE_SEQUENTIAL);
    }
}
