package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_DEPTH_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_STENCIL_BIT;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceFormatProperties;

import dev.drawbridge.Format;
import dev.drawbridge.FormatUse;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.ImageShape;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkFormatProperties;
import org.lwjgl.vulkan.VkImageFormatProperties;
import org.lwjgl.vulkan.VkPhysicalDevice;

/** Vulkan's formats for the library's, and what one device can do with them. */
final class Formats {
    /** Whether depth with stencil is held as integers. */
    final boolean depth24;

    /** Every device samples 4-bit channels with blue highest, but Apple's draw only to those with red highest. */
    final boolean redHighest4444;

    private final VkPhysicalDevice device;
    private final Map<Format, Integer> imageFeatures = new EnumMap<>(Format.class);
    private final Set<Format> inTexelBuffers = EnumSet.noneOf(Format.class);
    private final Set<VertexFormat> fetchable = EnumSet.noneOf(VertexFormat.class);

    Formats(VkPhysicalDevice device, boolean allowDepth24) {
        this.device = device;
        var properties = VkFormatProperties.create();
        vkGetPhysicalDeviceFormatProperties(device, VK10.VK_FORMAT_D24_UNORM_S8_UINT, properties);
        depth24 = allowDepth24
                && (properties.optimalTilingFeatures() & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
        vkGetPhysicalDeviceFormatProperties(device, VK10.VK_FORMAT_R4G4B4A4_UNORM_PACK16, properties);
        int uses = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT | VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
        redHighest4444 = (properties.optimalTilingFeatures() & uses) == uses;
        for (Format format : Format.values()) {
            vkGetPhysicalDeviceFormatProperties(device, of(format), properties);
            imageFeatures.put(format, properties.optimalTilingFeatures());
            if ((properties.bufferFeatures() & VK10.VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT) != 0
                    && !format.hasDepth()) {
                inTexelBuffers.add(format);
            }
        }
        for (VertexFormat format : VertexFormat.values()) {
            vkGetPhysicalDeviceFormatProperties(device, VertexFormats.of(format), properties);
            if ((properties.bufferFeatures() & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) != 0) {
                fetchable.add(format);
            }
        }
    }

    boolean supports(Format format, FormatUse use) {
        return switch (use) {
            case TEXTURE -> canSample(format);
            case FILTERED_TEXTURE -> canFilter(format);
            case TARGET -> canRender(format);
            case BLENDED_TARGET -> canBlend(format);
            case MULTISAMPLED_TARGET -> canRender(format) && canMultisample(format);
            case TEXEL_BUFFER -> canSample(format) && inTexelBuffers.contains(format);
            case STORAGE_IMAGE -> FormatTable.row(format).isStorable() && canStore(format);
        };
    }

    boolean canSample(Format format) {
        return has(format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
    }

    boolean canFilter(Format format) {
        return !format.hasDepth() && has(format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
    }

    boolean canRender(Format format) {
        return has(format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT);
    }

    boolean canStore(Format format) {
        return has(format, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT);
    }

    boolean canBlend(Format format) {
        return has(format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT);
    }

    boolean canMultisample(Format format) {
        var properties = VkImageFormatProperties.create();
        int result = VK10.vkGetPhysicalDeviceImageFormatProperties(
                device,
                of(format, Limits.SAMPLES),
                VK10.VK_IMAGE_TYPE_2D,
                VK10.VK_IMAGE_TILING_OPTIMAL,
                multisampledUsage(format),
                0,
                properties);
        return result == VK10.VK_SUCCESS && (properties.sampleCounts() & sampleCount(Limits.SAMPLES)) != 0;
    }

    static int multisampledUsage(Format format) {
        return VK10.VK_IMAGE_USAGE_SAMPLED_BIT
                | VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT
                | (format.hasDepth()
                        ? VK10.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                        : VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    }

    /** Converts {@link ImageShape#samples}. */
    static int sampleCount(int samples) {
        return samples == 1 ? VK10.VK_SAMPLE_COUNT_1_BIT : VK10.VK_SAMPLE_COUNT_4_BIT;
    }

    boolean canFetch(VertexFormat format) {
        return fetchable.contains(format);
    }

    /** Converts {@link ClearValue#aspects}. */
    static int aspectMask(int aspects) {
        return ((aspects & ClearValue.COLOR) != 0 ? VK_IMAGE_ASPECT_COLOR_BIT : 0)
                | ((aspects & ClearValue.DEPTH) != 0 ? VK_IMAGE_ASPECT_DEPTH_BIT : 0)
                | ((aspects & ClearValue.STENCIL) != 0 ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    }

    int of(ImageShape shape) {
        boolean srgb = FormatTable.isSrgb(shape.format());
        return switch (shape.compression()) {
            case BC1 -> srgb ? VK10.VK_FORMAT_BC1_RGBA_SRGB_BLOCK : VK10.VK_FORMAT_BC1_RGBA_UNORM_BLOCK;
            case BC2 -> srgb ? VK10.VK_FORMAT_BC2_SRGB_BLOCK : VK10.VK_FORMAT_BC2_UNORM_BLOCK;
            case BC3 -> srgb ? VK10.VK_FORMAT_BC3_SRGB_BLOCK : VK10.VK_FORMAT_BC3_UNORM_BLOCK;
            case BC4 -> VK10.VK_FORMAT_BC4_UNORM_BLOCK;
            case BC4_SIGNED -> VK10.VK_FORMAT_BC4_SNORM_BLOCK;
            case BC5 -> VK10.VK_FORMAT_BC5_UNORM_BLOCK;
            case BC5_SIGNED -> VK10.VK_FORMAT_BC5_SNORM_BLOCK;
            case BC6H -> VK10.VK_FORMAT_BC6H_UFLOAT_BLOCK;
            case BC6H_SIGNED -> VK10.VK_FORMAT_BC6H_SFLOAT_BLOCK;
            case BC7 -> srgb ? VK10.VK_FORMAT_BC7_SRGB_BLOCK : VK10.VK_FORMAT_BC7_UNORM_BLOCK;
            case PLAIN, INDEX4, INDEX8, INDEX16, INDEX32, CUSTOM -> of(shape.format(), shape.samples());
        };
    }

    int of(Format format, int samples) {
        return samples > 1 && format.hasStencil() ? VK10.VK_FORMAT_D32_SFLOAT_S8_UINT : of(format);
    }

    /**
     * Vulkan names the channels of a packed format from the highest bits down, the library from the lowest up. The planner
     * puts 16-bit texels in the one {@link dev.drawbridge.format.ChannelOrder} that every device has.
     */
    int of(Format format) {
        return switch (format) {
            case R8_UNORM -> VK10.VK_FORMAT_R8_UNORM;
            case R8_SNORM -> VK10.VK_FORMAT_R8_SNORM;
            case R8_UINT -> VK10.VK_FORMAT_R8_UINT;
            case R8_SINT -> VK10.VK_FORMAT_R8_SINT;
            case RG8_UNORM -> VK10.VK_FORMAT_R8G8_UNORM;
            case RG8_SNORM -> VK10.VK_FORMAT_R8G8_SNORM;
            case RG8_UINT -> VK10.VK_FORMAT_R8G8_UINT;
            case RG8_SINT -> VK10.VK_FORMAT_R8G8_SINT;
            case RGBA8_UNORM -> VK10.VK_FORMAT_R8G8B8A8_UNORM;
            case RGBA8_SNORM -> VK10.VK_FORMAT_R8G8B8A8_SNORM;
            case RGBA8_UINT -> VK10.VK_FORMAT_R8G8B8A8_UINT;
            case RGBA8_SINT -> VK10.VK_FORMAT_R8G8B8A8_SINT;
            case BGRA8_UNORM -> VK10.VK_FORMAT_B8G8R8A8_UNORM;
            case R5G6B5_UNORM, B5G6R5_UNORM -> VK10.VK_FORMAT_R5G6B5_UNORM_PACK16;
            case R5G5B5A1_UNORM, B5G5R5A1_UNORM -> VK10.VK_FORMAT_A1R5G5B5_UNORM_PACK16;
            case RGBA4_UNORM, BGRA4_UNORM ->
                redHighest4444 ? VK10.VK_FORMAT_R4G4B4A4_UNORM_PACK16 : VK10.VK_FORMAT_B4G4R4A4_UNORM_PACK16;
            case RGB10A2_UNORM -> VK10.VK_FORMAT_A2B10G10R10_UNORM_PACK32;
            case RG11B10_FLOAT -> VK10.VK_FORMAT_B10G11R11_UFLOAT_PACK32;
            case R16_UINT -> VK10.VK_FORMAT_R16_UINT;
            case R16_SINT -> VK10.VK_FORMAT_R16_SINT;
            case R16_UNORM -> VK10.VK_FORMAT_R16_UNORM;
            case R16_FLOAT -> VK10.VK_FORMAT_R16_SFLOAT;
            case RG16_UINT -> VK10.VK_FORMAT_R16G16_UINT;
            case RG16_SINT -> VK10.VK_FORMAT_R16G16_SINT;
            case RG16_UNORM -> VK10.VK_FORMAT_R16G16_UNORM;
            case RG16_FLOAT -> VK10.VK_FORMAT_R16G16_SFLOAT;
            case RGBA16_UINT -> VK10.VK_FORMAT_R16G16B16A16_UINT;
            case RGBA16_SINT -> VK10.VK_FORMAT_R16G16B16A16_SINT;
            case RGBA16_UNORM -> VK10.VK_FORMAT_R16G16B16A16_UNORM;
            case RGBA16_FLOAT -> VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
            case R32_UINT -> VK10.VK_FORMAT_R32_UINT;
            case R32_SINT -> VK10.VK_FORMAT_R32_SINT;
            case R32_FLOAT -> VK10.VK_FORMAT_R32_SFLOAT;
            case RG32_UINT -> VK10.VK_FORMAT_R32G32_UINT;
            case RG32_SINT -> VK10.VK_FORMAT_R32G32_SINT;
            case RG32_FLOAT -> VK10.VK_FORMAT_R32G32_SFLOAT;
            case RGBA32_UINT -> VK10.VK_FORMAT_R32G32B32A32_UINT;
            case RGBA32_SINT -> VK10.VK_FORMAT_R32G32B32A32_SINT;
            case RGBA32_FLOAT -> VK10.VK_FORMAT_R32G32B32A32_SFLOAT;
            case RGBA8_SRGB -> VK10.VK_FORMAT_R8G8B8A8_SRGB;
            case BGRA8_SRGB -> VK10.VK_FORMAT_B8G8R8A8_SRGB;
            case R16_SNORM -> VK10.VK_FORMAT_R16_SNORM;
            case RG16_SNORM -> VK10.VK_FORMAT_R16G16_SNORM;
            case RGBA16_SNORM -> VK10.VK_FORMAT_R16G16B16A16_SNORM;
            case D32_FLOAT_S8 -> VK10.VK_FORMAT_D32_SFLOAT_S8_UINT;
            case D16_UNORM -> VK10.VK_FORMAT_D16_UNORM;
            case D32_FLOAT -> VK10.VK_FORMAT_D32_SFLOAT;
            case D24_S8, S8_D24 -> depth24 ? VK10.VK_FORMAT_D24_UNORM_S8_UINT : VK10.VK_FORMAT_D32_SFLOAT_S8_UINT;
        };
    }

    private boolean has(Format format, int anyOfFeatures) {
        return (imageFeatures.getOrDefault(format, 0) & anyOfFeatures) != 0;
    }
}
