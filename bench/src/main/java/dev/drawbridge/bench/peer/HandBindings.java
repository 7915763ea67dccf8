package dev.drawbridge.bench.peer;

import static dev.drawbridge.bench.peer.PeerInstance.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_LOD_CLAMP_NONE;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.vkAllocateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineLayout;
import static org.lwjgl.vulkan.VK10.vkCreateSampler;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;

import dev.drawbridge.bench.scene.DrawPrograms;
import java.util.Arrays;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkSamplerCreateInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** A pipeline layout of the hand-written loop, with a descriptor set for each texture: one call binds all that a draw needs. */
final class HandBindings {
    private static final String TEXTURE =
            "#define DB_TEXTURE(slot, type, name) layout(binding = 0) uniform type name\n";

    final long layout;
    final long[] sets;

    private final VkDevice device;
    private final long uniformRing;

    /** Uniforms lie at a dynamic offset in the ring, or are pushed if that is the null handle. */
    HandBindings(HandDevice gpu, long[] textureViews, long uniformRing) {
        this.uniformRing = uniformRing;
        device = gpu.device;
        try (MemoryStack stack = stackPush()) {
            var bindings = VkDescriptorSetLayoutBinding.calloc(2, stack);
            bindings.forEach(binding -> binding.descriptorCount(1).stageFlags(VK_SHADER_STAGE_FRAGMENT_BIT));
            bindings.get(0).binding(0).descriptorType(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
            bindings.get(1).binding(1).descriptorType(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC);
            var setInfo = VkDescriptorSetLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pBindings(bindings.limit(bindingCount()));
            long setLayout = gpu.create(
                    "a set layout",
                    out -> vkCreateDescriptorSetLayout(device, setInfo, null, out),
                    VK10::vkDestroyDescriptorSetLayout);
            var info = VkPipelineLayoutCreateInfo.calloc(stack).sType$Default().pSetLayouts(stack.longs(setLayout));
            if (uniformRing == VK_NULL_HANDLE) {
                info.pPushConstantRanges(VkPushConstantRange.calloc(1, stack)
                        .stageFlags(VK_SHADER_STAGE_FRAGMENT_BIT)
                        .size(DrawPrograms.UNIFORM_BYTES));
            }
            layout = gpu.create(
                    "a pipeline layout",
                    out -> vkCreatePipelineLayout(device, info, null, out),
                    VK10::vkDestroyPipelineLayout);

            var samplerInfo = VkSamplerCreateInfo.calloc(stack).sType$Default().maxLod(VK_LOD_CLAMP_NONE);
            long sampler = gpu.create(
                    "a sampler", out -> vkCreateSampler(device, samplerInfo, null, out), VK10::vkDestroySampler);
            long pool = pool(gpu, textureViews.length, stack);
            sets = Arrays.stream(textureViews)
                    .map(view -> descriptorSet(pool, setLayout, sampler, view))
                    .toArray();
        }
    }

    static boolean pushesUniforms(int program) {
        return DrawPrograms.uniformBytes(program) <= DrawPrograms.UNIFORM_BYTES;
    }

    /** Returns the prelude's macros for a program. */
    static String macros(int program) {
        return TEXTURE
                + "#define DB_UNIFORMS(slot) layout(%s) uniform\n"
                        .formatted(pushesUniforms(program) ? "push_constant" : "std140, binding = 1");
    }

    private int bindingCount() {
        return uniformRing == VK_NULL_HANDLE ? 1 : 2;
    }

    private long pool(HandDevice gpu, int count, MemoryStack stack) {
        var sizes = VkDescriptorPoolSize.calloc(2, stack);
        sizes.get(0).set(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count);
        sizes.get(1).set(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, count);
        var info = VkDescriptorPoolCreateInfo.calloc(stack)
                .sType$Default()
                .maxSets(count)
                .pPoolSizes(sizes.limit(bindingCount()));
        return gpu.create(
                "a descriptor pool",
                out -> vkCreateDescriptorPool(device, info, null, out),
                VK10::vkDestroyDescriptorPool);
    }

    private long descriptorSet(long pool, long setLayout, long sampler, long view) {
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
                    .descriptorType(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
                    .pImageInfo(VkDescriptorImageInfo.calloc(1, stack)
                            .sampler(sampler)
                            .imageView(view)
                            .imageLayout(VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL));
            writes.get(1)
                    .dstBinding(1)
                    .descriptorType(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC)
                    .pBufferInfo(VkDescriptorBufferInfo.calloc(1, stack)
                            .buffer(uniformRing)
                            .range(DrawPrograms.LARGE_UNIFORM_BYTES));
            vkUpdateDescriptorSets(device, writes.limit(bindingCount()), null);
            return set[0];
        }
    }
}
