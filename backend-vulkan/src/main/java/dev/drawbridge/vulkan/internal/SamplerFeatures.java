package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.EXTCustomBorderColor.VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;

import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBaseInStructure;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceCustomBorderColorFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDevicePortabilitySubsetFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;

/** The optional settings of samplers that are on offer. All are enabled, since they cost nothing unused. */
final class SamplerFeatures {
    final boolean comparison;
    final boolean anyBorderColor;
    final boolean mirrorOnce;
    final boolean lodBias;
    final boolean anisotropy;
    final boolean swizzle;

    SamplerFeatures(Offer offer) {
        boolean whole = !offer.extensions().contains(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME);
        var subset = VkPhysicalDevicePortabilitySubsetFeaturesKHR.create().sType$Default();
        if (!whole) {
            offer.query(subset);
        }
        comparison = whole || subset.mutableComparisonSamplers();
        lodBias = whole || subset.samplerMipLodBias();
        swizzle = whole || subset.imageViewFormatSwizzle();
        anisotropy = offer.core().samplerAnisotropy();
        mirrorOnce = offer.query(VkPhysicalDeviceVulkan12Features.create().sType$Default())
                .samplerMirrorClampToEdge();
        anyBorderColor = offer.extensions().contains(VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME)
                && offer.query(VkPhysicalDeviceCustomBorderColorFeaturesEXT.create()
                                .sType$Default())
                        .customBorderColors();
    }

    /** Adds to what {@link Features#enable} has filled in. */
    void enable(VkDeviceCreateInfo info, MemoryStack stack) {
        Objects.requireNonNull(info.pEnabledFeatures()).samplerAnisotropy(anisotropy);
        for (var link = VkBaseInStructure.createSafe(info.pNext()); link != null; link = link.pNext()) {
            if (link.sType() == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
                VkPhysicalDeviceVulkan12Features.create(link.address()).samplerMirrorClampToEdge(mirrorOnce);
            }
        }
        if (anyBorderColor) {
            PointerBuffer names = stack.mallocPointer(info.enabledExtensionCount() + 1);
            PointerBuffer earlier = info.ppEnabledExtensionNames();
            if (earlier != null) {
                names.put(earlier);
            }
            info.ppEnabledExtensionNames(names.put(stack.UTF8(VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME))
                    .flip());
            info.pNext(VkPhysicalDeviceCustomBorderColorFeaturesEXT.calloc(stack)
                    .sType$Default()
                    .customBorderColors(true));
        }
    }
}
