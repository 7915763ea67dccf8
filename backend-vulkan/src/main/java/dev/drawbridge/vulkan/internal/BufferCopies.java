package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.nvkCmdCopyBuffer;

import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Holds back copies between the same two buffers, to encode them as one command. */
final class BufferCopies {
    private static final int MAX_REGIONS = 256;

    private final long regions;
    private int regionCount;
    private long source;
    private long destination;

    BufferCopies(Teardown teardown) {
        regions = teardown.allocate(MAX_REGIONS * VkBufferCopy.SIZEOF);
    }

    void add(VkCommandBuffer commands, VulkanBuffer from, long fromOffset, VulkanBuffer to, long toOffset, long bytes) {
        if (from.handle != source || to.handle != destination || regionCount == MAX_REGIONS) {
            flush(commands);
            source = from.handle;
            destination = to.handle;
        }
        long region = regions + (long) regionCount++ * VkBufferCopy.SIZEOF;
        VkBufferCopy.nsrcOffset(region, fromOffset);
        VkBufferCopy.ndstOffset(region, toOffset);
        VkBufferCopy.nsize(region, bytes);
    }

    void flush(VkCommandBuffer commands) {
        if (regionCount != 0) {
            nvkCmdCopyBuffer(commands, source, destination, regionCount, regions);
            regionCount = 0;
        }
    }

    /** Drops what a batch that was never finished left behind. */
    void reset() {
        regionCount = 0;
    }
}
