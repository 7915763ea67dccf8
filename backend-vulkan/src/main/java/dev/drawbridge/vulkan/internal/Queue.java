package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRSwapchain.vkQueuePresentKHR;
import static org.lwjgl.vulkan.VK10.nvkQueueSubmit;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK10.vkQueueWaitIdle;

import java.util.concurrent.locks.Lock;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPresentInfoKHR;
import org.lwjgl.vulkan.VkQueue;

/** A queue, and the lock that Vulkan wants round every use of it. An adopted queue's lock is the emulator's. */
final class Queue {
    private final VkQueue handle;
    private final Lock lock;

    Queue(VkDevice device, int family, int index, Lock lock) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            vkGetDeviceQueue(device, family, index, out);
            this.handle = new VkQueue(out.get(0), device);
            this.lock = lock;
        }
    }

    /** Takes the address of one {@code VkSubmitInfo}. Like the calls below, it returns the {@code VkResult}. */
    int submit(long submitInfo, long fence) {
        lock.lock();
        try {
            return nvkQueueSubmit(handle, 1, submitInfo, fence);
        } finally {
            lock.unlock();
        }
    }

    int present(VkPresentInfoKHR info) {
        lock.lock();
        try {
            return vkQueuePresentKHR(handle, info);
        } finally {
            lock.unlock();
        }
    }

    int waitIdle() {
        lock.lock();
        try {
            return vkQueueWaitIdle(handle);
        } finally {
            lock.unlock();
        }
    }
}
