package dev.drawbridge.memory.internal;

import java.util.concurrent.atomic.AtomicLong;

/**
 * What the compared backings of an address space share: which comparisons may be spared, how long one holds, and counts.
 * For the client, but for the emulator's word on its CPU.
 */
public final class Comparisons {
    static final long RUNNING = 0;

    private final ReportEpoch epoch;

    /**
     * Rises with each pause and each resumption, and is odd in a pause. An emulator may pause for every draw, and one CPU's
     * pauses follow each other, so no atomic operation is spent on it.
     */
    private final AtomicLong declared = new AtomicLong();

    /** The number of the pause that the CPU was in as the current command began, or {@link #RUNNING}. */
    long pause;

    /** Whether anything that the epoch vouches for rests on a comparison. */
    private boolean expires;

    boolean skipsOwned;
    private boolean heedsPauses;
    long minScanBytes = Long.MAX_VALUE;

    long comparedBytes;
    long ownedSkips;
    long pausedSkips;
    long pageScans;

    Comparisons(ReportEpoch epoch) {
        this.epoch = epoch;
    }

    /** Takes a new client's options, and starts the counts from 0. Shorter spans are compared with no scan. */
    public void configure(boolean skipOwned, boolean heedPauses, long scanBytes) {
        skipsOwned = skipOwned;
        heedsPauses = heedPauses;
        minScanBytes = scanBytes;
        comparedBytes = 0;
        ownedSkips = 0;
        pausedSkips = 0;
        pageScans = 0;
    }

    void cpuPaused() {
        declared.setRelease((declared.get() + 1) | 1);
    }

    void cpuResumed() {
        declared.setRelease((declared.get() + 1) & ~1);
    }

    /** Nothing announces the next write, so a comparison holds for one command, or to the end of a pause. */
    void noteCompared() {
        expires = true;
    }

    void beginCommand() {
        long number = declared.get();
        long now = heedsPauses && (number & 1) != 0 ? number : RUNNING;
        if (expires && (now == RUNNING || now != pause)) {
            expires = false;
            epoch.advance();
        }
        pause = now;
    }

    /** Counts the bytes that were compared, or first copied to a shadow. */
    public long comparedBytes() {
        return comparedBytes;
    }

    /** Counts the runs that were not compared because the GPU owned them. */
    public long ownedSkips() {
        return ownedSkips;
    }

    /** Counts the spans that were not compared because they had been in the same pause. */
    public long pausedSkips() {
        return pausedSkips;
    }

    /** Counts the times that the kernel was asked for written pages. */
    public long pageScans() {
        return pageScans;
    }
}
