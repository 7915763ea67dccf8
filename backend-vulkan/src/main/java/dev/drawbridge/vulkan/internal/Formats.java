package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_A1R5G5B5_UNORM_PACK16;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_A2B10G10R10_UNORM_PACK32;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_B10G11R11_UFLOAT_PACK32;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_B8G8R8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_D16_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_D24_UNORM_S8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_D32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_D32_SFLOAT_S8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SSCALED;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16_SNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16_SSCALED;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R5G6B5_UNORM_PACK16;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_SNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8_SNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_DEPTH_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_STENCIL_BIT;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceFormatProperties;

import dev.drawbridge.Format;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.spi.ClearValue;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.lwjgl.vulkan.VkFormatProperties;
import org.lwjgl.vulkan.VkPhysicalDevice;

/** Vulkan's formats for the library's, and what one device can do with them. */
final class Formats {
    /** Whether depth with stencil is held as integers. */
    final boolean depth24;

    private final Map<Format, Integer> imageFeatures = new EnumMap<>(Format.class);
    private final Set<VertexFormat> fetchable = EnumSet.noneOf(VertexFormat.class);

    Formats(VkPhysicalDevice device, boolean allowDepth24) {
        var properties = VkFormatProperties.create();
        vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_D24_UNORM_S8_UINT, properties);
        depth24 = allowDepth24
                && (properties.optimalTilingFeatures() & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
        for (Format format : Format.values()) {
            vkGetPhysicalDeviceFormatProperties(device, of(format), properties);
            imageFeatures.put(format, properties.optimalTilingFeatures());
        }
        for (VertexFormat format : VertexFormat.values()) {
            vkGetPhysicalDeviceFormatProperties(device, ofVertex(format), properties);
            if ((properties.bufferFeatures() & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) != 0) {
                fetchable.add(format);
            }
        }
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

    boolean canFetch(VertexFormat format) {
        return fetchable.contains(format);
    }

    /** Converts {@link ClearValue#aspects}. */
    static int aspectMask(int aspects) {
        return ((aspects & ClearValue.COLOR) != 0 ? VK_IMAGE_ASPECT_COLOR_BIT : 0)
                | ((aspects & ClearValue.DEPTH) != 0 ? VK_IMAGE_ASPECT_DEPTH_BIT : 0)
                | ((aspects & ClearValue.STENCIL) != 0 ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    }

    /** Vulkan names the channels of a packed format from the highest bits down, the library from the lowest up. */
    int of(Format format) {
        return switch (format) {
            case R8_UNORM -> VK_FORMAT_R8_UNORM;
            case R8_UINT -> VK_FORMAT_R8_UINT;
            case RG8_UNORM -> VK_FORMAT_R8G8_UNORM;
            case RG8_UINT -> VK_FORMAT_R8G8_UINT;
            case RGBA8_UNORM -> VK_FORMAT_R8G8B8A8_UNORM;
            case RGBA8_UINT -> VK_FORMAT_R8G8B8A8_UINT;
            case RGBA8_SINT -> VK_FORMAT_R8G8B8A8_SINT;
            case BGRA8_UNORM -> VK_FORMAT_B8G8R8A8_UNORM;
            case B5G6R5_UNORM -> VK_FORMAT_R5G6B5_UNORM_PACK16;
            case B5G5R5A1_UNORM -> VK_FORMAT_A1R5G5B5_UNORM_PACK16;
            case RGB10A2_UNORM -> VK_FORMAT_A2B10G10R10_UNORM_PACK32;
            case RG11B10_FLOAT -> VK_FORMAT_B10G11R11_UFLOAT_PACK32;
            case R16_UINT -> VK_FORMAT_R16_UINT;
            case R16_FLOAT -> VK_FORMAT_R16_SFLOAT;
            case RG16_UINT -> VK_FORMAT_R16G16_UINT;
            case RG16_FLOAT -> VK_FORMAT_R16G16_SFLOAT;
            case RGBA16_UINT -> VK_FORMAT_R16G16B16A16_UINT;
            case RGBA16_FLOAT -> VK_FORMAT_R16G16B16A16_SFLOAT;
            case R32_UINT -> VK_FORMAT_R32_UINT;
            case R32_SINT -> VK_FORMAT_R32_SINT;
            case R32_FLOAT -> VK_FORMAT_R32_SFLOAT;
            case RG32_UINT -> VK_FORMAT_R32G32_UINT;
            case RG32_FLOAT -> VK_FORMAT_R32G32_SFLOAT;
            case RGBA32_UINT -> VK_FORMAT_R32G32B32A32_UINT;
            case RGBA32_FLOAT -> VK_FORMAT_R32G32B32A32_SFLOAT;
            case D16_UNORM -> VK_FORMAT_D16_UNORM;
            case D32_FLOAT -> VK_FORMAT_D32_SFLOAT;
            case D24_S8, S8_D24 -> depth24 ? VK_FORMAT_D24_UNORM_S8_UINT : VK_FORMAT_D32_SFLOAT_S8_UINT;
        };
    }

    static int ofVertex(VertexFormat format) {
        return switch (format) {
            case FLOAT32 -> VK_FORMAT_R32_SFLOAT;
            case FLOAT32_2 -> VK_FORMAT_R32G32_SFLOAT;
            case FLOAT32_3 -> VK_FORMAT_R32G32B32_SFLOAT;
            case FLOAT32_4 -> VK_FORMAT_R32G32B32A32_SFLOAT;
            case FLOAT16_2 -> VK_FORMAT_R16G16_SFLOAT;
            case FLOAT16_4 -> VK_FORMAT_R16G16B16A16_SFLOAT;
            case UINT32 -> VK_FORMAT_R32_UINT;
            case UINT32_2 -> VK_FORMAT_R32G32_UINT;
            case UINT32_3 -> VK_FORMAT_R32G32B32_UINT;
            case UINT32_4 -> VK_FORMAT_R32G32B32A32_UINT;
            case SINT32 -> VK_FORMAT_R32_SINT;
            case SINT32_2 -> VK_FORMAT_R32G32_SINT;
            case SINT32_3 -> VK_FORMAT_R32G32B32_SINT;
            case SINT32_4 -> VK_FORMAT_R32G32B32A32_SINT;
            case UINT16 -> VK_FORMAT_R16_UINT;
            case UINT16_2 -> VK_FORMAT_R16G16_UINT;
            case UINT16_4 -> VK_FORMAT_R16G16B16A16_UINT;
            case SINT16 -> VK_FORMAT_R16_SINT;
            case SINT16_2 -> VK_FORMAT_R16G16_SINT;
            case SINT16_4 -> VK_FORMAT_R16G16B16A16_SINT;
            case UNORM16_2 -> VK_FORMAT_R16G16_UNORM;
            case UNORM16_4 -> VK_FORMAT_R16G16B16A16_UNORM;
            case SNORM16_2 -> VK_FORMAT_R16G16_SNORM;
            case SNORM16_4 -> VK_FORMAT_R16G16B16A16_SNORM;
            case SSCALED16_2 -> VK_FORMAT_R16G16_SSCALED;
            case SSCALED16_4 -> VK_FORMAT_R16G16B16A16_SSCALED;
            case UINT8 -> VK_FORMAT_R8_UINT;
            case UINT8_2 -> VK_FORMAT_R8G8_UINT;
            case UINT8_4 -> VK_FORMAT_R8G8B8A8_UINT;
            case SINT8_2 -> VK_FORMAT_R8G8_SINT;
            case SINT8_4 -> VK_FORMAT_R8G8B8A8_SINT;
            case UNORM8_2 -> VK_FORMAT_R8G8_UNORM;
            case UNORM8_4 -> VK_FORMAT_R8G8B8A8_UNORM;
            case SNORM8_2 -> VK_FORMAT_R8G8_SNORM;
            case SNORM8_4 -> VK_FORMAT_R8G8B8A8_SNORM;
            case UNORM8_BGRA -> VK_FORMAT_B8G8R8A8_UNORM;
            case UNORM_10_10_10_2 -> VK_FORMAT_A2B10G10R10_UNORM_PACK32;
        };
    }

    private boolean has(Format format, int anyOfFeatures) {
        return (imageFeatures.getOrDefault(format, 0) & anyOfFeatures) != 0;
    }
}
