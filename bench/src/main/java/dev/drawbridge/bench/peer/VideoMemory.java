package dev.drawbridge.bench.peer;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTMemoryBudget.VK_EXT_MEMORY_BUDGET_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceMemoryProperties2;

import java.util.stream.IntStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryBudgetPropertiesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties2;

/** Asks the driver how much of a GPU's own memory this process uses. */
public final class VideoMemory implements AutoCloseable {
    private final PeerInstance instance;
    private final Closer closer;

    public static VideoMemory of(String deviceName) {
        return Closer.opening(closer -> new VideoMemory(deviceName, closer));
    }

    private VideoMemory(String deviceName, Closer closer) {
        this.closer = closer;
        instance = new PeerInstance(deviceName, false, closer);
    }

    /** Is zero for a renderer on the CPU, whose memory is the process's. */
    public long usedBytes() {
        if (instance.properties.deviceType() == VK_PHYSICAL_DEVICE_TYPE_CPU) {
            return 0;
        }
        if (!instance.hasDeviceExtension(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
            throw new IllegalStateException("the driver lacks " + VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
        }
        try (MemoryStack stack = stackPush()) {
            var budget = VkPhysicalDeviceMemoryBudgetPropertiesEXT.calloc(stack).sType$Default();
            var properties = VkPhysicalDeviceMemoryProperties2.calloc(stack)
                    .sType$Default()
                    .pNext(budget);
            vkGetPhysicalDeviceMemoryProperties2(instance.physical, properties);
            VkPhysicalDeviceMemoryProperties memory = properties.memoryProperties();
            return IntStream.range(0, memory.memoryHeapCount())
                    .filter(heap -> (memory.memoryHeaps(heap).flags() & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
                    .mapToLong(budget::heapUsage)
                    .sum();
        }
    }

    @Override
    public void close() {
        closer.close();
    }
}
