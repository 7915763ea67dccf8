package dev.drawbridge.memory.internal;

/** What the CPU wrote to one backing. For the client, under its lock. */
public interface WriteTracker {
    /**
     * Hands over, and forgets, the CPU writes that meet {@code [start, end)} since they were last collected. The first
     * collect over a region starts tracking there, so collect before copying bytes out.
     *
     * <p>Runs are byte-exact and may lie outside the span. In compared mode they lie inside it and may repeat each
     * other, and unless {@code exact} is set those less than 64 bytes apart may be joined.
     */
    void collect(long start, long end, boolean exact, WriteSink sink);

    /**
     * Returns a value that stays the same only while a collect would find nothing in any span that was collected since
     * the value was first returned. So read it first, then collect.
     */
    long epoch();

    /** Tells, and leaves it uncollected, whether a byte of a non-empty span has been reported. A compared backing says no. */
    boolean hasReports(long start, long end);

    /** Forgets all writes, and the shadow copy if there is one. */
    void reset();
}
