package dev.drawbridge.plan;

import dev.drawbridge.spi.device.DeviceResource;

/** A buffer or an image. */
abstract sealed class Resource permits Buffer, Image {
    public final Usage usage;

    /** The {@link OpStream} that last listed it, and its index there. */
    long listedIn;

    int index;

    Resource(Usage usage) {
        this.usage = usage;
    }

    abstract DeviceResource device();
}
