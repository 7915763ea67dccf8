package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_UNDEFINED;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdPipelineBarrier;

import dev.drawbridge.spi.device.ImageShape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageMemoryBarrier;

/**
 * Makes images and moves new ones to the general layout. The caller does not know of that use, so an image that it
 * destroys is kept until the move is complete. Images come and go while another thread encodes.
 */
final class Images {
    private final Gpu gpu;
    private final Timeline timeline;

    /** Those whose move has not been submitted. A batch that is begun again has to move its own again. */
    private final Set<VulkanImage> unprepared = new LinkedHashSet<>();

    private final List<VulkanImage> retired = new ArrayList<>();

    Images(Gpu gpu, Timeline timeline, Teardown teardown) {
        this.gpu = gpu;
        this.timeline = timeline;
        teardown.add(() -> retired.forEach(VulkanImage::free));
    }

    VulkanImage create(ImageShape shape) {
        VulkanImage image = new VulkanImage(gpu, this, shape);
        synchronized (this) {
            unprepared.add(image);
        }
        return image;
    }

    /** Starts a batch with the moves of the images that no earlier batch has moved. */
    synchronized void prepare(VkCommandBuffer commands, long ticket) {
        if (unprepared.isEmpty()) {
            return;
        }
        try (var barriers = VkImageMemoryBarrier.calloc(unprepared.size())) {
            for (VulkanImage image : unprepared) {
                if (image.preparedTicket == 0 || image.preparedTicket >= ticket) {
                    image.preparedTicket = ticket;
                    VkImageMemoryBarrier barrier = barriers.get().dstAccessMask(Barriers.ANY_ACCESS);
                    image.writeBarrier(barrier.address(), VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
                }
            }
            if (barriers.flip().hasRemaining()) {
                vkCmdPipelineBarrier(
                        commands,
                        VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                        0,
                        null,
                        null,
                        barriers);
            }
        }
    }

    synchronized void submitted(long ticket) {
        if (!unprepared.isEmpty()) {
            unprepared.removeIf(image -> image.preparedTicket == ticket);
        }
    }

    synchronized void retire(VulkanImage image) {
        unprepared.remove(image);
        if (image.preparedTicket <= timeline.lastSeenComplete()) {
            image.free();
        } else {
            retired.add(image);
        }
    }

    synchronized void recycle(long completedTicket) {
        for (int index = retired.size() - 1; index >= 0; index--) {
            if (retired.get(index).preparedTicket <= completedTicket) {
                retired.remove(index).free();
            }
        }
    }
}
