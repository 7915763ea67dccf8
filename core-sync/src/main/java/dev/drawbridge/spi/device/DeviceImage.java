package dev.drawbridge.spi.device;

/** A two-dimensional image. Sampling one with depth gives depth. */
public interface DeviceImage extends DeviceResource {}
