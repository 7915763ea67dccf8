package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_CONTENTS_INLINE;
import static org.lwjgl.vulkan.VK10.nvkCmdBeginRenderPass;
import static org.lwjgl.vulkan.VK10.nvkCmdClearAttachments;
import static org.lwjgl.vulkan.VK10.nvkCmdPipelineBarrier;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.RenderPass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VkClearAttachment;
import org.lwjgl.vulkan.VkClearRect;
import org.lwjgl.vulkan.VkClearValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkRenderPassBeginInfo;

/** Begins and ends render passes, and encodes what acts on their attachments. */
final class PassEncoder {
    private final RenderPasses renderPasses;
    private final Framebuffers framebuffers;
    private final BindingEncoder bindings;
    private final @Nullable Validation validation;
    private final VulkanImage[] attachments = new VulkanImage[Limits.TARGET_SLOTS];
    private final long beginInfo;
    private final long clearValues;
    private final long clearAttachment;
    private final long clearRect;
    private final long ownPixelBarriers;
    private final long otherBarrier;

    private boolean open;
    private int attachmentCount;
    private int ownPixelCount;
    private int otherBarrierCount;
    private int ownPixelStages;
    private int ownPixelDependencyFlags;

    PassEncoder(Gpu gpu, RenderPasses renderPasses, BindingEncoder bindings, Teardown teardown) {
        this.renderPasses = renderPasses;
        this.bindings = bindings;
        framebuffers = new Framebuffers(gpu, teardown);
        validation = gpu.adapter.validation;
        beginInfo = teardown.allocate(VkRenderPassBeginInfo.SIZEOF);
        clearValues = teardown.allocate(Limits.TARGET_SLOTS * VkClearValue.SIZEOF);
        clearAttachment = teardown.allocate(VkClearAttachment.SIZEOF);
        clearRect = teardown.allocate(VkClearRect.SIZEOF);
        ownPixelBarriers = teardown.allocate(Limits.COLOR_SLOTS * VkImageMemoryBarrier.SIZEOF);
        otherBarrier = teardown.allocate(VkMemoryBarrier.SIZEOF);
        VkMemoryBarrier.create(otherBarrier).sType$Default();
        VkRenderPassBeginInfo.create(beginInfo)
                .sType$Default()
                .pClearValues(VkClearValue.create(clearValues, Limits.TARGET_SLOTS));
        VkClearRect.nlayerCount(clearRect, 1);
        for (VkImageMemoryBarrier barrier : VkImageMemoryBarrier.create(ownPixelBarriers, Limits.COLOR_SLOTS)) {
            barrier.srcAccessMask(PassFamily.OWN_PIXEL_EARLIER_ACCESS).dstAccessMask(PassFamily.OWN_PIXEL_LATER_ACCESS);
        }
    }

    void begin(VkCommandBuffer commands, RenderPass pass) {
        PassFamily family = renderPasses.familyOf(pass);
        ownPixelDependencyFlags = family.ownPixelDependencyFlags;
        ownPixelStages = family.ownPixelStages;
        otherBarrierCount = family.otherEarlierAccess == 0 ? 0 : 1;
        VkMemoryBarrier.nsrcAccessMask(otherBarrier, family.otherEarlierAccess);
        VkMemoryBarrier.ndstAccessMask(otherBarrier, family.otherLaterAccess);
        int clears = PassFamily.NO_ASPECTS;
        int discards = PassFamily.NO_ASPECTS;
        for (int slot : family.slots) {
            ClearValue clear = pass.loadClear(slot);
            clears |= PassFamily.aspectBits(slot, clear.aspects);
            discards |= PassFamily.aspectBits(slot, pass.discardedAspects(slot));
            Structs.putClearValue(clearValues + (long) attachmentCount * VkClearValue.SIZEOF, clear);
            attach(family, slot, (VulkanImage) Objects.requireNonNull(pass.attachment(slot)));
        }
        VkRenderPassBeginInfo.nrenderPass(beginInfo, family.renderPass(clears, discards));
        VkRenderPassBeginInfo.nframebuffer(
                beginInfo, framebuffers.get(family, attachments, pass.width(), pass.height()));
        VkRenderPassBeginInfo.nclearValueCount(beginInfo, clears == PassFamily.NO_ASPECTS ? 0 : attachmentCount);
        Structs.putRect(beginInfo + VkRenderPassBeginInfo.RENDERAREA, 0, 0, pass.width(), pass.height());
        nvkCmdBeginRenderPass(commands, beginInfo, VK_SUBPASS_CONTENTS_INLINE);
        announce(family);
        open = true;
    }

    /** Those of colours are image barriers because MoltenVK 1.2 ignores a global one inside a pass. */
    void ownPixelBarrier(VkCommandBuffer commands) {
        nvkCmdPipelineBarrier(
                commands,
                ownPixelStages,
                ownPixelStages,
                ownPixelDependencyFlags,
                otherBarrierCount,
                otherBarrier,
                0,
                NULL,
                ownPixelCount,
                ownPixelBarriers);
    }

    void clear(VkCommandBuffer commands, int slot, ClearValue value, int x, int y, int width, int height) {
        VkClearAttachment.naspectMask(clearAttachment, Formats.aspectMask(value.aspects));
        VkClearAttachment.ncolorAttachment(clearAttachment, slot == Limits.DEPTH_SLOT ? 0 : slot);
        Structs.putClearValue(clearAttachment + VkClearAttachment.CLEARVALUE, value);
        Structs.putRect(clearRect + VkClearRect.RECT, x, y, width, height);
        nvkCmdClearAttachments(commands, 1, clearAttachment, 1, clearRect);
    }

    boolean isOpen() {
        return open;
    }

    void end(VkCommandBuffer commands) {
        vkCmdEndRenderPass(commands);
        reset();
    }

    /** Forgets the open pass, also one of a batch that was never finished. */
    void reset() {
        for (int index = 0; index < attachmentCount; index++) {
            attachments[index].layout = VK_IMAGE_LAYOUT_GENERAL;
        }
        open = false;
        attachmentCount = 0;
        ownPixelCount = 0;
        announce(null);
    }

    private void announce(@Nullable PassFamily openPass) {
        if (validation != null) {
            validation.setOpenPass(openPass);
        }
    }

    private void attach(PassFamily family, int slot, VulkanImage image) {
        attachments[attachmentCount++] = image;
        image.layout = family.layout(slot);
        if ((family.shape.ownPixelMask() >> slot & 1) == 0) {
            return;
        }
        bindings.inputAttachment(slot, image);
        if (slot != Limits.DEPTH_SLOT) {
            image.writeBarrier(
                    ownPixelBarriers + (long) ownPixelCount++ * VkImageMemoryBarrier.SIZEOF,
                    image.layout,
                    image.layout);
        }
    }
}
