package dev.drawbridge.spi.device;

import java.nio.ByteBuffer;

/** Linear GPU memory. */
public interface DeviceBuffer extends DeviceResource {

    /** Only a {@link Placement#DEVICE} buffer may not be. */
    default boolean isMapped() {
        return true;
    }

    /** Returns the same little-endian view of all its bytes each time; not for imported memory. */
    ByteBuffer mapped();
}
