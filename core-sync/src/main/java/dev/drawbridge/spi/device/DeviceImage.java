package dev.drawbridge.spi.device;

/** An image of some {@link ImageShape}. Sampling one with depth gives depth. */
public interface DeviceImage extends DeviceResource {}
