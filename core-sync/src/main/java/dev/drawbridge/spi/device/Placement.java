package dev.drawbridge.spi.device;

/** Where a buffer's memory should be. */
public enum Placement {
    /** In video memory. It is mapped only where the CPU can see all of that, and the CPU never reads it. */
    DEVICE,
    /** As close to the GPU as the CPU can write. The CPU never reads it. */
    STAGING,
    /** In the host's memory, cached for the CPU to read. */
    HOST
}
