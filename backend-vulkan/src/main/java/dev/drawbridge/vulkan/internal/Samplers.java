package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_INT_TRANSPARENT_BLACK;
import static org.lwjgl.vulkan.VK10.VK_FILTER_LINEAR;
import static org.lwjgl.vulkan.VK10.VK_FILTER_NEAREST;
import static org.lwjgl.vulkan.VK10.VK_LOD_CLAMP_NONE;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_REPEAT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_MIPMAP_MODE_LINEAR;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_MIPMAP_MODE_NEAREST;
import static org.lwjgl.vulkan.VK10.vkCreateSampler;
import static org.lwjgl.vulkan.VK10.vkDestroySampler;

import dev.drawbridge.Sampler;
import it.unimi.dsi.fastutil.objects.Object2LongMap;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkSamplerCreateInfo;

/** The few samplers there can be, each made when it is first used. */
final class Samplers {
    private final Gpu gpu;
    private final Object2LongMap<Sampler> forFractions = new Object2LongOpenHashMap<>();
    /** A border's colour must be of the image's kind. */
    private final Object2LongMap<Sampler> forIntegers = new Object2LongOpenHashMap<>();

    Samplers(Gpu gpu, Teardown teardown) {
        this.gpu = gpu;
        for (Object2LongMap<Sampler> handles : List.of(forFractions, forIntegers)) {
            teardown.add(() -> handles.values().forEach((long handle) -> vkDestroySampler(gpu.device, handle, null)));
        }
    }

    private @Nullable Sampler last;
    private boolean lastIntegers;
    private long lastHandle;

    long get(Sampler sampler, boolean integers) {
        if (!sampler.equals(last) || integers != lastIntegers) {
            lastHandle = lookUp(sampler, integers);
            last = sampler;
            lastIntegers = integers;
        }
        return lastHandle;
    }

    private long lookUp(Sampler sampler, boolean integers) {
        Object2LongMap<Sampler> handles = integers ? forIntegers : forFractions;
        long handle = handles.getLong(sampler);
        if (handle == VK_NULL_HANDLE) {
            handle = create(sampler, integers);
            handles.put(sampler, handle);
        }
        return handle;
    }

    private long create(Sampler sampler, boolean integers) {
        try (MemoryStack stack = stackPush()) {
            var info = VkSamplerCreateInfo.calloc(stack)
                    .sType$Default()
                    .minFilter(filter(sampler.minFilter()))
                    .magFilter(filter(sampler.magFilter()))
                    .mipmapMode(
                            sampler.mipFilter() == Sampler.Filter.LINEAR
                                    ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                    : VK_SAMPLER_MIPMAP_MODE_NEAREST)
                    .addressModeU(addressMode(sampler.wrapU()))
                    .addressModeV(addressMode(sampler.wrapV()))
                    .addressModeW(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE)
                    .borderColor(
                            integers ? VK_BORDER_COLOR_INT_TRANSPARENT_BLACK : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK)
                    .maxLod(VK_LOD_CLAMP_NONE);
            return Gpu.create("vkCreateSampler", out -> vkCreateSampler(gpu.device, info, null, out));
        }
    }

    private static int filter(Sampler.Filter filter) {
        return filter == Sampler.Filter.LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    }

    private static int addressMode(Sampler.Wrap wrap) {
        return switch (wrap) {
            case CLAMP -> VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
            case REPEAT -> VK_SAMPLER_ADDRESS_MODE_REPEAT;
            case MIRROR -> VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
            case BORDER -> VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
        };
    }
}
