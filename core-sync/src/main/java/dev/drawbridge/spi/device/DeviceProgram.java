package dev.drawbridge.spi.device;

/** Shaders with their binding layout. It outlives its pipelines. */
public interface DeviceProgram extends DeviceResource {}
