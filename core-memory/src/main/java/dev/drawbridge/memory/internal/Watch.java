package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A second view of what the CPU writes to a backing, for a capture. It takes nothing away from the backing's own tracker.
 * For the client, under its lock.
 */
public final class Watch {
    final ReportedWrites reports;
    final @Nullable Shadow shadow;
    private final Storage storage;
    private final ReportedWrites echoed;

    Watch(Storage storage, boolean compared, ReportedWrites echoed) {
        this.echoed = echoed;
        this.storage = storage;
        reports = new ReportedWrites(storage.sizeBytes());
        shadow = compared ? new Shadow(storage) : null;
    }

    /** Collects like {@link ReportedWrites#collect}. */
    public void collectReports(long start, long end, WriteSink sink) {
        echoed.absorb(start, end);
        reports.collect(start, end, sink);
    }

    /** Hands over what has changed in a compared backing; unless {@code exact}, with some bytes between. */
    public void collectChanges(long start, long end, boolean exact, WriteSink sink) {
        if (shadow != null) {
            shadow.compare(start, end, exact, sink);
        }
    }

    /** Copies mapped bytes, as they are now, to the start of a buffer. */
    public void copyOut(long offset, ByteBuffer dst, int bytes) {
        storage.copyOut(offset, dst, 0, bytes);
    }
}
