package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.spi.Tally;

/** Decides whether batches note the mirror bytes that they read. A title that uploads nothing gains nothing from it. */
final class ReadTracking {
    static final int QUIET_BATCHES = 16;

    private final boolean adaptive;
    private final Tally tally;
    private int quietBatches;
    private boolean asked;
    private boolean on = true;
    private long lastUntrackedTicket;

    ReadTracking(boolean adaptive, Tally tally) {
        this.adaptive = adaptive;
        this.tally = tally;
    }

    boolean isOn() {
        return on;
    }

    /** An upload wanted to know what unfinished batches read, so tracking pays. */
    void ask() {
        asked = true;
    }

    /** Returns the ticket of the last batch, the open one included, that counts as reading everything. */
    long lastUntrackedTicket() {
        return lastUntrackedTicket;
    }

    void endBatch(long ticket) {
        if (!on) {
            tally.count(Counter.UNTRACKED_BATCHES);
        }
        quietBatches = asked ? 0 : Math.min(QUIET_BATCHES, quietBatches + 1);
        asked = false;
        on = !adaptive || quietBatches < QUIET_BATCHES;
        if (!on) {
            lastUntrackedTicket = ticket + 1;
        }
    }
}
