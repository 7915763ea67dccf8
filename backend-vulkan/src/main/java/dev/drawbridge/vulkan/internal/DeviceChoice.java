package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceQueueFamilyProperties;
import static org.lwjgl.vulkan.VK12.VK_API_VERSION_1_2;

import dev.drawbridge.DeviceException;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/** Picks the physical device. */
final class DeviceChoice {
    private DeviceChoice() {}

    /** Returns the usable devices, best first; at least one. */
    static List<Adapter> ranked(Instance instance, Options options) {
        List<Adapter> usable = new ArrayList<>();
        StringBuilder unusable = new StringBuilder();
        for (VkPhysicalDevice device : instance.physicalDevices()) {
            var properties = VkPhysicalDeviceProperties.create();
            vkGetPhysicalDeviceProperties(device, properties);
            int queueFamily = findQueueFamily(device);
            if (properties.apiVersion() >= VK_API_VERSION_1_2 && queueFamily >= 0) {
                usable.add(
                        new Adapter(device, queueFamily, new Offer.OfHardware(device), options, instance.validation));
            } else {
                unusable.append(" ('").append(properties.deviceNameString()).append("' falls short)");
            }
        }
        if (usable.isEmpty()) {
            throw new DeviceException("there is no device with Vulkan 1.2 and a queue for draws and dispatches"
                    + unusable + ". " + Instance.INSTALL_A_DRIVER);
        }
        usable.sort(Comparator.comparingInt(adapter -> rank(adapter.type)));
        return usable;
    }

    static Adapter choose(Instance instance, Options options) {
        List<Adapter> adapters = ranked(instance, options);
        String wanted = options.get(Option.DEVICE);
        for (Adapter adapter : adapters) {
            if (adapter.info.name().toLowerCase(Locale.ROOT).contains(wanted.toLowerCase(Locale.ROOT))) {
                return adapter;
            }
        }
        String names = adapters.stream()
                .map(adapter -> "'" + adapter.info.name() + "'")
                .collect(Collectors.joining(", "));
        throw new DeviceException("no Vulkan device has '" + wanted + "' in its name; the devices are " + names);
    }

    /** Lower is better. */
    static int rank(int deviceType) {
        return switch (deviceType) {
            case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU -> 0;
            case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU -> 1;
            case VK_PHYSICAL_DEVICE_TYPE_CPU -> 3;
            default -> 2;
        };
    }

    /** Returns the first family that {@linkplain #serves serves}, if possible with timestamps; or -1. */
    static int findQueueFamily(VkPhysicalDevice device) {
        return findQueueFamily(queueFamilies(device));
    }

    static int findQueueFamily(VkQueueFamilyProperties.Buffer families) {
        return IntStream.range(0, families.limit())
                .filter(index -> serves(families.get(index)))
                .boxed()
                .min(Comparator.comparing(index -> families.get(index).timestampValidBits() == 0))
                .orElse(-1);
    }

    static boolean serves(VkQueueFamilyProperties family) {
        int needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        return (family.queueFlags() & needed) == needed;
    }

    static VkQueueFamilyProperties.Buffer queueFamilies(VkPhysicalDevice device) {
        int[] count = {0};
        vkGetPhysicalDeviceQueueFamilyProperties(device, count, null);
        var families = VkQueueFamilyProperties.create(count[0]);
        vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
        return families;
    }
}
