package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.memPutInt;

import dev.drawbridge.spi.ClearValue;
import org.lwjgl.vulkan.VkExtent2D;
import org.lwjgl.vulkan.VkImageSubresourceLayers;
import org.lwjgl.vulkan.VkOffset2D;
import org.lwjgl.vulkan.VkOffset3D;
import org.lwjgl.vulkan.VkRect2D;

/** Writes small Vulkan structures at an address; LWJGL's accessors for nested ones allocate. */
final class Structs {
    private Structs() {}

    /** A {@code VkRect2D}. */
    static void putRect(long address, int x, int y, int width, int height) {
        VkOffset2D.nx(address + VkRect2D.OFFSET, x);
        VkOffset2D.ny(address + VkRect2D.OFFSET, y);
        VkExtent2D.nwidth(address + VkRect2D.EXTENT, width);
        VkExtent2D.nheight(address + VkRect2D.EXTENT, height);
    }

    /** A {@code VkOffset3D} or, with a {@code z} of 1, a {@code VkExtent3D}. */
    static void putTriple(long address, int x, int y, int z) {
        VkOffset3D.nx(address, x);
        VkOffset3D.ny(address, y);
        VkOffset3D.nz(address, z);
    }

    /** A {@code VkImageSubresourceLayers} that was zeroed. */
    static void putLayers(long address, int aspectMask) {
        VkImageSubresourceLayers.naspectMask(address, aspectMask);
        VkImageSubresourceLayers.nlayerCount(address, 1);
    }

    /** A {@code VkClearValue}, whose words lie as the library's do. */
    static void putClearValue(long address, ClearValue value) {
        for (int word = 0; word < value.words.length; word++) {
            memPutInt(address + (long) word * Integer.BYTES, value.words[word]);
        }
    }
}
