package dev.drawbridge.memory.internal;

import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A second view of what the CPU writes to a backing, for a capture. It takes nothing away from the backing's own tracker.
 * For the client, under its lock.
 */
public final class Watch {
    final ReportedWrites reports;
    final @Nullable ComparedWrites compared;
    private final Storage storage;
    private final ReportedWrites echoed;

    Watch(Storage storage, WriteTracking tracking, ReportedWrites echoed) {
        this.echoed = echoed;
        this.storage = storage;
        reports = new ReportedWrites(storage.sizeBytes());
        compared = tracking == WriteTracking.COMPARED ? new ComparedWrites(storage, reports) : null;
    }

    /** Collects like {@link WriteTracker#collect}, but only what was reported. */
    public void collectReports(long start, long end, WriteSink sink) {
        echoed.absorb(start, end);
        reports.collect(start, end, true, sink);
    }

    /** Collects like {@link WriteTracker#collect} in compared mode, and does nothing in the other. */
    public void collectChanges(long start, long end, boolean exact, WriteSink sink) {
        if (compared != null) {
            compared.collect(start, end, exact, sink);
        }
    }

    /** Copies mapped bytes, as they are now, to the start of a buffer. */
    public void copyOut(long offset, ByteBuffer dst, int bytes) {
        storage.copyOut(offset, dst, 0, bytes);
    }
}
