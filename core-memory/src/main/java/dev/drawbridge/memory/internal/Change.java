package dev.drawbridge.memory.internal;

import java.util.ArrayList;
import java.util.List;

/** What one unmap, protect or renew did to the registry, and so what is left to release. */
final class Change {
    /** A guest span and the ranges that met it. */
    record Cut(long address, long bytes, List<Range> replaced) {}

    /** Backing bytes of which the client must keep nothing. */
    record Vacated(HostMemory backing, long start, long end) {}

    /** The span that the caller named, then any aliases that had to change with it. */
    final List<Cut> cuts = new ArrayList<>(1);

    /** The new ranges that were cut from the replaced ones. */
    final List<Range> pieces = new ArrayList<>(0);

    final List<Vacated> vacated = new ArrayList<>(1);

    /** Whether GPU writes to the vacated bytes are thrown away instead of written back. */
    final boolean discards;

    final String action;

    /** By how much the aliased bytes fall when the release is over. */
    long unaliasedBytes;

    Change(String action, boolean discards) {
        this.action = action;
        this.discards = discards;
    }

    @Override
    public String toString() {
        return action + " "
                + Addresses.describe(cuts.get(0).address(), cuts.get(0).bytes());
    }
}
