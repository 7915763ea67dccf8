package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_MAPPED_BIT;
import static org.lwjgl.util.vma.Vma.vmaCreateBuffer;
import static org.lwjgl.util.vma.Vma.vmaDestroyBuffer;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;

import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.Placement;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.VkBufferCreateInfo;

/** Makes buffers that stay mapped. */
final class Buffers {
    private final Gpu gpu;
    private final Set<Mapped> live = ConcurrentHashMap.newKeySet();

    Buffers(Gpu gpu) {
        this.gpu = gpu;
    }

    /** When memory of the preferred kind runs out, the allocator goes on to the next that has the required flags. */
    DeviceBuffer create(int bytes, Placement placement) {
        try (MemoryStack stack = stackPush()) {
            var request = VmaAllocationCreateInfo.calloc(stack)
                    .flags(VMA_ALLOCATION_CREATE_MAPPED_BIT)
                    .requiredFlags(VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
                    .preferredFlags(
                            placement == Placement.DEVICE
                                    ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
                                    : VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
            VkBufferCreateInfo info = VulkanBuffer.createInfo(bytes, stack);
            PointerBuffer allocation = stack.mallocPointer(1);
            var result = VmaAllocationInfo.calloc(stack);
            long handle = Gpu.create(
                    "vmaCreateBuffer of " + bytes + " bytes",
                    out -> vmaCreateBuffer(gpu.allocator, info, request, out, allocation, result));
            ByteBuffer view = memByteBuffer(result.pMappedData(), bytes).order(ByteOrder.LITTLE_ENDIAN);
            Mapped buffer = new Mapped(handle, allocation.get(0), view);
            live.add(buffer);
            return buffer;
        }
    }

    /** Empties every view, so that a thread that still holds one gets an exception instead of unmapped memory. */
    void revokeViews() {
        live.forEach(buffer -> buffer.view.limit(0));
    }

    private final class Mapped extends VulkanBuffer {
        private final long allocation;
        private final ByteBuffer view;

        Mapped(long handle, long allocation, ByteBuffer view) {
            super(Buffers.this.gpu, handle);
            this.allocation = allocation;
            this.view = view;
        }

        @Override
        public ByteBuffer mapped() {
            gpu.checkOpen();
            return view;
        }

        @Override
        void release() {
            live.remove(this);
            view.limit(0);
            vmaDestroyBuffer(gpu.allocator, handle, allocation);
        }
    }
}
