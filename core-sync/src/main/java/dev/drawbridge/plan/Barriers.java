package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.spi.Tally;

/** Places a barrier over whatever is pending in the outer stream. */
final class Barriers {
    private final OpStream outer;
    private final Hazards hazards;
    private final Tally tally;

    Barriers(OpStream outer, Hazards hazards, Tally tally) {
        this.outer = outer;
        this.hazards = hazards;
        this.tally = tally;
    }

    void place() {
        if (hazards.pendingWork() != 0) {
            outer.op(Op.BARRIER, hazards.pendingWork());
            hazards.fence();
            tally.count(Counter.BARRIERS);
        }
    }
}
