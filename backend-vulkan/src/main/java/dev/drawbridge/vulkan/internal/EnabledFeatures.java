package dev.drawbridge.vulkan.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Struct;
import org.lwjgl.vulkan.VkBaseInStructure;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceAttachmentFeedbackLoopLayoutFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceCustomBorderColorFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceExtendedDynamicStateFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDevicePortabilitySubsetFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceRobustness2FeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceShaderDemoteToHelperInvocationFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceShaderTerminateInvocationFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceTimelineSemaphoreFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;

/** What a {@code VkDeviceCreateInfo} enables, copied so that the emulator may free it. */
final class EnabledFeatures implements Offer {
    private static final int HEADER_BYTES = VkBaseInStructure.SIZEOF;

    private final Set<String> extensions = new HashSet<>();
    private final VkPhysicalDeviceFeatures core = VkPhysicalDeviceFeatures.create();

    /** A chain does not say how long its structures are, so only these can be copied. They are all that is asked for. */
    private final List<Struct<?>> known = List.of(
            VkPhysicalDeviceFeatures2.create().sType$Default(),
            VkPhysicalDeviceVulkan11Features.create().sType$Default(),
            VkPhysicalDeviceVulkan12Features.create().sType$Default(),
            VkPhysicalDeviceTimelineSemaphoreFeatures.create().sType$Default(),
            VkPhysicalDeviceRobustness2FeaturesEXT.create().sType$Default(),
            VkPhysicalDeviceExtendedDynamicStateFeaturesEXT.create().sType$Default(),
            VkPhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT.create()
                    .sType$Default(),
            VkPhysicalDeviceAttachmentFeedbackLoopLayoutFeaturesEXT.create().sType$Default(),
            VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT.create().sType$Default(),
            VkPhysicalDeviceShaderDemoteToHelperInvocationFeaturesEXT.create().sType$Default(),
            VkPhysicalDeviceShaderTerminateInvocationFeaturesKHR.create().sType$Default(),
            VkPhysicalDeviceCustomBorderColorFeaturesEXT.create().sType$Default(),
            VkPhysicalDevicePortabilitySubsetFeaturesKHR.create().sType$Default());

    EnabledFeatures(VkDeviceCreateInfo info) {
        PointerBuffer names = info.ppEnabledExtensionNames();
        while (names != null && names.hasRemaining()) {
            extensions.add(names.getStringUTF8());
        }
        for (var link = VkBaseInStructure.createSafe(info.pNext()); link != null; link = link.pNext()) {
            Struct<?> kept = find(link.sType());
            if (kept != null) {
                copyBody(link.address(), kept.address(), kept.sizeof());
            }
        }
        VkPhysicalDeviceFeatures plain = info.pEnabledFeatures();
        var chained = query(VkPhysicalDeviceFeatures2.create().sType$Default());
        core.set(plain != null ? plain : chained.features());
    }

    /** Returns the names of the features that the library cannot do without, and that are off. */
    List<String> lacking() {
        List<String> names = new ArrayList<>();
        if (!core.robustBufferAccess()) {
            names.add("robustBufferAccess");
        }
        if (!query(VkPhysicalDeviceVulkan12Features.create().sType$Default()).timelineSemaphore()
                && !query(VkPhysicalDeviceTimelineSemaphoreFeatures.create().sType$Default())
                        .timelineSemaphore()) {
            names.add("timelineSemaphore");
        }
        return names;
    }

    @Override
    public Set<String> extensions() {
        return extensions;
    }

    @Override
    public VkPhysicalDeviceFeatures core() {
        return core;
    }

    @Override
    public <T extends Struct<T>> T query(T features) {
        Struct<?> kept = find(VkBaseInStructure.nsType(features.address()));
        if (kept == null) {
            throw new IllegalStateException(features.getClass().getSimpleName() + " is not among the known structures");
        }
        copyBody(kept.address(), features.address(), features.sizeof());
        return features;
    }

    private @Nullable Struct<?> find(int type) {
        for (Struct<?> each : known) {
            if (VkBaseInStructure.nsType(each.address()) == type) {
                return each;
            }
        }
        return null;
    }

    private static void copyBody(long from, long to, int structBytes) {
        MemoryUtil.memCopy(from + HEADER_BYTES, to + HEADER_BYTES, structBytes - HEADER_BYTES);
    }
}
