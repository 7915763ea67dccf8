package dev.drawbridge.plan;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Slots;

/** What a pass had become when it ended, kept so that a later one can be opened in that shape. */
public final class PassNote {
    public final Image[] attachments = new Image[Limits.TARGET_SLOTS];
    public int attachmentMask;
    public long area;
    int ownPixelMask;

    void copy(Pass pass) {
        attachmentMask = pass.attachmentMask;
        area = pass.area;
        ownPixelMask = pass.ownPixelMask;
        for (int rest = attachmentMask; rest != 0; rest = Slots.rest(rest)) {
            attachments[Slots.first(rest)] = pass.image(Slots.first(rest));
        }
    }
}
