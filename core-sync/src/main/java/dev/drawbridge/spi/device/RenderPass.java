package dev.drawbridge.spi.device;

import dev.drawbridge.spi.ClearValue;
import org.jspecify.annotations.Nullable;

/** A pass about to begin; valid only during {@link Encoder#beginPass}.  */
public interface RenderPass {

    /** Equal shapes are the same instance. */
    PassShape shape();

    /** Returns the width in image pixels; attachments may be larger. */
    int width();

    int height();

    @Nullable
    DeviceImage attachment(int slot);

    /** Returns what the pass clears an attachment to as it begins. Aspects that it does not name are loaded. */
    ClearValue loadClear(int slot);

    /** Returns the {@linkplain ClearValue#aspects aspects} of an attachment that need not be stored. */
    default int discardedAspects(int slot) {
        return 0;
    }
}
