package dev.drawbridge.agx;

import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import org.jspecify.annotations.Nullable;

/** Bytes that one command reaches. Reads beyond them give zero, and writes there are dropped. Not for implementing. */
public interface AgxBinding {

    /** What the bytes are to the command. */
    enum Use {
        PUSH_CONSTANTS,
        UNIFORMS,
        STORAGE,
        /**
         * A surface, or one level of one layer of a {@link #texture}: layer by layer, each with its levels in order. A volume goes level by
         * level, each with its slices in order.
         */
        TEXTURE,
        /** The palette of the texture in the same slot, from the entry {@link Texture#indexStart} on. */
        PALETTE,
        STORAGE_IMAGE,
        /** The 64-bit counter to which a draw adds the pixels that pass its tests. */
        OCCLUSION_QUERY,
        VERTICES,
        INDICES,
        /** Slots 0 to 7 are colour; slot 8 is depth and stencil. */
        TARGET,
        /** An end of a copy or fill. */
        TRANSFER
    }

    Use use();

    /** Returns the slot or vertex stream. */
    int slot();

    /** Returns where the GPU finds the first byte. */
    long address();

    /** Is false where the address is in memory that the driver allocated. */
    boolean isGuestAddress();

    long sizeBytes();

    /** Returns how many bytes of a vertex stream or of the indices lie before the first that the draw consumes. */
    long skippedBytes();

    /** Returns the distance between a stream's elements, or the size of an index. */
    int strideBytes();

    /** Says whether the command may write the bytes. */
    boolean isWritten();

    /** Returns the layout of a texture, storage image or target. Its texels are at {@link #address}, which may not be its own. */
    @Nullable
    Surface surface();

    /** Returns the texture that these bytes are a part of, where the slot holds no surface. The driver decodes it. */
    @Nullable
    Texture texture();

    /** Returns a texture's sampler. */
    Sampler sampler();
}
