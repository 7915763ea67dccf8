package dev.drawbridge.engine;

import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.QuietSpell;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.PlanMark;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Device;
import org.jspecify.annotations.Nullable;

/**
 * Draws that follow each other into one pass, with the same targets and scissor, and write nothing else. The first took
 * every step: it loaded, attached and claimed those targets. The others need only place and note what they read, and
 * during a {@link QuietSpell} only what the emulator has bound anew.
 *
 * <p>Placing may put a command in the plan, and so end the pass. Then, and at any other doubt, the draw is declined and
 * takes every step itself.
 */
final class Streak {
    private final Device device;
    private final Paths paths;
    private final Plan plan;
    private final Coherence coherence;
    private final QuietSpell spell;
    private final SurfaceCache.Slot[] targets;
    private final StreakBindings bindings;
    private final Geometry geometry;
    private final DrawCall call;
    private final Repeats repeats;
    private final PlanMark mark;

    private long key;
    private int targetMask;
    private long targetChanges;
    /** Of the last draw. */
    private @Nullable DrawSetup setup;

    Streak(
            Device device,
            Paths paths,
            Plan plan,
            Coherence coherence,
            SurfaceCache.Slot[] targets,
            StreakBindings bindings,
            Geometry geometry,
            Repeats repeats,
            PlanMark mark) {
        this.repeats = repeats;
        call = geometry.call;
        this.device = device;
        this.paths = paths;
        this.plan = plan;
        this.coherence = coherence;
        this.targets = targets;
        this.bindings = bindings;
        this.geometry = geometry;
        this.mark = mark;
        spell = coherence.spell;
    }

    void end() {
        mark.clear();
        repeats.forbid();
    }

    /** Comes after a draw that took every step. */
    void startWith(DrawSetup first) {
        if (first.streakKey >= 0 && plan.streak.start(call)) {
            key = first.streakKey;
            targetMask = first.state.targetMask;
            targetChanges = targetChanges();
            mark.set();
            spell.end();
        }
    }

    boolean take(Draw draw, Lease lease) {
        repeats.forbid();
        if (!mark.holds()) {
            return false;
        }
        boolean quiet = spell.lasts();
        if (!quiet) {
            beginSpell(draw);
        }
        DrawSetup current = setup;
        boolean anew = !quiet;
        if (current == null || current.state != draw.state()) {
            current = DrawSetup.of(draw, device, paths);
            setup = current;
            anew = true;
        }
        if (current.streakKey != key
                || !bindings.write(draw, current, anew, lease)
                || !placeGeometry(draw, current, lease)
                || !(quiet || targetsHold(draw))) {
            return false;
        }
        boolean sameDynamic = plan.streak.has(draw.dynamic);
        if (!sameDynamic) {
            paths.checkViewport(draw.dynamic);
            plan.streak.dynamicState(draw.dynamic, draw.area);
        }
        // The scissor is always kept.
        plan.streak.dropped(1 + (sameDynamic ? 1 : 0) + (anew ? 0 : draw.bindings.unchangedSlots()));
        plan.streak.pipelines(geometry.pipelines(
                current, bindings.textureTraits, OwnPixelSource.ATTACHMENT, bindings.pushesUniforms));
        plan.streak.draw(call);
        // A spell that has not lasted one draw may well not last another.
        if (quiet && paths.repeats) {
            repeats.allowAfter(draw, current, geometry, bindings);
        }
        return true;
    }

    private boolean placeGeometry(Draw draw, DrawSetup current, Lease lease) {
        draw.resolveStreams(lease);
        geometry.await(draw);
        for (int rest = current.state.streamMask; rest != 0; rest = Slots.rest(rest)) {
            BufferBinding stream = draw.streams[Slots.first(rest)];
            if (stream.inline == null) {
                spell.watch(stream.span);
            }
        }
        call.firstInstance = draw.firstInstance;
        call.instanceCount = draw.instanceCount;
        return geometry.place(draw, current, false) && mark.holds();
    }

    private void beginSpell(Draw draw) {
        spell.begin();
        for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
            spell.watch(draw.targets[Slots.first(rest)].span);
        }
    }

    /** Says whether the targets are still as the first draw claimed them. */
    private boolean targetsHold(Draw draw) {
        for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            if (!targets[slot].holds(draw.targets[slot])) {
                return false;
            }
            coherence.surfaceSync.collect(targets[slot].surface(), draw.scissor);
        }
        return targetChanges() == targetChanges;
    }

    private long targetChanges() {
        long changes = 0;
        for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
            changes += targets[Slots.first(rest)].surface().changes();
        }
        return changes;
    }
}
