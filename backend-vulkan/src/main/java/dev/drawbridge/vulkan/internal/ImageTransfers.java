package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.nvkCmdClearColorImage;
import static org.lwjgl.vulkan.VK10.nvkCmdClearDepthStencilImage;
import static org.lwjgl.vulkan.VK10.nvkCmdCopyBufferToImage;
import static org.lwjgl.vulkan.VK10.nvkCmdCopyImage;
import static org.lwjgl.vulkan.VK10.nvkCmdCopyImageToBuffer;

import dev.drawbridge.spi.ClearValue;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkClearValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageCopy;
import org.lwjgl.vulkan.VkImageSubresourceLayers;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkOffset3D;

/** Encodes copies and clears of images. */
final class ImageTransfers {
    private final long bufferRegion;
    private final long imageRegion;
    private final long clearValue;
    private final long clearRange;

    ImageTransfers(Teardown teardown) {
        bufferRegion = teardown.allocate(VkBufferImageCopy.SIZEOF);
        imageRegion = teardown.allocate(VkImageCopy.SIZEOF);
        clearValue = teardown.allocate(VkClearValue.SIZEOF);
        clearRange = teardown.allocate(VkImageSubresourceRange.SIZEOF);
        VkImageSubresourceRange.create(clearRange).levelCount(1).layerCount(1);
    }

    /** Names the bytes and texels of the next {@link #upload} or {@link #download}. */
    ImageTransfers region(long bufferOffset, int aspect, int x, int y, int width, int height) {
        VkBufferImageCopy.nbufferOffset(bufferRegion, bufferOffset);
        Structs.putLayers(bufferRegion + VkBufferImageCopy.IMAGESUBRESOURCE, Formats.aspectMask(aspect));
        Structs.putTriple(bufferRegion + VkBufferImageCopy.IMAGEOFFSET, x, y, 0);
        Structs.putTriple(bufferRegion + VkBufferImageCopy.IMAGEEXTENT, width, height, 1);
        return subresource(0, 0, 0);
    }

    /** Moves them to one level of one layer, and to one slice of that. */
    ImageTransfers subresource(int level, int layer, int slice) {
        VkOffset3D.nz(bufferRegion + VkBufferImageCopy.IMAGEOFFSET, slice);
        VkImageSubresourceLayers.nmipLevel(bufferRegion + VkBufferImageCopy.IMAGESUBRESOURCE, level);
        VkImageSubresourceLayers.nbaseArrayLayer(bufferRegion + VkBufferImageCopy.IMAGESUBRESOURCE, layer);
        return this;
    }

    void upload(VkCommandBuffer commands, VulkanBuffer source, VulkanImage image) {
        nvkCmdCopyBufferToImage(commands, source.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL, 1, bufferRegion);
    }

    void download(VkCommandBuffer commands, VulkanImage image, VulkanBuffer destination) {
        nvkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, destination.handle, 1, bufferRegion);
    }

    void copy(
            VkCommandBuffer commands,
            VulkanImage source,
            VulkanImage destination,
            int x,
            int y,
            int width,
            int height) {
        Structs.putLayers(imageRegion + VkImageCopy.SRCSUBRESOURCE, source.aspectMask);
        Structs.putLayers(imageRegion + VkImageCopy.DSTSUBRESOURCE, source.aspectMask);
        Structs.putTriple(imageRegion + VkImageCopy.SRCOFFSET, x, y, 0);
        Structs.putTriple(imageRegion + VkImageCopy.DSTOFFSET, x, y, 0);
        Structs.putTriple(imageRegion + VkImageCopy.EXTENT, width, height, 1);
        nvkCmdCopyImage(
                commands,
                source.handle,
                VK_IMAGE_LAYOUT_GENERAL,
                destination.handle,
                VK_IMAGE_LAYOUT_GENERAL,
                1,
                imageRegion);
    }

    void clear(VkCommandBuffer commands, VulkanImage image, ClearValue value) {
        Structs.putClearValue(clearValue, value);
        VkImageSubresourceRange.naspectMask(clearRange, Formats.aspectMask(value.aspects));
        if (image.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) {
            nvkCmdClearColorImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, clearValue, 1, clearRange);
        } else {
            nvkCmdClearDepthStencilImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, clearValue, 1, clearRange);
        }
    }
}
