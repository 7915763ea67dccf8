package dev.drawbridge.spi.device;

/** Where a buffer's memory should be. */
public enum Placement {
    /** Close to the GPU, as far as the CPU can write there. The CPU never reads it. */
    DEVICE,
    /** In the host's memory, cached for the CPU to read. */
    HOST
}
