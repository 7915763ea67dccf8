package dev.drawbridge.spi.device;

import java.nio.ByteBuffer;

/** Linear GPU memory. */
public interface DeviceBuffer extends DeviceResource {

    /** Returns the same little-endian view of all its bytes each time; not for imported memory. */
    ByteBuffer mapped();
}
