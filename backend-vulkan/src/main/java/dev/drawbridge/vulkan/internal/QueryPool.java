package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_64_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_WAIT_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdCopyQueryPoolResults;
import static org.lwjgl.vulkan.VK10.vkCmdResetQueryPool;
import static org.lwjgl.vulkan.VK10.vkCmdWriteTimestamp;
import static org.lwjgl.vulkan.VK10.vkCreateQueryPool;
import static org.lwjgl.vulkan.VK10.vkDestroyQueryPool;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/** Queries of one type. Vulkan runs the commands on one query in order, so they need no barrier between them. */
final class QueryPool {
    final long handle;

    QueryPool(Gpu gpu, int type, int queries, Teardown teardown) {
        try (MemoryStack stack = stackPush()) {
            var info = VkQueryPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .queryType(type)
                    .queryCount(queries);
            handle = Gpu.create("vkCreateQueryPool", out -> vkCreateQueryPool(gpu.device, info, null, out));
            teardown.add(() -> vkDestroyQueryPool(gpu.device, handle, null));
        }
    }

    void storeTimestamp(VkCommandBuffer commands, int query) {
        vkCmdResetQueryPool(commands, handle, query, 1);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, handle, query);
    }

    void copy(VkCommandBuffer commands, int firstQuery, int queryCount, VulkanBuffer destination, long offset) {
        vkCmdCopyQueryPoolResults(
                commands,
                handle,
                firstQuery,
                queryCount,
                destination.handle,
                offset,
                Long.BYTES,
                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    }
}
