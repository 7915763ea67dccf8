package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTCustomBorderColor.VK_BORDER_COLOR_FLOAT_CUSTOM_EXT;
import static org.lwjgl.vulkan.EXTCustomBorderColor.VK_BORDER_COLOR_INT_CUSTOM_EXT;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_INT_OPAQUE_BLACK;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_INT_OPAQUE_WHITE;
import static org.lwjgl.vulkan.VK10.VK_BORDER_COLOR_INT_TRANSPARENT_BLACK;
import static org.lwjgl.vulkan.VK10.VK_FILTER_LINEAR;
import static org.lwjgl.vulkan.VK10.VK_FILTER_NEAREST;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_REPEAT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_MIPMAP_MODE_LINEAR;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_MIPMAP_MODE_NEAREST;
import static org.lwjgl.vulkan.VK10.vkCreateSampler;
import static org.lwjgl.vulkan.VK10.vkDestroySampler;
import static org.lwjgl.vulkan.VK12.VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE;

import dev.drawbridge.Compare;
import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Sampling;
import dev.drawbridge.format.Scalar;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkSamplerCreateInfo;
import org.lwjgl.vulkan.VkSamplerCustomBorderColorCreateInfoEXT;

/** Makes each sampler when it is first used. A device can have only so many, so all are retired once there are {@link #KEPT}. */
final class Samplers {
    private static final int KEPT = 512;

    /** A driver may use a handle again; an id is never used again. */
    record Made(long id, long handle, boolean swizzles) {}

    private record Retired(long handle, long lastTicket) {}

    private final Gpu gpu;

    /** By a format that has the same border as the image's. */
    private final Map<Format, Map<Sampler, Made>> kept = new EnumMap<>(Format.class);

    private final Deque<Retired> retired = new ArrayDeque<>();
    private int keptCount;
    private long lastId;
    private long newestTicket;

    private @Nullable Sampler last;
    private @Nullable Format lastFormat;
    private @Nullable Made lastMade;

    Samplers(Gpu gpu, Teardown teardown) {
        this.gpu = gpu;
        teardown.add(() -> {
            retireAll();
            destroyRetired(Long.MAX_VALUE);
        });
    }

    /** Comes before each batch, while nothing is bound. */
    void recycle(long ticket, long completedTicket) {
        if (keptCount >= KEPT) {
            retireAll();
        }
        destroyRetired(completedTicket);
        newestTicket = Math.max(newestTicket, ticket);
    }

    private void retireAll() {
        kept.values()
                .forEach(byValue ->
                        byValue.values().forEach(made -> retired.add(new Retired(made.handle, newestTicket))));
        kept.clear();
        keptCount = 0;
        lastMade = null;
    }

    private void destroyRetired(long completedTicket) {
        while (!retired.isEmpty() && retired.element().lastTicket <= completedTicket) {
            vkDestroySampler(gpu.device, retired.remove().handle, null);
        }
    }

    Made get(Sampler sampler, Format format) {
        if (lastMade == null || format != lastFormat || !sampler.equals(last)) {
            lastMade = lookUp(sampler, withSameBorder(sampler, format));
            last = sampler;
            lastFormat = format;
        }
        return lastMade;
    }

    /** A built-in border is one for all integers, and one for all else. */
    private static Format withSameBorder(Sampler sampler, Format format) {
        if (Sampling.border(sampler) == Sampling.Border.OTHER) {
            return format;
        }
        return Scalar.of(format) == Scalar.FLOAT ? Format.R32_FLOAT : Format.R32_UINT;
    }

    private Made lookUp(Sampler sampler, Format format) {
        Map<Sampler, Made> byValue = kept.computeIfAbsent(format, unused -> new HashMap<>());
        Made made = byValue.get(sampler);
        if (made == null) {
            made = new Made(++lastId, create(sampler, format), Sampling.swizzles(sampler));
            byValue.put(sampler, made);
            keptCount++;
        }
        return made;
    }

    private long create(Sampler sampler, Format format) {
        VkPhysicalDeviceLimits limits = gpu.adapter.properties.limits();
        Compare compare = sampler.compare();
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
                    .addressModeW(addressMode(sampler.wrapW()))
                    .anisotropyEnable(sampler.anisotropy() > 1 && gpu.adapter.samplers.anisotropy)
                    .maxAnisotropy(Math.min(sampler.anisotropy(), limits.maxSamplerAnisotropy()))
                    .mipLodBias(Math.copySign(
                            Math.min(Math.abs(sampler.lodBias()), limits.maxSamplerLodBias()), sampler.lodBias()))
                    .minLod(sampler.minLod())
                    .maxLod(sampler.maxLod())
                    .borderColor(borderColor(Sampling.border(sampler), Scalar.of(format) != Scalar.FLOAT));
            if (compare != null) {
                info.compareEnable(true).compareOp(Enums.of(compare));
            }
            if (Sampling.border(sampler) == Sampling.Border.OTHER) {
                var border = VkSamplerCustomBorderColorCreateInfoEXT.calloc(stack)
                        .sType$Default()
                        .format(gpu.adapter.formats.of(format));
                for (int channel = 0; channel < 4; channel++) {
                    border.customBorderColor()
                            .int32(channel, FormatTable.row(format).word(sampler.border(channel)));
                }
                info.pNext(border);
            }
            return Gpu.create("vkCreateSampler", out -> vkCreateSampler(gpu.device, info, null, out));
        }
    }

    private static int borderColor(Sampling.Border border, boolean integers) {
        return switch (border) {
            case TRANSPARENT_BLACK ->
                integers ? VK_BORDER_COLOR_INT_TRANSPARENT_BLACK : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
            case OPAQUE_BLACK -> integers ? VK_BORDER_COLOR_INT_OPAQUE_BLACK : VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK;
            case OPAQUE_WHITE -> integers ? VK_BORDER_COLOR_INT_OPAQUE_WHITE : VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
            case OTHER -> integers ? VK_BORDER_COLOR_INT_CUSTOM_EXT : VK_BORDER_COLOR_FLOAT_CUSTOM_EXT;
        };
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
            case MIRROR_ONCE -> VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE;
        };
    }
}
