package dev.drawbridge.plan;

/** What one {@linkplain Stages stage} reads and writes of one piece of memory. */
record Accesses(Footprint reads, Footprint writes) {
    boolean conflictWith(Tracker.Entry access) {
        return access.meets(writes) || (access.writes() && access.meets(reads));
    }

    boolean conflictWith(Footprint otherReads, Footprint otherWrites) {
        return writes.meets(otherReads) || writes.meets(otherWrites) || reads.meets(otherWrites);
    }
}
