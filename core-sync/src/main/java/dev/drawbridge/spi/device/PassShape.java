package dev.drawbridge.spi.device;

import dev.drawbridge.Format;
import java.util.Map;

/**
 * All that a pipeline must know of its pass. Masks have a bit for each slot.
 *
 * @param formats the format of each attachment by slot, depth at {@link dev.drawbridge.format.Limits#DEPTH_SLOT}; there may be gaps or none at all
 * @param ownPixelMask the attachments that are input attachments too, with their slot as index; and {@link
 *     dev.drawbridge.format.Limits#LEDGER_SLOT} if {@link Encoder#attachmentBarrier} must order shaders' stores as well
 * @param ordered whether the device orders own-pixel reads; if not, {@link Encoder#attachmentBarrier} does
 * @param sampledMask the colour attachments that are sampled in place
 * @param samples those of every attachment, as in {@link ImageShape}
 */
public record PassShape(Map<Integer, Format> formats, int ownPixelMask, boolean ordered, int sampledMask, int samples) {
    /** Describes a pass with one sample. */
    public PassShape(Map<Integer, Format> formats, int ownPixelMask, boolean ordered, int sampledMask) {
        this(formats, ownPixelMask, ordered, sampledMask, 1);
    }
}
