package dev.drawbridge.vulkan.internal;

import dev.drawbridge.ShaderException;
import java.util.List;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;

/** Refuses a program that needs more than the device has. A driver need not notice, and may crash. */
final class ShaderNeeds {
    private static final int HEADER_WORDS = 5;

    /** The first word of an {@code OpCapability}: its length and opcode. A module starts with all of them. */
    private static final int CAPABILITY = 2 << 16 | 17;

    private ShaderNeeds() {}

    static void check(Adapter adapter, List<int[]> stages, Signature signature) {
        checkDescriptors(adapter.properties.limits(), signature);
        for (int[] words : stages) {
            if (words[0] == VulkanProgram.SPIRV_MAGIC) {
                checkCapabilities(adapter.features, words);
            }
        }
    }

    /** The fragment stage sees every binding. Each device has room for all the uniform blocks. */
    private static void checkDescriptors(VkPhysicalDeviceLimits limits, Signature signature) {
        int sampled = Integer.bitCount(signature.textureMask()) + Integer.bitCount(signature.snapshotMask());
        int stored = Integer.bitCount(signature.imageMask()) + Integer.bitCount(signature.ledgerMask());
        checkCount(sampled, "textures and own-pixel snapshots", limits.maxPerStageDescriptorSamplers());
        checkCount(sampled, "textures and own-pixel snapshots", limits.maxPerStageDescriptorSampledImages());
        checkCount(stored, "storage images", limits.maxPerStageDescriptorStorageImages());
        checkCount(
                Integer.bitCount(signature.storageMask())
                        + Integer.bitCount(signature.uniformMask() & Layout.CONSTANTS),
                "storage blocks",
                limits.maxPerStageDescriptorStorageBuffers());
        checkCount(
                Integer.bitCount(signature.inputMask()),
                "own-pixel reads",
                limits.maxPerStageDescriptorInputAttachments());
    }

    private static void checkCount(int count, String what, int unsignedLimit) {
        if (count > Integer.toUnsignedLong(unsignedLimit)) {
            throw new ShaderException(
                    "the program has %d %s, beyond this device's limit of %d".formatted(count, what, unsignedLimit));
        }
    }

    private static void checkCapabilities(Features features, int[] words) {
        for (int at = HEADER_WORDS; at + 1 < words.length && words[at] == CAPABILITY; at += 2) {
            String lacking = features.lackedBy(words[at + 1]);
            if (lacking != null) {
                throw new ShaderException("a shader needs the Vulkan feature " + lacking
                        + ", which this device lacks or was made without");
            }
        }
    }
}
