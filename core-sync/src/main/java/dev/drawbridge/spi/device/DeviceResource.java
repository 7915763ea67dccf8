package dev.drawbridge.spi.device;

/** Something that a device made and its caller owns. */
public interface DeviceResource {

    /** Releases it at once; no unfinished batch uses it. */
    void destroy();
}
