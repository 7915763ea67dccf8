package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_MAPPED_BIT;
import static org.lwjgl.util.vma.Vma.vmaCreateBuffer;
import static org.lwjgl.util.vma.Vma.vmaDestroyBuffer;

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

/** Makes buffers, which stay mapped where the CPU can see them. */
final class Buffers {
    private final Gpu gpu;
    private final MemoryChoice choice;
    private final Set<Allocated> live = ConcurrentHashMap.newKeySet();

    Buffers(Gpu gpu, MemoryChoice choice) {
        this.choice = choice;
        this.gpu = gpu;
    }

    DeviceBuffer create(int bytes, Placement placement) {
        MemoryChoice.Request wanted = choice.request(placement);
        try (MemoryStack stack = stackPush()) {
            var request = VmaAllocationCreateInfo.calloc(stack)
                    .flags(wanted.isMapped() ? VMA_ALLOCATION_CREATE_MAPPED_BIT : 0)
                    .memoryTypeBits(wanted.typeMask())
                    .requiredFlags(wanted.requiredFlags())
                    .preferredFlags(wanted.preferredFlags());
            VkBufferCreateInfo info = VulkanBuffer.createInfo(bytes, stack);
            PointerBuffer allocation = stack.mallocPointer(1);
            var result = VmaAllocationInfo.calloc(stack);
            long handle = Gpu.create(
                    "vmaCreateBuffer of " + bytes + " bytes",
                    out -> vmaCreateBuffer(gpu.allocator, info, request, out, allocation, result));
            ByteBuffer view = wanted.isMapped()
                    ? memByteBuffer(result.pMappedData(), bytes).order(ByteOrder.LITTLE_ENDIAN)
                    : ByteBuffer.allocate(0);
            Allocated buffer = new Allocated(handle, allocation.get(0), view);
            live.add(buffer);
            return buffer;
        }
    }

    /** Empties every view, so that a thread that still holds one gets an exception instead of unmapped memory. */
    void revokeViews() {
        live.forEach(buffer -> buffer.view.limit(0));
    }

    private final class Allocated extends VulkanBuffer {
        private final long allocation;
        private final ByteBuffer view;

        Allocated(long handle, long allocation, ByteBuffer view) {
            super(Buffers.this.gpu, handle);
            this.allocation = allocation;
            this.view = view;
        }

        @Override
        public boolean isMapped() {
            return view.capacity() != 0;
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
