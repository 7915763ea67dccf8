package dev.drawbridge.bench.peer;

import static dev.drawbridge.bench.peer.PeerInstance.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_CLEAR;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_DONT_CARE;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_DONT_CARE;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_STORE;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_VERTEX_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_CONTENTS_INLINE;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_EXTERNAL;
import static org.lwjgl.vulkan.VK10.vkAllocateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCmdBeginRenderPass;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkCreateFramebuffer;
import static org.lwjgl.vulkan.VK10.vkCreateGraphicsPipelines;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineLayout;
import static org.lwjgl.vulkan.VK10.vkCreateRenderPass;
import static org.lwjgl.vulkan.VK10.vkCreateSampler;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;

import dev.drawbridge.bench.scene.DrawList;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkAttachmentDescription;
import org.lwjgl.vulkan.VkAttachmentReference;
import org.lwjgl.vulkan.VkClearValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkFramebufferCreateInfo;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderPassBeginInfo;
import org.lwjgl.vulkan.VkRenderPassCreateInfo;
import org.lwjgl.vulkan.VkSamplerCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSubpassDependency;
import org.lwjgl.vulkan.VkSubpassDescription;
import org.lwjgl.vulkan.VkVertexInputAttributeDescription;
import org.lwjgl.vulkan.VkVertexInputBindingDescription;
import org.lwjgl.vulkan.VkViewport;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** All that the hand-written loop makes ahead of time: its pass, pipelines with no dynamic state, and descriptor sets. */
final class HandPass {
    private static final int FORMAT = VK_FORMAT_R8G8B8A8_UINT;
    private static final String MACROS = """
            #define DB_UNIFORMS(slot) layout(std140, binding = 0) uniform
            #define DB_TEXTURE(slot, type, name) layout(binding = 1) uniform type name
            """;

    final HandDevice.Image target;
    final long layout;
    final long[] pipelines = new long[DrawList.PROGRAMS];

    private final HandDevice gpu;
    private final VkDevice device;
    private final long renderPass;
    private final long framebuffer;
    private final long setLayout;

    HandPass(HandDevice gpu) {
        this.gpu = gpu;
        device = gpu.device;
        target =
                gpu.image(FORMAT, DrawList.SIDE, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        try (MemoryStack stack = stackPush()) {
            renderPass = renderPass(stack);
            var framebufferInfo = VkFramebufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .renderPass(renderPass)
                    .pAttachments(stack.longs(target.view()))
                    .width(DrawList.SIDE)
                    .height(DrawList.SIDE)
                    .layers(1);
            framebuffer = gpu.create(
                    "a framebuffer",
                    out -> vkCreateFramebuffer(device, framebufferInfo, null, out),
                    VK10::vkDestroyFramebuffer);
            setLayout = setLayout(stack);
            var layoutInfo =
                    VkPipelineLayoutCreateInfo.calloc(stack).sType$Default().pSetLayouts(stack.longs(setLayout));
            layout = gpu.create(
                    "a pipeline layout",
                    out -> vkCreatePipelineLayout(device, layoutInfo, null, out),
                    VK10::vkDestroyPipelineLayout);
            long vertex = module(PeerShaders.vertex(MACROS), stack);
            Arrays.setAll(
                    pipelines,
                    program -> pipeline(vertex, module(PeerShaders.fragment(MACROS, program), stack), stack));
        }
    }

    /** Clears the target too. */
    void begin(VkCommandBuffer commands) {
        try (MemoryStack stack = stackPush()) {
            var info = VkRenderPassBeginInfo.calloc(stack)
                    .sType$Default()
                    .renderPass(renderPass)
                    .framebuffer(framebuffer)
                    .pClearValues(VkClearValue.calloc(1, stack));
            info.renderArea().extent().set(DrawList.SIDE, DrawList.SIDE);
            vkCmdBeginRenderPass(commands, info, VK_SUBPASS_CONTENTS_INLINE);
        }
    }

    /** Returns a set for each texture, with the uniforms at a dynamic offset: one call binds all that a draw needs. */
    long[] descriptorSets(long uniformBuffer, long[] textureViews) {
        int count = textureViews.length;
        try (MemoryStack stack = stackPush()) {
            var samplerInfo = VkSamplerCreateInfo.calloc(stack).sType$Default();
            long sampler = gpu.create(
                    "a sampler", out -> vkCreateSampler(device, samplerInfo, null, out), VK10::vkDestroySampler);
            var sizes = VkDescriptorPoolSize.calloc(2, stack);
            sizes.get(0).set(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, count);
            sizes.get(1).set(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count);
            var poolInfo = VkDescriptorPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .maxSets(count)
                    .pPoolSizes(sizes);
            long pool = gpu.create(
                    "a descriptor pool",
                    out -> vkCreateDescriptorPool(device, poolInfo, null, out),
                    VK10::vkDestroyDescriptorPool);
            return Arrays.stream(textureViews)
                    .map(view -> descriptorSet(pool, uniformBuffer, sampler, view))
                    .toArray();
        }
    }

    private long descriptorSet(long pool, long uniformBuffer, long sampler, long view) {
        try (MemoryStack stack = stackPush()) {
            var request = VkDescriptorSetAllocateInfo.calloc(stack)
                    .sType$Default()
                    .descriptorPool(pool)
                    .pSetLayouts(stack.longs(setLayout));
            long[] set = {0};
            check(vkAllocateDescriptorSets(device, request, set), "vkAllocateDescriptorSets");
            var writes = VkWriteDescriptorSet.calloc(2, stack);
            writes.forEach(write -> write.sType$Default().dstSet(set[0]).descriptorCount(1));
            writes.get(0)
                    .dstBinding(0)
                    .descriptorType(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC)
                    .pBufferInfo(VkDescriptorBufferInfo.calloc(1, stack)
                            .buffer(uniformBuffer)
                            .range(DrawList.UNIFORM_BYTES));
            writes.get(1)
                    .dstBinding(1)
                    .descriptorType(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
                    .pImageInfo(VkDescriptorImageInfo.calloc(1, stack)
                            .sampler(sampler)
                            .imageView(view)
                            .imageLayout(VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL));
            vkUpdateDescriptorSets(device, writes, null);
            return set[0];
        }
    }

    private long renderPass(MemoryStack stack) {
        var info = VkRenderPassCreateInfo.calloc(stack)
                .sType$Default()
                .pAttachments(VkAttachmentDescription.calloc(1, stack)
                        .format(FORMAT)
                        .samples(VK_SAMPLE_COUNT_1_BIT)
                        .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR)
                        .storeOp(VK_ATTACHMENT_STORE_OP_STORE)
                        .stencilLoadOp(VK_ATTACHMENT_LOAD_OP_DONT_CARE)
                        .stencilStoreOp(VK_ATTACHMENT_STORE_OP_DONT_CARE)
                        .finalLayout(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL))
                .pSubpasses(VkSubpassDescription.calloc(1, stack)
                        .colorAttachmentCount(1)
                        .pColorAttachments(VkAttachmentReference.calloc(1, stack)
                                .layout(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL)))
                // Each frame draws over the one before.
                .pDependencies(VkSubpassDependency.calloc(1, stack)
                        .srcSubpass(VK_SUBPASS_EXTERNAL)
                        .srcStageMask(VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
                        .dstStageMask(VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
                        .srcAccessMask(VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT)
                        .dstAccessMask(VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT));
        return gpu.create(
                "a render pass", out -> vkCreateRenderPass(device, info, null, out), VK10::vkDestroyRenderPass);
    }

    private long setLayout(MemoryStack stack) {
        var bindings = VkDescriptorSetLayoutBinding.calloc(2, stack);
        bindings.forEach(binding -> binding.descriptorCount(1).stageFlags(VK_SHADER_STAGE_FRAGMENT_BIT));
        bindings.get(0).binding(0).descriptorType(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC);
        bindings.get(1).binding(1).descriptorType(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
        var info = VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(bindings);
        return gpu.create(
                "a set layout",
                out -> vkCreateDescriptorSetLayout(device, info, null, out),
                VK10::vkDestroyDescriptorSetLayout);
    }

    private long module(ByteBuffer spirv, MemoryStack stack) {
        var info = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(spirv);
        try {
            return gpu.create(
                    "a shader", out -> vkCreateShaderModule(device, info, null, out), VK10::vkDestroyShaderModule);
        } finally {
            Reference.reachabilityFence(spirv);
        }
    }

    private long pipeline(long vertex, long fragment, MemoryStack stack) {
        var stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
        stages.forEach(stage -> stage.sType$Default().pName(stack.UTF8("main")));
        stages.get(0).stage(VK_SHADER_STAGE_VERTEX_BIT).module(vertex);
        stages.get(1).stage(VK_SHADER_STAGE_FRAGMENT_BIT).module(fragment);
        var attributes = VkVertexInputAttributeDescription.calloc(2, stack);
        attributes.get(0).set(0, 0, VK_FORMAT_R32G32_SFLOAT, 0);
        attributes.get(1).set(1, 0, VK_FORMAT_R8G8B8A8_UNORM, 2 * Float.BYTES);
        var info = VkGraphicsPipelineCreateInfo.calloc(1, stack)
                .sType$Default()
                .pStages(stages)
                .pVertexInputState(VkPipelineVertexInputStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .pVertexBindingDescriptions(
                                VkVertexInputBindingDescription.calloc(1, stack).stride(DrawList.VERTEX_BYTES))
                        .pVertexAttributeDescriptions(attributes))
                .pInputAssemblyState(VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST))
                .pViewportState(VkPipelineViewportStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .viewportCount(1)
                        .pViewports(VkViewport.calloc(1, stack)
                                .width(DrawList.SIDE)
                                .height(DrawList.SIDE)
                                .maxDepth(1))
                        .scissorCount(1)
                        .pScissors(
                                VkRect2D.calloc(1, stack).extent(extent -> extent.set(DrawList.SIDE, DrawList.SIDE))))
                .pRasterizationState(VkPipelineRasterizationStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .lineWidth(1))
                .pMultisampleState(VkPipelineMultisampleStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .rasterizationSamples(VK_SAMPLE_COUNT_1_BIT))
                .pColorBlendState(VkPipelineColorBlendStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .pAttachments(VkPipelineColorBlendAttachmentState.calloc(1, stack)
                                .colorWriteMask(0b1111)))
                .layout(layout)
                .renderPass(renderPass);
        return gpu.create(
                "a pipeline",
                out -> vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, info, null, out),
                VK10::vkDestroyPipeline);
    }
}
