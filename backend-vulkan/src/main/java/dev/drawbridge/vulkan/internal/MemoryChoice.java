package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;

import dev.drawbridge.spi.device.Placement;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;

/**
 * Picks the memory for each {@link Placement}. Without a resizable BAR the CPU sees only a small <em>window</em> of video memory. That is left
 * to the driver: buffers go to the rest, and are written through the host's memory.
 */
final class MemoryChoice {
    private static final int MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    record Type(int flags, long heapBytes) {
        boolean has(int wanted) {
            return (flags & wanted) == wanted;
        }
    }

    /** What the allocator is asked for. When types with the preferred flags run out, it goes on to the others. */
    record Request(int typeMask, int requiredFlags, int preferredFlags) {
        boolean isMapped() {
            return requiredFlags == MAPPABLE;
        }
    }

    /** The size of the largest heap of video memory. */
    final long videoBytes;

    /** Whether the CPU can write all of it. */
    final boolean isVisible;

    private final int outsideWindow;

    MemoryChoice(List<Type> types, boolean assumesWindow) {
        videoBytes = types.stream()
                .filter(type -> type.has(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT))
                .mapToLong(Type::heapBytes)
                .max()
                .orElse(0);
        int visibleVideo = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | MAPPABLE;
        boolean whole = types.stream().anyMatch(type -> type.has(visibleVideo) && type.heapBytes == videoBytes);
        isVisible = whole && !assumesWindow;
        boolean hostHasItsOwn = types.stream().anyMatch(type -> type.has(MAPPABLE) && !type.has(visibleVideo));
        outsideWindow = IntStream.range(0, types.size())
                .filter(index -> whole || !hostHasItsOwn || !types.get(index).has(visibleVideo))
                .reduce(0, (mask, index) -> mask | 1 << index);
    }

    static MemoryChoice of(VkPhysicalDeviceMemoryProperties memory, boolean assumesWindow) {
        return new MemoryChoice(
                IntStream.range(0, memory.memoryTypeCount())
                        .mapToObj(memory::memoryTypes)
                        .map(type -> new Type(
                                type.propertyFlags(),
                                memory.memoryHeaps(type.heapIndex()).size()))
                        .toList(),
                assumesWindow);
    }

    Request request(Placement placement) {
        boolean inVideo = placement == Placement.DEVICE || (placement == Placement.STAGING && isVisible);
        return new Request(
                outsideWindow,
                placement == Placement.DEVICE && !isVisible ? 0 : MAPPABLE,
                inVideo ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    }
}
