package dev.drawbridge.bench.peer;

import static dev.drawbridge.bench.peer.PeerInstance.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_DEPTH_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TILING_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_VIEW_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkAllocateMemory;
import static org.lwjgl.vulkan.VK10.vkBindBufferMemory;
import static org.lwjgl.vulkan.VK10.vkBindImageMemory;
import static org.lwjgl.vulkan.VK10.vkCreateBuffer;
import static org.lwjgl.vulkan.VK10.vkCreateDevice;
import static org.lwjgl.vulkan.VK10.vkCreateImage;
import static org.lwjgl.vulkan.VK10.vkCreateImageView;
import static org.lwjgl.vulkan.VK10.vkDestroyDevice;
import static org.lwjgl.vulkan.VK10.vkFreeMemory;
import static org.lwjgl.vulkan.VK10.vkGetBufferMemoryRequirements;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK10.vkGetImageMemoryRequirements;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceMemoryProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceQueueFamilyProperties;
import static org.lwjgl.vulkan.VK10.vkMapMemory;

import java.nio.ByteBuffer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/** The hand-written loop's device, with no feature on that could cost time, and the buffers and images on it. */
final class HandDevice {
    private static final int MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    record Mapped(long handle, ByteBuffer bytes) {}

    record Image(long handle, long view) {}

    interface Destructor {
        void destroy(VkDevice device, long handle, @Nullable VkAllocationCallbacks allocator);
    }

    final PeerInstance instance;
    final VkDevice device;
    final VkQueue queue;
    final int queueFamily;

    private final Closer closer;
    private final VkPhysicalDeviceMemoryProperties memory = VkPhysicalDeviceMemoryProperties.create();

    HandDevice(PeerInstance instance, Closer closer) {
        this.instance = instance;
        this.closer = closer;
        vkGetPhysicalDeviceMemoryProperties(instance.physical, memory);
        queueFamily = graphicsFamily(instance.physical);
        try (MemoryStack stack = stackPush()) {
            var info = VkDeviceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pQueueCreateInfos(VkDeviceQueueCreateInfo.calloc(1, stack)
                            .sType$Default()
                            .queueFamilyIndex(queueFamily)
                            .pQueuePriorities(stack.floats(1)));
            if (instance.hasDeviceExtension(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME)) {
                info.ppEnabledExtensionNames(stack.pointers(stack.UTF8(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME)));
            }
            PointerBuffer handle = stack.mallocPointer(1);
            check(vkCreateDevice(instance.physical, info, null, handle), "vkCreateDevice");
            VkDevice made = new VkDevice(handle.get(0), instance.physical, info);
            closer.add(() -> vkDestroyDevice(made, null));
            device = made;
            vkGetDeviceQueue(device, queueFamily, 0, handle);
            queue = new VkQueue(handle.get(0), device);
        }
    }

    /** Makes an object that lasts as long as the device. */
    long create(String what, ToIntFunction<long[]> constructor, Destructor destructor) {
        long[] handle = {0};
        check(constructor.applyAsInt(handle), "making " + what);
        closer.add(() -> destructor.destroy(device, handle[0], null));
        return handle[0];
    }

    /** Makes a buffer that stays mapped, in memory with the preferred flags if there is any. */
    Mapped mappedBuffer(int bytes, int usage, int preferredFlags) {
        try (MemoryStack stack = stackPush()) {
            long buffer = unboundBuffer(bytes, usage, stack);
            PointerBuffer address = stack.mallocPointer(1);
            check(
                    vkMapMemory(device, bind(buffer, MAPPABLE, preferredFlags, stack), 0, bytes, 0, address),
                    "vkMapMemory");
            return new Mapped(buffer, address.getByteBuffer(0, bytes));
        }
    }

    long deviceBuffer(int bytes, int usage) {
        try (MemoryStack stack = stackPush()) {
            long buffer = unboundBuffer(bytes, usage, stack);
            bind(buffer, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, stack);
            return buffer;
        }
    }

    Image image(int format, int side, int levels, int usage) {
        int aspect = (usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0
                ? VK_IMAGE_ASPECT_DEPTH_BIT
                : VK_IMAGE_ASPECT_COLOR_BIT;
        try (MemoryStack stack = stackPush()) {
            var info = VkImageCreateInfo.calloc(stack)
                    .sType$Default()
                    .imageType(VK_IMAGE_TYPE_2D)
                    .format(format)
                    .extent(extent -> extent.set(side, side, 1))
                    .mipLevels(levels)
                    .arrayLayers(1)
                    .samples(VK_SAMPLE_COUNT_1_BIT)
                    .tiling(VK_IMAGE_TILING_OPTIMAL)
                    .usage(usage);
            long image = create("an image", out -> vkCreateImage(device, info, null, out), VK10::vkDestroyImage);
            var needs = VkMemoryRequirements.calloc(stack);
            vkGetImageMemoryRequirements(device, image, needs);
            long allocation = allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, stack);
            check(vkBindImageMemory(device, image, allocation, 0), "vkBindImageMemory");
            var view = VkImageViewCreateInfo.calloc(stack)
                    .sType$Default()
                    .image(image)
                    .viewType(VK_IMAGE_VIEW_TYPE_2D)
                    .format(format)
                    .subresourceRange(range -> range.set(aspect, 0, levels, 0, 1));
            return new Image(
                    image,
                    create("a view", out -> vkCreateImageView(device, view, null, out), VK10::vkDestroyImageView));
        }
    }

    private long unboundBuffer(int bytes, int usage, MemoryStack stack) {
        var info = VkBufferCreateInfo.calloc(stack).sType$Default().size(bytes).usage(usage);
        return create("a buffer", out -> vkCreateBuffer(device, info, null, out), VK10::vkDestroyBuffer);
    }

    private long bind(long buffer, int requiredFlags, int preferredFlags, MemoryStack stack) {
        var needs = VkMemoryRequirements.calloc(stack);
        vkGetBufferMemoryRequirements(device, buffer, needs);
        long allocation = allocate(needs, requiredFlags, preferredFlags, stack);
        check(vkBindBufferMemory(device, buffer, allocation, 0), "vkBindBufferMemory");
        return allocation;
    }

    /** Goes on to the next type when one is full, as the small mappable part of a GPU's memory may be. */
    private long allocate(VkMemoryRequirements needs, int requiredFlags, int preferredFlags, MemoryStack stack) {
        var info = VkMemoryAllocateInfo.calloc(stack).sType$Default().allocationSize(needs.size());
        long[] allocation = {0};
        for (int flags : new int[] {requiredFlags | preferredFlags, requiredFlags}) {
            for (int type = 0; type < memory.memoryTypeCount(); type++) {
                if ((needs.memoryTypeBits() >> type & 1) != 0
                        && (memory.memoryTypes(type).propertyFlags() & flags) == flags
                        && vkAllocateMemory(device, info.memoryTypeIndex(type), null, allocation) == VK_SUCCESS) {
                    closer.add(() -> vkFreeMemory(device, allocation[0], null));
                    return allocation[0];
                }
            }
        }
        throw new IllegalStateException("no memory type has room for %,d bytes".formatted(needs.size()));
    }

    private static int graphicsFamily(VkPhysicalDevice physical) {
        int[] count = {0};
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, null);
        var families = VkQueueFamilyProperties.create(count[0]);
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, families);
        return IntStream.range(0, count[0])
                .filter(family -> (families.get(family).queueFlags() & VK_QUEUE_GRAPHICS_BIT) != 0)
                .findFirst()
                .orElseThrow();
    }
}
