package dev.drawbridge.plan;

import dev.drawbridge.spi.device.DevicePipeline;

/** A pipeline that may still be being built. */
public interface PendingPipeline {
    /** Says whether a worker thread has yet to finish it. */
    boolean isBeingBuilt();

    /** Returns it, having waited for it or built it if need be. After a failure the next call tries again. */
    DevicePipeline await();
}
