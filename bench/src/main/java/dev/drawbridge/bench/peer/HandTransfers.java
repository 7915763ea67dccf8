package dev.drawbridge.bench.peer;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_HOST_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_UNDEFINED;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_HOST_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_FAMILY_IGNORED;
import static org.lwjgl.vulkan.VK10.VK_REMAINING_MIP_LEVELS;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBufferToImage;
import static org.lwjgl.vulkan.VK10.vkCmdCopyImageToBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdPipelineBarrier;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryBarrier;

/** The hand-written loop's uploads and read-backs. None is timed, so each simply waits for the GPU. */
final class HandTransfers {
    private final HandDevice gpu;
    private final HandBatch batch;
    private final HandDevice.Mapped staging;

    HandTransfers(HandDevice gpu, int largestBytes) {
        this.gpu = gpu;
        batch = new HandBatch(gpu);
        staging = gpu.mappedBuffer(
                largestBytes,
                VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    }

    long geometryBuffer(ByteBuffer geometry) {
        int bytes = geometry.remaining();
        long buffer = gpu.deviceBuffer(
                bytes,
                VK_BUFFER_USAGE_VERTEX_BUFFER_BIT
                        | VK_BUFFER_USAGE_INDEX_BUFFER_BIT
                        | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        staging.bytes().duplicate().put(geometry);
        run((commands, stack) -> vkCmdCopyBuffer(
                commands,
                staging.handle(),
                buffer,
                VkBufferCopy.calloc(1, stack).size(bytes)));
        return buffer;
    }

    /** Returns the view of a texture in the layout for sampling. */
    long texture(ByteBuffer texels, int side, int levels) {
        HandDevice.Image image = gpu.image(
                VK_FORMAT_R8G8B8A8_UNORM, side, levels, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
        staging.bytes().duplicate().put(texels);
        run((commands, stack) -> {
            changeLayout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, stack);
            vkCmdCopyBufferToImage(
                    commands,
                    staging.handle(),
                    image.handle(),
                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                    whole(side, levels, stack));
            changeLayout(
                    commands,
                    image,
                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                    stack);
        });
        return image.view();
    }

    /** Returns a target's texels, which last until the next transfer. */
    ByteBuffer read(HandDevice.Image target, int side) {
        run((commands, stack) -> {
            changeLayout(
                    commands,
                    target,
                    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                    stack);
            vkCmdCopyImageToBuffer(
                    commands,
                    target.handle(),
                    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                    staging.handle(),
                    whole(side, 1, stack));
        });
        return staging.bytes();
    }

    private void run(BiConsumer<VkCommandBuffer, MemoryStack> work) {
        try (MemoryStack stack = stackPush()) {
            VkCommandBuffer commands = batch.begin();
            work.accept(commands, stack);
            var barrier = VkMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .srcAccessMask(VK_ACCESS_TRANSFER_WRITE_BIT)
                    .dstAccessMask(VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT);
            vkCmdPipelineBarrier(
                    commands,
                    VK_PIPELINE_STAGE_TRANSFER_BIT,
                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                    0,
                    barrier,
                    null,
                    null);
            batch.submit();
            batch.await();
        }
    }

    private static void changeLayout(
            VkCommandBuffer commands, HandDevice.Image image, int from, int to, MemoryStack stack) {
        var barrier = VkImageMemoryBarrier.calloc(1, stack)
                .sType$Default()
                .srcAccessMask(VK_ACCESS_MEMORY_WRITE_BIT)
                .dstAccessMask(VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)
                .oldLayout(from)
                .newLayout(to)
                .srcQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
                .dstQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
                .image(image.handle())
                .subresourceRange(range -> range.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1));
        vkCmdPipelineBarrier(
                commands,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                0,
                null,
                null,
                barrier);
    }

    /** Each level follows the one before in the buffer. */
    private static VkBufferImageCopy.Buffer whole(int side, int levels, MemoryStack stack) {
        var copies = VkBufferImageCopy.calloc(levels, stack);
        long offset = 0;
        for (int level = 0; level < levels; level++) {
            int levelSide = side >> level;
            VkBufferImageCopy copy = copies.get(level).bufferOffset(offset);
            copy.imageSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1);
            copy.imageExtent().set(levelSide, levelSide, 1);
            offset += (long) levelSide * levelSide * Integer.BYTES;
        }
        return copies;
    }
}
