package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTAttachmentFeedbackLoopLayout.VK_DEPENDENCY_FEEDBACK_LOOP_BIT_EXT;
import static org.lwjgl.vulkan.EXTAttachmentFeedbackLoopLayout.VK_IMAGE_LAYOUT_ATTACHMENT_FEEDBACK_LOOP_OPTIMAL_EXT;
import static org.lwjgl.vulkan.EXTRasterizationOrderAttachmentAccess.VK_SUBPASS_DESCRIPTION_RASTERIZATION_ORDER_ATTACHMENT_COLOR_ACCESS_BIT_EXT;
import static org.lwjgl.vulkan.EXTRasterizationOrderAttachmentAccess.VK_SUBPASS_DESCRIPTION_RASTERIZATION_ORDER_ATTACHMENT_DEPTH_ACCESS_BIT_EXT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_INPUT_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_SHADER_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_SHADER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_CLEAR;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_LOAD;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_DONT_CARE;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_STORE;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_UNUSED;
import static org.lwjgl.vulkan.VK10.VK_DEPENDENCY_BY_REGION_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_EXTERNAL;
import static org.lwjgl.vulkan.VK10.vkCreateRenderPass;
import static org.lwjgl.vulkan.VK10.vkDestroyRenderPass;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.PassShape;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkAttachmentDescription;
import org.lwjgl.vulkan.VkAttachmentReference;
import org.lwjgl.vulkan.VkRenderPassCreateInfo;
import org.lwjgl.vulkan.VkSubpassDependency;
import org.lwjgl.vulkan.VkSubpassDescription;

/**
 * The render passes of one shape. They differ only in what they clear and store, so they share pipelines and framebuffers.
 * Attachments are numbered by rising slot, without the gaps.
 */
final class PassFamily {
    static final int NO_ASPECTS = 0;

    // The two-way dependency of colours' own-pixel reads. Its masks are narrow because KosmicKrisp ends the pass for
    // wider ones.
    private static final int COLOR_STAGES =
            VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    static final int OWN_PIXEL_EARLIER_ACCESS = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    static final int OWN_PIXEL_LATER_ACCESS =
            VK_ACCESS_INPUT_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;

    private static final int TEST_STAGES =
            VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;

    final PassShape shape;

    /** The slot of each attachment. */
    final int[] slots;

    /**
     * The colour slots up to the last one used, gaps included, and at least one: after a pipeline with none, lavapipe 26.2
     * applies slot 0's write mask to every slot.
     */
    final int colorCount;

    final boolean ordered;
    final boolean ordersDepth;
    final int ownPixelDependencyFlags;
    final int ownPixelStages;

    /** What the dependency has beside colours, for depth and the ledger; 0 where it has nothing. */
    final int otherEarlierAccess;

    final int otherLaterAccess;

    private final Gpu gpu;
    private final Long2LongMap byActions = new Long2LongOpenHashMap();

    PassFamily(Gpu gpu, PassShape shape) {
        this.gpu = gpu;
        this.shape = shape;
        slots = shape.formats().keySet().stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        colorCount = Arrays.stream(slots)
                        .filter(slot -> slot != Limits.DEPTH_SLOT)
                        .max()
                        .orElse(0)
                + 1;
        // Without the feature, the order comes from shaders that the Metal backend hands over as MSL.
        ordered = shape.ordered() && shape.ownPixelMask() != 0 && gpu.adapter.features.orderedAttachmentReads;
        boolean depth = Slots.has(shape.ownPixelMask(), Limits.DEPTH_SLOT);
        boolean ledger = Slots.has(shape.ownPixelMask(), Limits.LEDGER_SLOT);
        ordersDepth = ordered && depth;
        ownPixelStages = COLOR_STAGES | (depth ? TEST_STAGES : 0);
        otherEarlierAccess =
                (depth ? VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT : 0) | (ledger ? VK_ACCESS_SHADER_WRITE_BIT : 0);
        otherLaterAccess = otherEarlierAccess
                | (depth ? VK_ACCESS_INPUT_ATTACHMENT_READ_BIT : 0)
                | (ledger ? VK_ACCESS_SHADER_READ_BIT : 0);
        ownPixelDependencyFlags = VK_DEPENDENCY_BY_REGION_BIT
                | ((shape.ownPixelMask() & shape.sampledMask()) != 0 ? VK_DEPENDENCY_FEEDBACK_LOOP_BIT_EXT : 0);
    }

    /** Returns the bits by which {@link #renderPass} knows these {@link ClearValue#aspects} of a slot. */
    static int aspectBits(int slot, int aspects) {
        return aspects << (3 * slot);
    }

    synchronized long renderPass(int clears, int discards) {
        long actions = (long) discards << Integer.SIZE | clears;
        long handle = byActions.get(actions);
        if (handle == VK_NULL_HANDLE) {
            handle = create(clears, discards);
            byActions.put(actions, handle);
        }
        return handle;
    }

    /** Returns the layout that an attachment has inside the pass. */
    int layout(int slot) {
        return (shape.sampledMask() >> slot & 1) != 0
                ? VK_IMAGE_LAYOUT_ATTACHMENT_FEEDBACK_LOOP_OPTIMAL_EXT
                : VK_IMAGE_LAYOUT_GENERAL;
    }

    void destroy() {
        byActions.values().forEach((long handle) -> vkDestroyRenderPass(gpu.device, handle, null));
    }

    private long create(int clears, int discards) {
        try (MemoryStack stack = stackPush()) {
            var info = VkRenderPassCreateInfo.calloc(stack)
                    .sType$Default()
                    .pAttachments(attachments(clears, discards, stack))
                    .pSubpasses(subpass(stack))
                    .pDependencies(dependencies(stack));
            return Gpu.create("vkCreateRenderPass", out -> vkCreateRenderPass(gpu.device, info, null, out));
        }
    }

    private VkAttachmentDescription.Buffer attachments(int clears, int discards, MemoryStack stack) {
        var attachments = VkAttachmentDescription.calloc(slots.length, stack);
        for (int slot : slots) {
            attachments
                    .get()
                    .format(gpu.adapter.formats.of(
                            Objects.requireNonNull(shape.formats().get(slot)), shape.samples()))
                    .samples(Formats.sampleCount(shape.samples()))
                    .loadOp(loadOp(clears & aspectBits(slot, ClearValue.COLOR | ClearValue.DEPTH)))
                    .storeOp(storeOp(discards & aspectBits(slot, ClearValue.COLOR | ClearValue.DEPTH)))
                    .stencilLoadOp(loadOp(clears & aspectBits(slot, ClearValue.STENCIL)))
                    .stencilStoreOp(storeOp(discards & aspectBits(slot, ClearValue.STENCIL)))
                    .initialLayout(VK_IMAGE_LAYOUT_GENERAL)
                    .finalLayout(VK_IMAGE_LAYOUT_GENERAL);
        }
        return attachments.flip();
    }

    private static int storeOp(int discards) {
        return discards != 0 ? VK_ATTACHMENT_STORE_OP_DONT_CARE : VK_ATTACHMENT_STORE_OP_STORE;
    }

    private static int loadOp(int clears) {
        return clears != 0 ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
    }

    private VkSubpassDescription.Buffer subpass(MemoryStack stack) {
        int depth = Arrays.binarySearch(slots, Limits.DEPTH_SLOT);
        return VkSubpassDescription.calloc(1, stack)
                .flags((ordered ? VK_SUBPASS_DESCRIPTION_RASTERIZATION_ORDER_ATTACHMENT_COLOR_ACCESS_BIT_EXT : 0)
                        | (ordersDepth
                                ? VK_SUBPASS_DESCRIPTION_RASTERIZATION_ORDER_ATTACHMENT_DEPTH_ACCESS_BIT_EXT
                                : 0))
                .pipelineBindPoint(VK_PIPELINE_BIND_POINT_GRAPHICS)
                .colorAttachmentCount(colorCount)
                .pColorAttachments(references((1 << colorCount) - 1, stack))
                .pInputAttachments(references(shape.ownPixelMask() & ~(1 << Limits.LEDGER_SLOT), stack))
                .pDepthStencilAttachment(
                        depth < 0 ? null : VkAttachmentReference.calloc(stack).set(depth, VK_IMAGE_LAYOUT_GENERAL));
    }

    /** Lists the attachments of some slots, each at the index of its slot. */
    private VkAttachmentReference.Buffer references(int slotMask, MemoryStack stack) {
        var references = VkAttachmentReference.calloc(Integer.SIZE - Integer.numberOfLeadingZeros(slotMask), stack);
        for (int slot = 0; slot < references.capacity(); slot++) {
            int index = Arrays.binarySearch(slots, slot);
            boolean used = index >= 0 && (slotMask >> slot & 1) != 0;
            references.get(slot).set(used ? index : VK_ATTACHMENT_UNUSED, layout(slot));
        }
        return references;
    }

    private VkSubpassDependency.Buffer dependencies(MemoryStack stack) {
        var dependencies = VkSubpassDependency.calloc(3, stack);
        if (shape.ownPixelMask() != 0 && !ordered) {
            dependencies
                    .get()
                    .set(
                            0,
                            0,
                            ownPixelStages,
                            ownPixelStages,
                            OWN_PIXEL_EARLIER_ACCESS | otherEarlierAccess,
                            OWN_PIXEL_LATER_ACCESS | otherLaterAccess,
                            ownPixelDependencyFlags);
        }
        if (shape.sampledMask() != 0) {
            // A change of layout writes the whole image. The planner knows nothing of it, so the pass fences itself.
            int outside = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
            int inside = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
            dependencies
                    .get()
                    .set(VK_SUBPASS_EXTERNAL, 0, outside, inside, VK_ACCESS_MEMORY_WRITE_BIT, Barriers.PASS_ACCESS, 0);
            dependencies
                    .get()
                    .set(0, VK_SUBPASS_EXTERNAL, inside, outside, VK_ACCESS_MEMORY_WRITE_BIT, Barriers.BATCH_ACCESS, 0);
        }
        return dependencies.flip();
    }
}
