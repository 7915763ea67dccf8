package dev.drawbridge.bench.peer;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_COLOR_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_CLEAR;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_DONT_CARE;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_DONT_CARE;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_STORE;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_D16_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_CONTENTS_INLINE;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_EXTERNAL;
import static org.lwjgl.vulkan.VK10.vkCmdBeginRenderPass;
import static org.lwjgl.vulkan.VK10.vkCmdSetScissor;
import static org.lwjgl.vulkan.VK10.vkCmdSetViewport;
import static org.lwjgl.vulkan.VK10.vkCreateFramebuffer;
import static org.lwjgl.vulkan.VK10.vkCreateRenderPass;

import dev.drawbridge.bench.scene.DrawList;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkAttachmentDescription;
import org.lwjgl.vulkan.VkAttachmentReference;
import org.lwjgl.vulkan.VkClearValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkFramebufferCreateInfo;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderPassBeginInfo;
import org.lwjgl.vulkan.VkRenderPassCreateInfo;
import org.lwjgl.vulkan.VkSubpassDependency;
import org.lwjgl.vulkan.VkSubpassDescription;
import org.lwjgl.vulkan.VkViewport;

/** The hand-written loop's targets, and its render passes without depth and with it. */
final class HandPass {
    private static final int COLOR_FORMAT = VK_FORMAT_R8G8B8A8_UNORM;
    private static final int DEPTH_FORMAT = VK_FORMAT_D16_UNORM;
    private static final int STAGES = VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT
            | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT
            | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    private static final int READS = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    private static final int WRITES =
            VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;

    private record Pass(long handle, long framebuffer) {}

    final HandDevice.Image target;

    private final Pass flat;
    private final Pass deep;

    HandPass(HandDevice gpu) {
        target = gpu.image(
                COLOR_FORMAT, DrawList.SIDE, 1, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        HandDevice.Image depth = gpu.image(DEPTH_FORMAT, DrawList.SIDE, 1, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        flat = pass(gpu, target.view());
        deep = pass(gpu, target.view(), depth.view());
    }

    long handle(boolean hasDepth) {
        return (hasDepth ? deep : flat).handle;
    }

    /** Clears the targets too, and sets the viewport and the scissor to all of them. */
    void begin(VkCommandBuffer commands, boolean hasDepth) {
        try (MemoryStack stack = stackPush()) {
            var clears = VkClearValue.calloc(2, stack);
            clears.get(1).depthStencil().depth(1);
            var whole = VkRect2D.calloc(1, stack).extent(extent -> extent.set(DrawList.SIDE, DrawList.SIDE));
            Pass pass = hasDepth ? deep : flat;
            var info = VkRenderPassBeginInfo.calloc(stack)
                    .sType$Default()
                    .renderPass(pass.handle)
                    .framebuffer(pass.framebuffer)
                    .renderArea(whole.get(0))
                    .pClearValues(clears.limit(hasDepth ? 2 : 1));
            vkCmdBeginRenderPass(commands, info, VK_SUBPASS_CONTENTS_INLINE);
            vkCmdSetViewport(
                    commands,
                    0,
                    VkViewport.calloc(1, stack)
                            .width(DrawList.SIDE)
                            .height(DrawList.SIDE)
                            .maxDepth(1));
            vkCmdSetScissor(commands, 0, whole);
        }
    }

    /** Takes the colour view, and then any depth view. */
    private static Pass pass(HandDevice gpu, long... views) {
        try (MemoryStack stack = stackPush()) {
            var attachments = VkAttachmentDescription.calloc(2, stack);
            attachments.forEach(attachment -> attachment
                    .samples(VK_SAMPLE_COUNT_1_BIT)
                    .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR)
                    .storeOp(VK_ATTACHMENT_STORE_OP_STORE)
                    .stencilLoadOp(VK_ATTACHMENT_LOAD_OP_DONT_CARE)
                    .stencilStoreOp(VK_ATTACHMENT_STORE_OP_DONT_CARE));
            attachments.get(0).format(COLOR_FORMAT).finalLayout(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
            attachments.get(1).format(DEPTH_FORMAT).finalLayout(VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
            var subpass = VkSubpassDescription.calloc(1, stack)
                    .colorAttachmentCount(1)
                    .pColorAttachments(
                            VkAttachmentReference.calloc(1, stack).layout(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL));
            if (views.length > 1) {
                subpass.pDepthStencilAttachment(
                        VkAttachmentReference.calloc(stack).set(1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL));
            }
            var info = VkRenderPassCreateInfo.calloc(stack)
                    .sType$Default()
                    .pAttachments(attachments.limit(views.length))
                    .pSubpasses(subpass)
                    // Each frame draws over the one before.
                    .pDependencies(VkSubpassDependency.calloc(1, stack)
                            .srcSubpass(VK_SUBPASS_EXTERNAL)
                            .srcStageMask(STAGES)
                            .dstStageMask(STAGES)
                            .srcAccessMask(WRITES)
                            .dstAccessMask(READS | WRITES));
            long handle = gpu.create(
                    "a render pass", out -> vkCreateRenderPass(gpu.device, info, null, out), VK10::vkDestroyRenderPass);
            var framebufferInfo = VkFramebufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .renderPass(handle)
                    .pAttachments(stack.longs(views))
                    .width(DrawList.SIDE)
                    .height(DrawList.SIDE)
                    .layers(1);
            return new Pass(
                    handle,
                    gpu.create(
                            "a framebuffer",
                            out -> vkCreateFramebuffer(gpu.device, framebufferInfo, null, out),
                            VK10::vkDestroyFramebuffer));
        }
    }
}
