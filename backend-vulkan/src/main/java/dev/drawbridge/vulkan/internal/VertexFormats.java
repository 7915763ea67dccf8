package dev.drawbridge.vulkan.internal;

import dev.drawbridge.VertexFormat;
import org.lwjgl.vulkan.VK10;

/** Vulkan's formats for the library's attributes. */
final class VertexFormats {
    private VertexFormats() {}

    static int of(VertexFormat format) {
        return switch (format) {
            case FLOAT32 -> VK10.VK_FORMAT_R32_SFLOAT;
            case FLOAT32_2 -> VK10.VK_FORMAT_R32G32_SFLOAT;
            case FLOAT32_3 -> VK10.VK_FORMAT_R32G32B32_SFLOAT;
            case FLOAT32_4 -> VK10.VK_FORMAT_R32G32B32A32_SFLOAT;
            case FLOAT16 -> VK10.VK_FORMAT_R16_SFLOAT;
            case FLOAT16_2 -> VK10.VK_FORMAT_R16G16_SFLOAT;
            case FLOAT16_3 -> VK10.VK_FORMAT_R16G16B16_SFLOAT;
            case FLOAT16_4 -> VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
            case UINT32 -> VK10.VK_FORMAT_R32_UINT;
            case UINT32_2 -> VK10.VK_FORMAT_R32G32_UINT;
            case UINT32_3 -> VK10.VK_FORMAT_R32G32B32_UINT;
            case UINT32_4 -> VK10.VK_FORMAT_R32G32B32A32_UINT;
            case SINT32 -> VK10.VK_FORMAT_R32_SINT;
            case SINT32_2 -> VK10.VK_FORMAT_R32G32_SINT;
            case SINT32_3 -> VK10.VK_FORMAT_R32G32B32_SINT;
            case SINT32_4 -> VK10.VK_FORMAT_R32G32B32A32_SINT;
            case UNORM16 -> VK10.VK_FORMAT_R16_UNORM;
            case UNORM16_2 -> VK10.VK_FORMAT_R16G16_UNORM;
            case UNORM16_3 -> VK10.VK_FORMAT_R16G16B16_UNORM;
            case UNORM16_4 -> VK10.VK_FORMAT_R16G16B16A16_UNORM;
            case SNORM16 -> VK10.VK_FORMAT_R16_SNORM;
            case SNORM16_2 -> VK10.VK_FORMAT_R16G16_SNORM;
            case SNORM16_3 -> VK10.VK_FORMAT_R16G16B16_SNORM;
            case SNORM16_4 -> VK10.VK_FORMAT_R16G16B16A16_SNORM;
            case USCALED16 -> VK10.VK_FORMAT_R16_USCALED;
            case USCALED16_2 -> VK10.VK_FORMAT_R16G16_USCALED;
            case USCALED16_3 -> VK10.VK_FORMAT_R16G16B16_USCALED;
            case USCALED16_4 -> VK10.VK_FORMAT_R16G16B16A16_USCALED;
            case SSCALED16 -> VK10.VK_FORMAT_R16_SSCALED;
            case SSCALED16_2 -> VK10.VK_FORMAT_R16G16_SSCALED;
            case SSCALED16_3 -> VK10.VK_FORMAT_R16G16B16_SSCALED;
            case SSCALED16_4 -> VK10.VK_FORMAT_R16G16B16A16_SSCALED;
            case UINT16 -> VK10.VK_FORMAT_R16_UINT;
            case UINT16_2 -> VK10.VK_FORMAT_R16G16_UINT;
            case UINT16_3 -> VK10.VK_FORMAT_R16G16B16_UINT;
            case UINT16_4 -> VK10.VK_FORMAT_R16G16B16A16_UINT;
            case SINT16 -> VK10.VK_FORMAT_R16_SINT;
            case SINT16_2 -> VK10.VK_FORMAT_R16G16_SINT;
            case SINT16_3 -> VK10.VK_FORMAT_R16G16B16_SINT;
            case SINT16_4 -> VK10.VK_FORMAT_R16G16B16A16_SINT;
            case UNORM8 -> VK10.VK_FORMAT_R8_UNORM;
            case UNORM8_2 -> VK10.VK_FORMAT_R8G8_UNORM;
            case UNORM8_3 -> VK10.VK_FORMAT_R8G8B8_UNORM;
            case UNORM8_4 -> VK10.VK_FORMAT_R8G8B8A8_UNORM;
            case SNORM8 -> VK10.VK_FORMAT_R8_SNORM;
            case SNORM8_2 -> VK10.VK_FORMAT_R8G8_SNORM;
            case SNORM8_3 -> VK10.VK_FORMAT_R8G8B8_SNORM;
            case SNORM8_4 -> VK10.VK_FORMAT_R8G8B8A8_SNORM;
            case USCALED8 -> VK10.VK_FORMAT_R8_USCALED;
            case USCALED8_2 -> VK10.VK_FORMAT_R8G8_USCALED;
            case USCALED8_3 -> VK10.VK_FORMAT_R8G8B8_USCALED;
            case USCALED8_4 -> VK10.VK_FORMAT_R8G8B8A8_USCALED;
            case SSCALED8 -> VK10.VK_FORMAT_R8_SSCALED;
            case SSCALED8_2 -> VK10.VK_FORMAT_R8G8_SSCALED;
            case SSCALED8_3 -> VK10.VK_FORMAT_R8G8B8_SSCALED;
            case SSCALED8_4 -> VK10.VK_FORMAT_R8G8B8A8_SSCALED;
            case UINT8 -> VK10.VK_FORMAT_R8_UINT;
            case UINT8_2 -> VK10.VK_FORMAT_R8G8_UINT;
            case UINT8_3 -> VK10.VK_FORMAT_R8G8B8_UINT;
            case UINT8_4 -> VK10.VK_FORMAT_R8G8B8A8_UINT;
            case SINT8 -> VK10.VK_FORMAT_R8_SINT;
            case SINT8_2 -> VK10.VK_FORMAT_R8G8_SINT;
            case SINT8_3 -> VK10.VK_FORMAT_R8G8B8_SINT;
            case SINT8_4 -> VK10.VK_FORMAT_R8G8B8A8_SINT;
            case UNORM8_BGRA -> VK10.VK_FORMAT_B8G8R8A8_UNORM;
            case UNORM_10_10_10_2 -> VK10.VK_FORMAT_A2B10G10R10_UNORM_PACK32;
            case SNORM_10_10_10_2 -> VK10.VK_FORMAT_A2B10G10R10_SNORM_PACK32;
        };
    }
}
