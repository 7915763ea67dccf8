package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_COLOR_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_INDEX_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_INPUT_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_SHADER_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_SHADER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_UNIFORM_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_HOST_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK10.nvkCmdPipelineBarrier;

import dev.drawbridge.spi.device.Encoder;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkMemoryBarrier;

/** Encodes the barriers between passes. As images never change layout there, each is one global memory barrier. */
final class Barriers {
    static final int ANY_ACCESS = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

    /** Every access that a batch makes, but for indirect commands, which on NVIDIA make a barrier 4 microseconds longer. */
    static final int BATCH_ACCESS = VK_ACCESS_INDEX_READ_BIT
            | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT
            | VK_ACCESS_UNIFORM_READ_BIT
            | VK_ACCESS_INPUT_ATTACHMENT_READ_BIT
            | VK_ACCESS_SHADER_READ_BIT
            | VK_ACCESS_SHADER_WRITE_BIT
            | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT
            | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT
            | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT
            | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT
            | VK_ACCESS_TRANSFER_READ_BIT
            | VK_ACCESS_TRANSFER_WRITE_BIT;

    /** Those of them that a pass makes. */
    static final int PASS_ACCESS = BATCH_ACCESS & ~(VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT);

    private final long memoryBarrier;

    Barriers(Teardown teardown) {
        memoryBarrier = teardown.allocate(VkMemoryBarrier.SIZEOF);
        VkMemoryBarrier.create(memoryBarrier).sType$Default().srcAccessMask(VK_ACCESS_MEMORY_WRITE_BIT);
    }

    void after(VkCommandBuffer commands, int earlierWork) {
        int stages = ((earlierWork & Encoder.TRANSFERS) != 0 ? VK_PIPELINE_STAGE_TRANSFER_BIT : 0)
                | ((earlierWork & Encoder.DISPATCHES) != 0 ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0)
                | ((earlierWork & Encoder.DRAWS) != 0 ? VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT : 0);
        if (stages != 0) {
            int indirect = (earlierWork & Encoder.ARGUMENTS) != 0 ? VK_ACCESS_INDIRECT_COMMAND_READ_BIT : 0;
            encode(commands, stages, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, BATCH_ACCESS | indirect);
        }
    }

    void endOfBatch(VkCommandBuffer commands) {
        encode(
                commands,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                ANY_ACCESS);
    }

    private void encode(VkCommandBuffer commands, int earlierStages, int laterStages, int laterAccess) {
        VkMemoryBarrier.ndstAccessMask(memoryBarrier, laterAccess);
        nvkCmdPipelineBarrier(commands, earlierStages, laterStages, 0, 1, memoryBarrier, 0, NULL, 0, NULL);
    }
}
