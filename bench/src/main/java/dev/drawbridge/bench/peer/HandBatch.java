package dev.drawbridge.bench.peer;

import static dev.drawbridge.bench.peer.PeerInstance.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
import static org.lwjgl.vulkan.VK10.VK_COMMAND_POOL_CREATE_TRANSIENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_FENCE_CREATE_SIGNALED_BIT;
import static org.lwjgl.vulkan.VK10.VK_NOT_READY;
import static org.lwjgl.vulkan.VK10.vkAllocateCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkBeginCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkCreateCommandPool;
import static org.lwjgl.vulkan.VK10.vkCreateFence;
import static org.lwjgl.vulkan.VK10.vkEndCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkGetFenceStatus;
import static org.lwjgl.vulkan.VK10.vkQueueSubmit;
import static org.lwjgl.vulkan.VK10.vkResetCommandPool;
import static org.lwjgl.vulkan.VK10.vkResetFences;
import static org.lwjgl.vulkan.VK10.vkWaitForFences;

import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkSubmitInfo;

/** A command buffer with a pool and a fence of its own. */
final class HandBatch {
    private final HandDevice gpu;
    private final long pool;
    private final long fence;
    private final VkCommandBuffer commands;

    HandBatch(HandDevice gpu) {
        this.gpu = gpu;
        try (MemoryStack stack = stackPush()) {
            var poolInfo = VkCommandPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .flags(VK_COMMAND_POOL_CREATE_TRANSIENT_BIT)
                    .queueFamilyIndex(gpu.queueFamily);
            pool = gpu.create(
                    "a command pool",
                    out -> vkCreateCommandPool(gpu.device, poolInfo, null, out),
                    VK10::vkDestroyCommandPool);
            var fenceInfo = VkFenceCreateInfo.calloc(stack).sType$Default().flags(VK_FENCE_CREATE_SIGNALED_BIT);
            fence = gpu.create("a fence", out -> vkCreateFence(gpu.device, fenceInfo, null, out), VK10::vkDestroyFence);
            var request = VkCommandBufferAllocateInfo.calloc(stack)
                    .sType$Default()
                    .commandPool(pool)
                    .commandBufferCount(1);
            PointerBuffer handle = stack.mallocPointer(1);
            check(vkAllocateCommandBuffers(gpu.device, request, handle), "vkAllocateCommandBuffers");
            commands = new VkCommandBuffer(handle.get(0), gpu.device);
        }
    }

    boolean isDone() {
        return vkGetFenceStatus(gpu.device, fence) != VK_NOT_READY;
    }

    void await() {
        check(vkWaitForFences(gpu.device, fence, true, Long.MAX_VALUE), "vkWaitForFences");
    }

    /** The last submit must be done. */
    VkCommandBuffer begin() {
        check(vkResetCommandPool(gpu.device, pool, 0), "vkResetCommandPool");
        try (MemoryStack stack = stackPush()) {
            var info = VkCommandBufferBeginInfo.calloc(stack)
                    .sType$Default()
                    .flags(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
            check(vkBeginCommandBuffer(commands, info), "vkBeginCommandBuffer");
        }
        return commands;
    }

    void submit() {
        check(vkEndCommandBuffer(commands), "vkEndCommandBuffer");
        check(vkResetFences(gpu.device, fence), "vkResetFences");
        try (MemoryStack stack = stackPush()) {
            var info = VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(commands));
            check(vkQueueSubmit(gpu.queue, info, fence), "vkQueueSubmit");
        }
    }
}
