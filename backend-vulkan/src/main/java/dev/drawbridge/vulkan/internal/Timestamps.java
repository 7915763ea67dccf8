package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_64_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_WAIT_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_TYPE_TIMESTAMP;
import static org.lwjgl.vulkan.VK10.vkCmdCopyQueryPoolResults;
import static org.lwjgl.vulkan.VK10.vkCmdResetQueryPool;
import static org.lwjgl.vulkan.VK10.vkCmdWriteTimestamp;
import static org.lwjgl.vulkan.VK10.vkCreateQueryPool;
import static org.lwjgl.vulkan.VK10.vkDestroyQueryPool;

import dev.drawbridge.spi.Limits;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/** The pool of timestamp queries. Vulkan runs the commands on one query in order, so they need no barrier between them. */
final class Timestamps {
    private final long pool;

    Timestamps(Gpu gpu, Teardown teardown) {
        try (MemoryStack stack = stackPush()) {
            var info = VkQueryPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .queryType(VK_QUERY_TYPE_TIMESTAMP)
                    .queryCount(Limits.QUERIES);
            pool = Gpu.create("vkCreateQueryPool", out -> vkCreateQueryPool(gpu.device, info, null, out));
            teardown.add(() -> vkDestroyQueryPool(gpu.device, pool, null));
        }
    }

    void store(VkCommandBuffer commands, int query) {
        vkCmdResetQueryPool(commands, pool, query, 1);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, query);
    }

    void copy(VkCommandBuffer commands, int firstQuery, int queryCount, VulkanBuffer destination, long offset) {
        vkCmdCopyQueryPoolResults(
                commands,
                pool,
                firstQuery,
                queryCount,
                destination.handle,
                offset,
                Long.BYTES,
                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    }
}
