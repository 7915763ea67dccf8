package dev.drawbridge.spi.device;

/** A programmable stage. */
public enum ShaderStage {
    VERTEX,
    FRAGMENT,
    COMPUTE
}
