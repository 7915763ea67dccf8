package dev.drawbridge.spi.device;

/** A graphics or compute pipeline. */
public interface DevicePipeline extends DeviceResource {}
