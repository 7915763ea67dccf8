package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.Tally;

/** The barriers that the guest records. They add nothing to the derived ones, except next to a command with a region. */
final class GuestBarriers {
    private final Plan plan;
    private final Tally tally;
    private boolean regionSinceBarrier;
    private boolean barrierSinceRegion;

    GuestBarriers(Plan plan, Tally tally) {
        this.plan = plan;
        this.tally = tally;
    }

    void recorded() {
        if (regionSinceBarrier) {
            regionSinceBarrier = false;
            plan.fullBarrier();
        } else {
            barrierSinceRegion = true;
            tally.count(Counter.DROPPED_BARRIERS);
        }
    }

    void before(Bindings bindings) {
        if (bindings.unlistedMask != 0) {
            if (barrierSinceRegion) {
                barrierSinceRegion = false;
                plan.fullBarrier();
            }
            regionSinceBarrier = true;
        }
    }
}
