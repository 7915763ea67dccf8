package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.vkDestroyInstance;

import java.util.function.Supplier;
import org.lwjgl.vulkan.VkInstance;

/**
 * Keeps the drivers loaded until the JVM exits, by an instance that does nothing else. The loader unloads a driver with
 * its last instance, and NVIDIA's (580) could not be loaded again after about 30 such rounds in one process.
 */
final class ResidentDrivers {
    private static boolean kept;

    private ResidentDrivers() {}

    static synchronized void keep(Supplier<VkInstance> newInstance) {
        if (!kept) {
            VkInstance instance = newInstance.get();
            kept = true;
            Thread hook = new Thread(() -> vkDestroyInstance(instance, null), "drawbridge-vulkan-drivers");
            ExitHook.unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook));
        }
    }
}
