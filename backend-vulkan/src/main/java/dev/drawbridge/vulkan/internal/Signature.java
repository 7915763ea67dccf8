package dev.drawbridge.vulkan.internal;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ShaderInterface;

/**
 * The slots that a program binds, with a bit for each. Programs with equal signatures share descriptor sets.
 *
 * @param inputMask the own pixels that are input attachments
 * @param snapshotMask the own pixels that are sampled from a snapshot
 * @param interlockedMask the own pixels that are storage images
 */
record Signature(
        boolean compute,
        int uniformMask,
        int storageMask,
        int textureMask,
        int imageMask,
        int inputMask,
        int snapshotMask,
        int interlockedMask) {
    static final int MAX_SAMPLERS = Limits.TEXTURE_SLOTS + Limits.COLOR_SLOTS;
    static final int MAX_DESCRIPTORS = Limits.UNIFORM_SLOTS + Limits.STORAGE_SLOTS + Limits.IMAGE_SLOTS + MAX_SAMPLERS;

    static Signature of(ShaderInterface shader, boolean compute) {
        int inputMask = shader.ownPixelsAreAttachments ? shader.ownPixelMask : 0;
        int interlockedMask = shader.ownPixelsAreStorage ? shader.ownPixelMask : 0;
        return new Signature(
                compute,
                shader.uniformMask,
                shader.storageMask,
                shader.textureMask,
                shader.imageMask,
                inputMask,
                shader.ownPixelMask & ~inputMask & ~interlockedMask,
                interlockedMask);
    }
}
