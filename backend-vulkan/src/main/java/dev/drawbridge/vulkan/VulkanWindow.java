package dev.drawbridge.vulkan;

import dev.drawbridge.Window;

/** A window for which the emulator can make a Vulkan surface. */
@FunctionalInterface
public interface VulkanWindow extends Window {

    /**
     * Returns a new {@code VkSurfaceKHR}, made with no allocation callbacks, which the display then owns. It is called once,
     * on the thread that asks for the display.
     *
     * @param instance the {@code VkInstance}; the library's own has every window system's extension that the loader lists
     */
    long createSurface(long instance);
}
