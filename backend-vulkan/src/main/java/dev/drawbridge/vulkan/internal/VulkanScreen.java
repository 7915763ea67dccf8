package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.KHRSwapchain.VK_ERROR_OUT_OF_DATE_KHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkAcquireNextImageKHR;
import static org.lwjgl.vulkan.VK10.VK_NOT_READY;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.VK_TIMEOUT;

import dev.drawbridge.Window;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DeviceScreen;
import dev.drawbridge.vulkan.VulkanWindow;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.vulkan.VkPresentInfoKHR;

/**
 * Keeps a swapchain that fits a window, and takes its images through acquire, draw and flip.
 *
 * <p>An acquire is awaited on the CPU. A semaphore would make the queue wait for vertical sync instead, and with it every
 * later batch and every thread that waits for one.
 */
class VulkanScreen implements DeviceScreen {
    /** A window that is covered may give no image at all. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** A window that is being dragged can outdate each new swapchain. */
    private static final int ATTEMPTS = 3;

    private final Gpu gpu;
    private final WindowSurface surface;
    private final ScreenCopy copy;
    private final Fence available;
    private final Teardown parts;

    private final IntBuffer index = BufferUtils.createIntBuffer(1);
    private final LongBuffer swapchainPointer = BufferUtils.createLongBuffer(1);
    private final LongBuffer semaphorePointer = BufferUtils.createLongBuffer(1);
    private final VkPresentInfoKHR presentInfo = VkPresentInfoKHR.create()
            .sType$Default()
            .pWaitSemaphores(semaphorePointer)
            .swapchainCount(1)
            .pSwapchains(swapchainPointer)
            .pImageIndices(index);

    private @Nullable Swapchain swapchain;
    private boolean outdated;
    private boolean holdsImage;

    VulkanScreen(Gpu gpu, Images images, Window window) {
        if (!(window instanceof VulkanWindow vulkanWindow)) {
            throw new IllegalArgumentException("the window must be a VulkanWindow, not a "
                    + window.getClass().getName());
        }
        this.gpu = gpu;
        try (Teardown made = new Teardown()) {
            surface = new WindowSurface(gpu.adapter, vulkanWindow, made);
            copy = new ScreenCopy(gpu, images, made);
            available = new Fence(gpu, made);
            parts = made.handOver();
        }
    }

    @Override
    public boolean acquire(int width, int height, boolean vsync) {
        gpu.checkOpen();
        copy.awaitLast();
        for (int attempt = 0; attempt < ATTEMPTS && surface.measure(width, height); attempt++) {
            Swapchain fitting = fittingSwapchain(vsync);
            if (!holdsImage) {
                int result = acquireImage(fitting.handle);
                if (result == VK_TIMEOUT || result == VK_NOT_READY) {
                    return false;
                }
                if (!succeeded(result, "vkAcquireNextImageKHR")) {
                    continue;
                }
                holdsImage = true;
                available.expect();
                available.await();
            }
            return true;
        }
        return false;
    }

    private Swapchain fittingSwapchain(boolean vsync) {
        Swapchain old = swapchain;
        if (old != null
                && !outdated
                && old.vsync == vsync
                && old.width == surface.width
                && old.height == surface.height) {
            return old;
        }
        swapchain = null;
        outdated = false;
        holdsImage = false;
        try {
            swapchain = new Swapchain(gpu, surface, vsync, old == null ? VK_NULL_HANDLE : old.handle);
            return swapchain;
        } finally {
            if (old != null) {
                drain();
                old.destroy();
            }
        }
    }

    @Override
    public int width() {
        return surface.width;
    }

    @Override
    public int height() {
        return surface.height;
    }

    @Override
    public void draw(DeviceImage image, int scale, long from, long to, boolean linear) {
        gpu.checkOpen();
        Swapchain current = Objects.requireNonNull(swapchain);
        int at = index.get(0);
        copy.submit((VulkanImage) image, scale, from, current.images[at], to, linear, current.drawn[at]);
        swapchainPointer.put(0, current.handle);
        semaphorePointer.put(0, current.drawn[at]);
    }

    @Override
    public boolean flip() {
        gpu.checkOpen();
        holdsImage = false;
        return succeeded(presentImage(), "vkQueuePresentKHR");
    }

    /** Tests override this and the next, since lavapipe never outdates a swapchain. */
    int acquireImage(long from) {
        return vkAcquireNextImageKHR(gpu.device, from, PATIENCE_NANOS, VK_NULL_HANDLE, available.handle, index);
    }

    int presentImage() {
        return gpu.presentQueue.present(presentInfo);
    }

    /** A suboptimal swapchain still serves this picture. After anything but plain success, the next gets a new one. */
    private boolean succeeded(int result, String call) {
        outdated |= result != VK_SUCCESS;
        if (result == VK_ERROR_OUT_OF_DATE_KHR) {
            return false;
        }
        WindowSurface.checkWindow(result, call);
        return true;
    }

    /** Nothing else tells when a present has let go of its semaphore. A failure is left for the next batch to meet. */
    private void drain() {
        gpu.queue.waitIdle();
        gpu.presentQueue.waitIdle();
    }

    @Override
    public void close() {
        if (!gpu.isClosed()) {
            drain();
            if (swapchain != null) {
                swapchain.destroy();
            }
            parts.close();
        }
    }
}
