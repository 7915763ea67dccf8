package dev.drawbridge.spi;

import dev.drawbridge.memory.internal.HostMemory;

/**
 * Notices a CPU that reads GPU-written bytes bit by bit. A first small acquire fetches what it names. If the next lies near it,
 * with no command in between, the bytes around it are fetched too, and each further one reaches twice as far.
 */
public final class ReadAhead {
    private static final long MAX_ACQUIRE_BYTES = 64 << 10;
    private static final long FIRST_REACH_BYTES = 512 << 10;
    private static final long MAX_REACH_BYTES = 8 << 20;

    private final boolean enabled;

    // The last small acquire that needed a batch.
    private long backingId;
    private long offset;
    private long ticket;
    private long nextReachBytes;

    public ReadAhead(boolean enabled) {
        this.enabled = enabled;
    }

    /**
     * Returns how far to fetch on both sides of an acquire that needs the open batch. Asked again for the same batch, as after a
     * shortage of memory, it says 0.
     */
    public long reachBytes(HostMemory backing, long start, long end, long openTicket, boolean batchIsEmpty) {
        if (!enabled || end - start > MAX_ACQUIRE_BYTES) {
            return 0;
        }
        boolean goesOn = batchIsEmpty
                && openTicket == ticket + 1
                && backing.id() == backingId
                && Math.abs(start - offset) <= nextReachBytes;
        long reachBytes = goesOn ? nextReachBytes : 0;
        backingId = backing.id();
        offset = start;
        ticket = openTicket;
        nextReachBytes = Math.max(FIRST_REACH_BYTES, Math.min(MAX_REACH_BYTES, 2 * reachBytes));
        return reachBytes;
    }
}
