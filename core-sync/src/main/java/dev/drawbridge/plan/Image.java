package dev.drawbridge.plan;

import dev.drawbridge.Format;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceImage;

/** A device image with what the planner knows of it. Its rectangles are in guest pixels. */
public final class Image {
    public final DeviceImage device;
    public final Format format;
    public final int scale;
    public final long whole;

    public final Usage usage = Usage.ofPixels();

    /** A clear of the whole image that has not been planned yet; it has no aspects when there is none. */
    final ClearValue waitingClear = new ClearValue();

    /** The slot that it has in the open pass, or -1. */
    int passSlot = -1;

    /** Set by its owner once it is to be destroyed. */
    public boolean retired;

    public Image(Device owner, Format format, int width, int height, int scale, boolean target) {
        this.device = owner.createImage(format, width * scale, height * scale, target);
        this.format = format;
        this.scale = scale;
        this.whole = Rects.ofSize(0, 0, width, height);
    }

    public long sizeBytes() {
        return (long) Rects.width(whole) * Rects.height(whole) * scale * scale * format.texelBytes();
    }
}
