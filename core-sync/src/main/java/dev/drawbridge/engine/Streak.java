package dev.drawbridge.engine;

import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Slots;
import org.jspecify.annotations.Nullable;

/**
 * Draws that follow each other into one pass, with the same targets and scissor, and write nothing else. The first
 * loaded, attached and claimed those targets. For as long as nothing has disturbed that, the others need only note
 * what they read.
 */
final class Streak {
    private static final long NONE = -2;

    private final Plan plan;
    private final Coherence coherence;
    private final SurfaceCache.Slot[] targets;

    private long key = NONE;
    private int targetMask;
    private long planVersion;

    private long area;
    private long scissor;
    private int occlusionQuery;
    private long targetChanges;

    /** The setup of the last draw, if that was in the streak and not its first. */
    private @Nullable DrawSetup lastSetup;

    private long evictions;

    Streak(Plan plan, Coherence coherence, SurfaceCache.Slot[] targets) {
        this.plan = plan;
        this.coherence = coherence;
        this.targets = targets;
    }

    /** Comes before anything else uses the slots of the targets. */
    void end() {
        key = NONE;
        lastSetup = null;
    }

    /** Comes after a draw that took every step. */
    void startWith(Draw draw, DrawSetup setup) {
        if (setup.streakKey >= 0 && draw.bounds == draw.scissor && draw.primitiveBounds.isEmpty()) {
            key = setup.streakKey;
            targetMask = setup.state.targetMask;
            planVersion = plan.version();
            area = draw.area;
            scissor = draw.scissor;
            occlusionQuery = draw.occlusionQuery;
            targetChanges = 0;
            for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
                targetChanges += targets[Slots.first(rest)].surface().changes();
            }
        }
    }

    /** Says whether a draw asks for what the first did, so that its targets are resolved already. */
    boolean admits(Draw draw, DrawSetup setup) {
        if (setup.streakKey != key
                || planVersion != plan.version()
                || draw.scissor != scissor
                || draw.area != area
                || draw.occlusionQuery != occlusionQuery) {
            return false;
        }
        for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
            if (!targets[Slots.first(rest)].holds(draw.targets[Slots.first(rest)])) {
                return false;
            }
        }
        return true;
    }

    /** Comes after a draw that the plan took as part of the streak. */
    void continueWith(DrawSetup setup) {
        evictions = coherence.removedResidents();
        if (lastSetup != setup) {
            lastSetup = setup;
        }
    }

    /** Returns the last draw's setup if this one repeats it and finds all its images still there, or else null. */
    @Nullable
    DrawSetup setupIfRepeated(Draw draw) {
        return draw.repeats && planVersion == plan.version() && evictions == coherence.removedResidents()
                ? lastSetup
                : null;
    }

    /** Says, once an admitted draw's inputs are in place, whether that left the pass and the targets as they were. */
    boolean isUndisturbed() {
        long changes = 0;
        for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
            coherence.surfaceSync.collect(targets[Slots.first(rest)].surface(), scissor);
        }
        for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
            changes += targets[Slots.first(rest)].surface().changes();
        }
        return changes == targetChanges && planVersion == plan.version();
    }
}
