package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.memory.internal.ReportEpoch;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Tally;
import org.jspecify.annotations.Nullable;

/**
 * Says which slots a draw must refresh: those that are dirty, and all of them once the {@linkplain Coherence#epoch epoch} has
 * moved on. The others still hold what an earlier draw placed or loaded in them. Masks are those of {@link Dirty}.
 */
final class StaleSlots {
    private static final long SLOTS = Dirty.BINDINGS | Dirty.TARGETS;

    private final ReportEpoch epochs;
    private final Tally tally;

    /** What the options forbid to remember. */
    private final long neverHeld;

    private @Nullable Draw owner;

    /** A draw that was refused or had no primitive has refreshed only some of what it took. */
    private boolean unfinished;

    private long epoch;
    private long stale;

    StaleSlots(ReportEpoch epochs, Paths paths, Tally tally) {
        this.epochs = epochs;
        this.tally = tally;
        neverHeld = paths.repeats ? 0 : paths.streaks ? Dirty.BINDINGS : Dirty.ALL;
    }

    /** Returns all that a draw uses and must refresh. */
    long begin(Draw draw) {
        stale |= draw.bindings.dirty | neverHeld;
        if (unfinished || owner != draw) {
            owner = draw;
            stale = Dirty.ALL;
        }
        unfinished = true;
        return take(draw.used);
    }

    /** Has these refreshed when they are next taken. */
    void mark(long slots) {
        stale |= slots;
    }

    /** Returns those of some slots that are stale, for a caller that will refresh them. Refreshing one may outdate another. */
    long take(long slots) {
        long now = epochs.get();
        long all = now == epoch ? stale : stale | SLOTS;
        epoch = now;
        stale = all & ~slots;
        return all & slots;
    }

    /** The draw is in the plan, having refreshed these. */
    void end(Draw draw, long refreshed) {
        unfinished = false;
        long dirty = draw.bindings.dirty & draw.used;
        if ((dirty & Dirty.TARGETS) == 0 && neverHeld != Dirty.ALL) {
            tally.count(
                    (((refreshed & ~dirty) | neverHeld) & SLOTS) == 0 ? Counter.REPEATED_DRAWS : Counter.STREAK_DRAWS);
        }
    }
}
