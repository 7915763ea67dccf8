package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.coherence.Coherence;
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

    private final Coherence coherence;
    private final Paths paths;
    private final Tally tally;

    /** What the options forbid to remember. */
    private final long neverHeld;

    private @Nullable Draw last;
    private long epoch;
    private long stale;
    private long used;
    private long dirty;
    private long refreshed;

    /** A draw that was refused or had no primitive has refreshed only some of what it took. */
    private boolean unfinished;

    StaleSlots(Coherence coherence, Paths paths, Tally tally) {
        this.coherence = coherence;
        this.paths = paths;
        this.tally = tally;
        neverHeld = paths.repeats ? 0 : paths.streaks ? Dirty.BINDINGS : Dirty.ALL;
    }

    void begin(Draw draw) {
        dirty = draw.bindings.dirty;
        stale |= dirty | neverHeld;
        if (unfinished || last != draw) {
            last = draw;
            stale = Dirty.ALL;
        }
        unfinished = true;
        used = draw.used;
        refreshed = 0;
    }

    /** Has these refreshed when they are next taken. */
    void mark(long slots) {
        stale |= slots;
    }

    /** Returns those of some slots that the draw uses and must refresh. Refreshing one may outdate another, so ask late. */
    long peek(long slots) {
        long now = coherence.epoch();
        if (now != epoch) {
            epoch = now;
            stale |= SLOTS;
        }
        return stale & used & slots;
    }

    /** Does the same for a caller that will now refresh them. */
    long take(long slots) {
        long due = peek(slots);
        stale &= ~due;
        refreshed |= due;
        return due;
    }

    /** Returns what the draw has taken so far. */
    long refreshed() {
        return refreshed;
    }

    /** The draw is in the plan. */
    void end() {
        unfinished = false;
        if (paths.streaks && (dirty & used & Dirty.TARGETS) == 0) {
            tally.count(
                    paths.repeats && (refreshed & SLOTS & ~dirty) == 0 ? Counter.REPEATED_DRAWS : Counter.STREAK_DRAWS);
        }
    }
}
