package dev.drawbridge.vulkan;

import dev.drawbridge.Backend;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.vulkan.internal.Adoption;
import dev.drawbridge.vulkan.internal.VulkanDevice;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.LongFunction;

/** The backend named {@code vulkan}, for a device with Vulkan 1.2 or later. An immutable value; not for implementing. */
public interface VulkanBackend extends Backend {
    /** Returns the backend as it is found by name. It loads nothing yet. */
    static VulkanBackend create() {
        return new VulkanProvider();
    }

    /**
     * Returns a backend that runs on the emulator's own device, uses only what that was made with, and destroys none of
     * these handles. They must outlive every {@link dev.drawbridge.Drawbridge} opened on it.
     *
     * @param instance a {@code VkInstance} with an {@code apiVersion} of 1.2 or later
     * @param deviceCreateInfo the address of the {@code VkDeviceCreateInfo} that made the device, read during this call
     * @param queueFamily a family for graphics and compute
     * @param queueLock held by the library, on any thread, whenever it uses the queue. The emulator holds it for its own
     *     uses, {@code vkDeviceWaitIdle} among them, and calls neither the library nor guest memory meanwhile
     * @throws IllegalArgumentException if the device has no such queue, or lacks {@code robustBufferAccess} or {@code
     *     timelineSemaphore}
     */
    static VulkanBackend adopting(
            long instance,
            long physicalDevice,
            long device,
            long deviceCreateInfo,
            int queueFamily,
            int queueIndex,
            Lock queueLock) {
        return new VulkanProvider(
                new Adoption(instance, physicalDevice, device, deviceCreateInfo, queueFamily, queueIndex, queueLock));
    }

    /**
     * Says what to enable on a device that is to be {@linkplain #adopting adopted}. The function gets the address of a
     * {@code VkDeviceCreateInfo} with one queue and every extension and feature that the library can use there. Until it
     * returns, it may read that, change it and make a device with it.
     *
     * @return what the function returns
     */
    static <T> T withSuggestedDevice(long instance, long physicalDevice, LongFunction<T> use) {
        return Adoption.suggest(instance, physicalDevice, use);
    }

    /**
     * Lists the usable devices, the default one first, with the paths that they take under the default options.
     *
     * @throws dev.drawbridge.DeviceException if there is none; the message says what to install
     */
    static List<DeviceInfo> devices() {
        return VulkanDevice.list();
    }
}
