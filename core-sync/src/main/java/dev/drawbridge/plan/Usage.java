package dev.drawbridge.plan;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the open pass, and the outer stream since its last barrier, do to one piece of memory. */
public final class Usage {
    final Footprint passReads;
    final Footprint passWrites;
    final Footprint pendingReads;
    final Footprint pendingWrites;
    /** For an image, the pass of the open batch that stored it, as long as nothing has used it since. */
    @Nullable
    Pass storedBy;

    boolean listedInPass;
    boolean listedAsPending;

    public Origin origin = Origin.NONE;

    private Usage(Supplier<Footprint> footprints) {
        passReads = footprints.get();
        passWrites = footprints.get();
        pendingReads = footprints.get();
        pendingWrites = footprints.get();
    }

    public static Usage ofBytes() {
        return new Usage(ByteRuns::new);
    }

    static Usage ofPixels() {
        return new Usage(Region::new);
    }

    boolean hasPendingWrite(long first, long second) {
        return listedAsPending && !pendingWrites.isEmpty() && pendingWrites.meets(first, second);
    }
}
