package dev.drawbridge.vulkan.internal;

import static org.lwjgl.util.spvc.Spv.SpvCapabilityClipDistance;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityCullDistance;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityDemoteToHelperInvocation;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityDerivativeControl;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityDeviceGroup;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityDrawParameters;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityFloat16;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityFloat64;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityImage1D;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityImageBuffer;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityImageGatherExtended;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityImageQuery;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityInputAttachment;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityInt16;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityInt64;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityInt64Atomics;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityInt8;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityInterpolationFunction;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityMatrix;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityMinLod;
import static org.lwjgl.util.spvc.Spv.SpvCapabilitySampleRateShading;
import static org.lwjgl.util.spvc.Spv.SpvCapabilitySampled1D;
import static org.lwjgl.util.spvc.Spv.SpvCapabilitySampledBuffer;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityShader;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityShaderNonUniform;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStorageBuffer16BitAccess;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStorageBuffer8BitAccess;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStorageImageExtendedFormats;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStorageImageReadWithoutFormat;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStorageImageWriteWithoutFormat;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStorageInputOutput16;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStoragePushConstant16;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityStoragePushConstant8;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityUniformAndStorageBuffer16BitAccess;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityUniformAndStorageBuffer8BitAccess;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityVulkanMemoryModel;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityVulkanMemoryModelDeviceScope;
import static org.lwjgl.vulkan.EXTShaderDemoteToHelperInvocation.VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRShaderTerminateInvocation.VK_KHR_SHADER_TERMINATE_INVOCATION_EXTENSION_NAME;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceShaderDemoteToHelperInvocationFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceShaderTerminateInvocationFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;

/** The features that an emulator's shaders may use, which cost nothing unused, and the SPIR-V that each allows. */
final class ShaderFeatures {
    private static final String ALWAYS = "";

    /** Those that are part of Vulkan 1.2. What needs a feature as well has a capability. */
    private static final Set<String> CORE_EXTENSIONS = Set.of(
            "SPV_EXT_descriptor_indexing",
            "SPV_EXT_physical_storage_buffer",
            "SPV_EXT_shader_viewport_index_layer",
            "SPV_KHR_16bit_storage",
            "SPV_KHR_8bit_storage",
            "SPV_KHR_device_group",
            "SPV_KHR_float_controls",
            "SPV_KHR_multiview",
            "SPV_KHR_no_integer_wrap_decoration",
            "SPV_KHR_physical_storage_buffer",
            "SPV_KHR_shader_draw_parameters",
            "SPV_KHR_storage_buffer_storage_class",
            "SPV_KHR_variable_pointers",
            "SPV_KHR_vulkan_memory_model");

    final boolean demote;
    private final boolean terminate;
    private final boolean memoryModel;
    private final VkPhysicalDeviceFeatures core;
    private final VkPhysicalDeviceVulkan11Features core11;
    private final VkPhysicalDeviceVulkan12Features core12;

    ShaderFeatures(Offer offer) {
        core = offer.core();
        core11 = offer.query(VkPhysicalDeviceVulkan11Features.create().sType$Default());
        core12 = offer.query(VkPhysicalDeviceVulkan12Features.create().sType$Default());
        Set<String> listed = offer.extensions();
        demote = listed.contains(VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME)
                && offer.query(VkPhysicalDeviceShaderDemoteToHelperInvocationFeaturesEXT.create()
                                .sType$Default())
                        .shaderDemoteToHelperInvocation();
        terminate = listed.contains(VK_KHR_SHADER_TERMINATE_INVOCATION_EXTENSION_NAME)
                && offer.query(VkPhysicalDeviceShaderTerminateInvocationFeaturesKHR.create()
                                .sType$Default())
                        .shaderTerminateInvocation();
        // Alone, the first would forbid the scope that GLSL's atomics have.
        memoryModel = core12.vulkanMemoryModel() && core12.vulkanMemoryModelDeviceScope();
    }

    boolean scalarBlocks() {
        return core12.scalarBlockLayout();
    }

    boolean allowsExtension(String name) {
        return switch (name) {
            case "SPV_KHR_terminate_invocation" -> terminate;
            // Their capabilities decide.
            case "SPV_EXT_demote_to_helper_invocation", "SPV_EXT_fragment_shader_interlock" -> true;
            default -> CORE_EXTENSIONS.contains(name);
        };
    }

    /** Returns the Vulkan feature that a capability needs and that is off, no text if it lacks none, or null if it is never taken. */
    @Nullable
    String lackedBy(int capability) {
        return switch (capability) {
            case SpvCapabilityMatrix,
                    SpvCapabilityShader,
                    SpvCapabilityInputAttachment,
                    SpvCapabilitySampled1D,
                    SpvCapabilityImage1D,
                    SpvCapabilitySampledBuffer,
                    SpvCapabilityImageBuffer,
                    SpvCapabilityImageQuery,
                    SpvCapabilityDerivativeControl,
                    SpvCapabilityStorageImageExtendedFormats,
                    SpvCapabilityDeviceGroup,
                    SpvCapabilityShaderNonUniform -> ALWAYS;
            case SpvCapabilityFloat16 -> unless(core12.shaderFloat16(), "shaderFloat16");
            case SpvCapabilityFloat64 -> unless(core.shaderFloat64(), "shaderFloat64");
            case SpvCapabilityInt8 -> unless(core12.shaderInt8(), "shaderInt8");
            case SpvCapabilityInt16 -> unless(core.shaderInt16(), "shaderInt16");
            case SpvCapabilityInt64 -> unless(core.shaderInt64(), "shaderInt64");
            case SpvCapabilityInt64Atomics -> unless(core12.shaderBufferInt64Atomics(), "shaderBufferInt64Atomics");
            case SpvCapabilityImageGatherExtended ->
                unless(core.shaderImageGatherExtended(), "shaderImageGatherExtended");
            case SpvCapabilityMinLod -> unless(core.shaderResourceMinLod(), "shaderResourceMinLod");
            case SpvCapabilityClipDistance -> unless(core.shaderClipDistance(), "shaderClipDistance");
            case SpvCapabilityCullDistance -> unless(core.shaderCullDistance(), "shaderCullDistance");
            case SpvCapabilitySampleRateShading, SpvCapabilityInterpolationFunction ->
                unless(core.sampleRateShading(), "sampleRateShading");
            case SpvCapabilityDrawParameters -> unless(core11.shaderDrawParameters(), "shaderDrawParameters");
            case SpvCapabilityDemoteToHelperInvocation -> unless(demote, "shaderDemoteToHelperInvocation");
            case SpvCapabilityVulkanMemoryModel, SpvCapabilityVulkanMemoryModelDeviceScope ->
                unless(memoryModel, "vulkanMemoryModelDeviceScope");
            default -> lackedByStorage(capability);
        };
    }

    private @Nullable String lackedByStorage(int capability) {
        return switch (capability) {
            case SpvCapabilityStorageBuffer16BitAccess ->
                unless(core11.storageBuffer16BitAccess(), "storageBuffer16BitAccess");
            case SpvCapabilityUniformAndStorageBuffer16BitAccess ->
                unless(core11.uniformAndStorageBuffer16BitAccess(), "uniformAndStorageBuffer16BitAccess");
            case SpvCapabilityStoragePushConstant16 -> unless(core11.storagePushConstant16(), "storagePushConstant16");
            case SpvCapabilityStorageInputOutput16 -> unless(core11.storageInputOutput16(), "storageInputOutput16");
            case SpvCapabilityStorageBuffer8BitAccess ->
                unless(core12.storageBuffer8BitAccess(), "storageBuffer8BitAccess");
            case SpvCapabilityUniformAndStorageBuffer8BitAccess ->
                unless(core12.uniformAndStorageBuffer8BitAccess(), "uniformAndStorageBuffer8BitAccess");
            case SpvCapabilityStoragePushConstant8 -> unless(core12.storagePushConstant8(), "storagePushConstant8");
            case SpvCapabilityStorageImageReadWithoutFormat ->
                unless(core.shaderStorageImageReadWithoutFormat(), "shaderStorageImageReadWithoutFormat");
            case SpvCapabilityStorageImageWriteWithoutFormat ->
                unless(core.shaderStorageImageWriteWithoutFormat(), "shaderStorageImageWriteWithoutFormat");
            default -> null;
        };
    }

    private static String unless(boolean enabled, String feature) {
        return enabled ? ALWAYS : feature;
    }

    /** Adds its own to the features and extensions of a device about to be made. */
    void enable(
            VkDeviceCreateInfo info,
            VkPhysicalDeviceFeatures enabled,
            VkPhysicalDeviceVulkan12Features enabled12,
            List<String> extensions,
            MemoryStack stack) {
        enabled.sampleRateShading(core.sampleRateShading())
                .shaderImageGatherExtended(core.shaderImageGatherExtended())
                .shaderResourceMinLod(core.shaderResourceMinLod())
                .shaderStorageImageReadWithoutFormat(core.shaderStorageImageReadWithoutFormat())
                .shaderStorageImageWriteWithoutFormat(core.shaderStorageImageWriteWithoutFormat())
                .shaderClipDistance(core.shaderClipDistance())
                .shaderCullDistance(core.shaderCullDistance())
                .shaderFloat64(core.shaderFloat64())
                .shaderInt64(core.shaderInt64())
                .shaderInt16(core.shaderInt16());
        info.pNext(VkPhysicalDeviceVulkan11Features.calloc(stack)
                .sType$Default()
                .storageBuffer16BitAccess(core11.storageBuffer16BitAccess())
                .uniformAndStorageBuffer16BitAccess(core11.uniformAndStorageBuffer16BitAccess())
                .storagePushConstant16(core11.storagePushConstant16())
                .storageInputOutput16(core11.storageInputOutput16())
                .shaderDrawParameters(core11.shaderDrawParameters()));
        enabled12
                .storageBuffer8BitAccess(core12.storageBuffer8BitAccess())
                .uniformAndStorageBuffer8BitAccess(core12.uniformAndStorageBuffer8BitAccess())
                .storagePushConstant8(core12.storagePushConstant8())
                .shaderBufferInt64Atomics(core12.shaderBufferInt64Atomics())
                .shaderSharedInt64Atomics(core12.shaderSharedInt64Atomics())
                .shaderFloat16(core12.shaderFloat16())
                .shaderInt8(core12.shaderInt8())
                .shaderSubgroupExtendedTypes(core12.shaderSubgroupExtendedTypes())
                .vulkanMemoryModel(memoryModel)
                .vulkanMemoryModelDeviceScope(memoryModel)
                .scalarBlockLayout(core12.scalarBlockLayout())
                .uniformBufferStandardLayout(core12.uniformBufferStandardLayout());
        if (demote) {
            extensions.add(VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME);
            info.pNext(VkPhysicalDeviceShaderDemoteToHelperInvocationFeaturesEXT.calloc(stack)
                    .sType$Default()
                    .shaderDemoteToHelperInvocation(true));
        }
        if (terminate) {
            extensions.add(VK_KHR_SHADER_TERMINATE_INVOCATION_EXTENSION_NAME);
            info.pNext(VkPhysicalDeviceShaderTerminateInvocationFeaturesKHR.calloc(stack)
                    .sType$Default()
                    .shaderTerminateInvocation(true));
        }
    }
}
