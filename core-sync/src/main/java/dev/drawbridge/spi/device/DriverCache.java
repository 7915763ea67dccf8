package dev.drawbridge.spi.device;

/** The driver's own store of compiled pipelines. */
public interface DriverCache {
    /** Names the device and driver. Bytes that were saved under another name must not be loaded. */
    String identity();

    /** Adds what {@link #save} once returned, whole and unchanged. Comes before any pipeline is built. */
    void load(byte[] saved);

    /** Any thread may call this while the device is open. */
    byte[] save();
}
