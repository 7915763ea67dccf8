package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceFeatures;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceFeatures2;

import java.util.Set;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Struct;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;

/** The extensions and features that there are to choose from. */
interface Offer {

    Set<String> extensions();

    VkPhysicalDeviceFeatures core();

    /** Fills in a zeroed structure of features that has its type set, and returns it. */
    <T extends Struct<T>> T query(T features);

    /** All that a physical device has. */
    record OfHardware(VkPhysicalDevice device) implements Offer {
        @Override
        public Set<String> extensions() {
            return Extensions.of(device);
        }

        @Override
        public VkPhysicalDeviceFeatures core() {
            var core = VkPhysicalDeviceFeatures.create();
            vkGetPhysicalDeviceFeatures(device, core);
            return core;
        }

        @Override
        public <T extends Struct<T>> T query(T features) {
            try (MemoryStack stack = stackPush()) {
                vkGetPhysicalDeviceFeatures2(
                        device,
                        VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(features.address()));
                return features;
            }
        }
    }
}
