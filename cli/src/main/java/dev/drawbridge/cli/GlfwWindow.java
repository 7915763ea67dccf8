package dev.drawbridge.cli;

import static org.lwjgl.glfw.Callbacks.glfwFreeCallbacks;
import static org.lwjgl.glfw.GLFW.GLFW_CLIENT_API;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_ESCAPE;
import static org.lwjgl.glfw.GLFW.GLFW_NO_API;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_X11;
import static org.lwjgl.glfw.GLFW.glfwCreateWindow;
import static org.lwjgl.glfw.GLFW.glfwGetError;
import static org.lwjgl.glfw.GLFW.glfwGetFramebufferSize;
import static org.lwjgl.glfw.GLFW.glfwGetTime;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwInitHint;
import static org.lwjgl.glfw.GLFW.glfwPollEvents;
import static org.lwjgl.glfw.GLFW.glfwSetFramebufferSizeCallback;
import static org.lwjgl.glfw.GLFW.glfwSetKeyCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowShouldClose;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFW.glfwWaitEventsTimeout;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.glfw.GLFW.glfwWindowShouldClose;
import static org.lwjgl.glfw.GLFWVulkan.nglfwCreateWindowSurface;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memAddress;
import static org.lwjgl.system.MemoryUtil.memUTF8Safe;

import dev.drawbridge.Display;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.vulkan.VulkanWindow;
import java.nio.LongBuffer;
import java.util.function.IntConsumer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Platform;

/** The process's one window, with a device's display on it. For the thread that made it. */
final class GlfwWindow implements AutoCloseable {
    private static final double FRAME_SECONDS = 1.0 / 60;

    private final long handle;
    private final Display display;
    private double nextFrameSeconds;

    GlfwWindow(Drawbridge gpu, String title, int width, int height) {
        if (Platform.get() == Platform.LINUX && System.getenv("WAYLAND_DISPLAY") == null) {
            // GLFW would try Wayland first, which prints an error.
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        }
        if (!glfwInit()) {
            throw failure();
        }
        try {
            handle = create(title, width, height);
            display = attach(gpu, handle);
        } catch (RuntimeException refused) {
            glfwTerminate();
            throw refused;
        }
        glfwSetKeyCallback(handle, (unused, key, scanCode, action, modifiers) -> {
            if (key == GLFW_KEY_ESCAPE) {
                glfwSetWindowShouldClose(handle, true);
            }
        });
    }

    private static long create(String title, int width, int height) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        long handle = glfwCreateWindow(width, height, title, NULL, NULL);
        if (handle == NULL) {
            throw failure();
        }
        return handle;
    }

    private static Display attach(Drawbridge gpu, long handle) {
        VulkanWindow window = instance -> {
            try (MemoryStack stack = stackPush()) {
                LongBuffer surface = stack.callocLong(1);
                nglfwCreateWindowSurface(instance, handle, NULL, memAddress(surface));
                return surface.get(0);
            }
        };
        int[] width = {0};
        int[] height = {0};
        glfwGetFramebufferSize(handle, width, height);
        Display display = gpu.display(window, width[0], height[0]);
        glfwSetFramebufferSizeCallback(handle, (unused, newWidth, newHeight) -> display.resize(newWidth, newHeight));
        return display;
    }

    private static FailureException failure() {
        PointerBuffer description = PointerBuffer.allocateDirect(1);
        glfwGetError(description);
        return new FailureException("--window could not open a window: " + memUTF8Safe(description.get(0)));
    }

    boolean isOpen() {
        return !glfwWindowShouldClose(handle);
    }

    /** Shows a frame and handles events, at most 60 times a second whatever the screen's rate. */
    void show(Surface picture) {
        show(picture, Rect.of(picture));
    }

    void show(Surface picture, Rect crop) {
        if (isOpen()) {
            display.present(picture, crop, (double) crop.width() / crop.height(), Sampler.Filter.LINEAR);
            glfwPollEvents();
            for (double left; (left = nextFrameSeconds - glfwGetTime()) > 0; ) {
                glfwWaitEventsTimeout(left);
            }
            nextFrameSeconds = Math.max(nextFrameSeconds + FRAME_SECONDS, glfwGetTime());
        }
    }

    /** Runs frames, which count from 0, until the window is closed or the time is over; at least one. */
    void repeat(double seconds, IntConsumer frames) {
        double endSeconds = glfwGetTime() + seconds;
        int frame = 0;
        do {
            frames.accept(frame++);
        } while (isOpen() && glfwGetTime() < endSeconds);
    }

    @Override
    public void close() {
        display.close();
        glfwFreeCallbacks(handle);
        glfwTerminate();
    }
}
