package dev.drawbridge.vulkan.internal;

import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.device.Instruction;
import java.util.List;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;

/** Refuses a program that needs more than the device has. A driver need not notice, and may crash. */
final class ShaderNeeds {
    private ShaderNeeds() {}

    static void check(Adapter adapter, List<int[]> stages, Signature signature) {
        checkDescriptors(adapter.properties.limits(), signature);
        for (int i = 0; i < stages.size(); i++) {
            if (stages.get(i)[0] == Instruction.MAGIC) {
                ModuleNeeds.check(adapter, VulkanProgram.stageBit(signature, i), stages.get(i));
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

    private static void checkCount(long count, String what, int unsignedLimit) {
        if (count > Integer.toUnsignedLong(unsignedLimit)) {
            throw new ShaderException(
                    "the program has %d %s, beyond this device's limit of %d".formatted(count, what, unsignedLimit));
        }
    }
}
