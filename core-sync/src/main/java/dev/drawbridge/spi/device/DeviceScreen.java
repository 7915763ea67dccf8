package dev.drawbridge.spi.device;

import dev.drawbridge.spi.Screen;

/** A {@link Device}'s screen. These calls are made under the engine's lock, while an image is acquired. */
public interface DeviceScreen extends Screen {

    int width();

    int height();

    /**
     * Queues a scaled copy of one {@linkplain dev.drawbridge.spi.Rects rectangle} to another, with black around it, after
     * all submitted batches and before all later ones. No texel outside the source rectangle is read.
     *
     * @param scale the image's pixels for each unit of {@code from}
     */
    void draw(DeviceImage image, int scale, long from, long to, boolean linear);
}
