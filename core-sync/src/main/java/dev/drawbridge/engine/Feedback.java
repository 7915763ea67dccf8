package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.Recorder;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.Snapshots;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.PassPipelines;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Region;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Resolved;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.Topology;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Plans draws, choosing a rung for those that read their own target.
 *
 * <p>A read from anywhere takes a snapshot that still holds, else the target in place, else a new snapshot. An own-pixel
 * read is left to a GPU that orders it; otherwise the draw is split into groups of primitives that do not overlap, with
 * a barrier or a snapshot before each. Where that would make many groups, an interlock orders them instead if it can.
 */
final class Feedback {
    /** A draw with fewer is not worth another variant of its program, nor the slower shading. */
    private static final int MIN_INTERLOCKED_GROUPS = 6;

    private final Paths paths;
    private final Plan plan;
    private final Snapshots snapshots;
    private final boolean interlocks;
    private final OverlapGroups groups;
    private final Ledger ledger;
    private final DrawConstants constants;
    private final Region promised = new Region();
    private final Queries queries;
    private final IndirectArguments arguments;
    private final Targets targets;
    private final AlphaStencil stencil;
    private final LearnedPasses learned;
    private final Tally tally;

    /** The vertices or indices of the draw that is being split. */
    private int listStart;

    private int listEnd;

    Feedback(
            Device device,
            Paths paths,
            Plan plan,
            Coherence coherence,
            Batches batches,
            Queries queries,
            IndirectArguments arguments,
            Targets targets,
            AlphaStencil stencil,
            LearnedPasses learned,
            Tally tally) {
        this.stencil = stencil;
        this.learned = learned;
        this.paths = paths;
        this.plan = plan;
        snapshots = coherence.snapshots;
        interlocks = paths.interlocks && device.supports(Feature.INTERLOCK);
        groups = new OverlapGroups(paths);
        ledger = new Ledger(device, paths, plan, batches);
        constants = new DrawConstants(coherence.drawData, paths);
        this.queries = queries;
        this.arguments = arguments;
        this.targets = targets;
        this.tally = tally;
    }

    /** Points the call at what it reads in place of its targets, and returns where own pixels come from. */
    OwnPixelSource chooseRungs(
            Draw draw, DrawSetup setup, Topology topology, StaleSlots stale, int texturesDrawnTo, DrawCall call) {
        for (int rest = texturesDrawnTo; rest != 0; rest = Slots.rest(rest)) {
            if (readFromAnywhere(draw, Slots.first(rest), call)) {
                stale.mark(Dirty.of(Dirty.TEXTURES, Integer.lowestOneBit(rest)));
            }
        }
        OwnPixelUse use = setup.ownPixels;
        if (use == null) {
            return OwnPixelSource.ATTACHMENT;
        }
        boolean interlocked = setup.ordersOwnPixels && interlockPays(draw, use, topology, call);
        call.ownPixelMask = 0;
        call.ownPixelImageMask = 0;
        if (interlocked) {
            call.ownPixelImages[Limits.LEDGER_SLOT] = ledger.open(draw.area, use.ledgerLayers());
        }
        ShaderInterface shaders = (interlocked ? use.interlocked() : use.program).shaders;
        call.hasConstants = false;
        if (Slots.has(shaders.uniformMask, ShaderInterface.CONSTANTS_SLOT)) {
            placeConstants(call);
        }
        if (interlocked) {
            call.ownPixelMask = shaders.ownPixelMask;
            call.ownPixelImageMask = 1 << Limits.LEDGER_SLOT;
            return OwnPixelSource.INTERLOCK;
        }
        if (setup.readsSnapshots || needsSnapshots(draw, call)) {
            call.ownPixelImageMask = shaders.ownPixelMask;
            return OwnPixelSource.SNAPSHOT;
        }
        call.ownPixelMask = shaders.ownPixelMask;
        return OwnPixelSource.ATTACHMENT;
    }

    void placeConstants(DrawCall call) {
        constants.place(call, ledger.serial());
    }

    private boolean interlockPays(Draw draw, OwnPixelUse use, Topology topology, DrawCall call) {
        if (!interlocks || draw.noOverlap) {
            return false;
        }
        groups.begin(draw, topology, call.count);
        return groups.atLeast(MIN_INTERLOCKED_GROUPS, draw)
                && use.canInterlock(draw)
                && ledger.canHold(draw.area, use.ledgerLayers());
    }

    private boolean needsSnapshots(Draw draw, DrawCall call) {
        if (!paths.eager) {
            return false;
        }
        call.covered.clear();
        call.covered.add(draw.bounds);
        return plan.endPassUnlessJoined(call) && !learned.plansTileRead(draw, call);
    }

    /** Takes the {@link Dirty} bits of what has been refreshed. */
    void plan(Draw draw, Geometry geometry, DrawCall call, PassPipelines pipelines, long changed) {
        boolean interlocked = Slots.has(call.ownPixelMask, Limits.LEDGER_SLOT);
        if (call.ownPixelMask != 0
                && paths.ownPixels == Paths.OwnPixels.TILE
                && !(geometry.maySplit() && stencil.splits())) {
            tally.count(Counter.TILE_READS);
        } else if (interlocked) {
            tally.count(Counter.INTERLOCKED_DRAWS);
        } else if (geometry.maySplit()) {
            planGroups(draw, geometry.topology(), call, pipelines, changed);
            return;
        }
        if ((changed & Dirty.AREA) != 0) {
            cover(draw, call);
            coverSomething(call);
        }
        beforeGroup(call);
        planRun(draw, call, interlocked ? exactly(draw, call) : call.covered, pipelines, changed);
        afterGroup(call);
    }

    /** The call's own region has grown beyond so many primitives, and would outdate more snapshots than they do. */
    private Region exactly(Draw draw, DrawCall call) {
        if (draw.primitiveBounds.size() <= Region.MAX_RECTS || draw.primitiveRestart) {
            return call.covered;
        }
        promised.set(draw.primitiveBounds, draw.bounds);
        return promised;
    }

    private static void cover(Draw draw, DrawCall call) {
        call.covered.clear();
        if (draw.primitiveBounds.isEmpty() || draw.primitiveRestart) {
            call.covered.add(draw.bounds);
        } else {
            for (int i = 0; i < draw.primitiveBounds.size(); i++) {
                call.covered.add(draw.primitiveBounds.getLong(i));
            }
        }
    }

    /** Says whether a texture is a target. One of another shape over the same bytes, or under a multisampled target, is an image of its own, and has been loaded. */
    private boolean readFromAnywhere(Draw draw, int textureSlot, DrawCall call) {
        Resolved.Copy texture = draw.bindings.textures[textureSlot].source().copy;
        for (int rest = call.targetMask; rest != 0; rest = Slots.rest(rest)) {
            CachedSurface target = targets.surface(Slots.first(rest));
            if (target == texture && call.samples == 1) {
                LongArrayList rects = draw.bindings.textures[textureSlot].readRects();
                if (snapshots.holds(target, rects) || !canSampleInPlace(Slots.first(rest), rects, draw.bounds)) {
                    call.inputs.textures[textureSlot] = snapshots.beforeDraw(target, rects);
                }
                return true;
            }
        }
        return false;
    }

    /** The plan sees to it that the pass has not written the rectangles either. */
    private boolean canSampleInPlace(int targetSlot, LongArrayList rects, long drawBounds) {
        boolean can = paths.samplesInPlace && targetSlot != Limits.DEPTH_SLOT;
        for (int i = 0; can && i < rects.size(); i++) {
            can = !Rects.overlap(rects.getLong(i), drawBounds);
        }
        return can;
    }

    private void planGroups(Draw draw, Topology topology, DrawCall call, PassPipelines pipelines, long changed) {
        groups.begin(draw, topology, call.count);
        listStart = call.first;
        listEnd = listStart + call.count;
        call.instanceCount = 1;
        for (int round = 0; round < groups.rounds(); round++) {
            call.firstInstance = draw.firstInstance + round;
            for (int start = 0; start < groups.units(); start += groups.windowSize()) {
                for (int group = 0, count = groups.group(draw, start); group < count; group++) {
                    planGroup(draw, start, groups.firstOf(group), call, pipelines, changed);
                }
            }
        }
        tally.add(Counter.REGROUPED_DRAWS, groups.isRegrouped() ? 1 : 0);
    }

    /** The pass finds by their rectangles that no run of a group needs a barrier after another. */
    private void planGroup(
            Draw draw, int windowStart, int firstUnit, DrawCall call, PassPipelines pipelines, long changed) {
        cover(firstUnit, Integer.MAX_VALUE, call);
        beforeGroup(call);
        for (int first = firstUnit, last; first != OverlapGroups.NONE; first = groups.next(last)) {
            last = groups.endOfRun(first);
            cover(first, last, call);
            select(draw, windowStart + first, last + 1 - first, call);
            planRun(draw, call, call.covered, pipelines, changed);
        }
        cover(firstUnit, Integer.MAX_VALUE, call);
        afterGroup(call);
    }

    private void select(Draw draw, int firstUnit, int units, DrawCall call) {
        if (draw.state().pairsVertices) {
            call.firstInstance = draw.firstInstance + firstUnit;
            call.instanceCount = units;
        } else {
            call.first = listStart + firstUnit * groups.unitVertices();
            call.count = Math.min(units * groups.unitVertices(), listEnd - call.first);
        }
    }

    private void cover(int firstUnit, int lastUnit, DrawCall call) {
        groups.cover(firstUnit, lastUnit, call.covered);
        coverSomething(call);
    }

    /** Where no pixel is covered the vertex shader may still write storage, and every binding must be valid. */
    private static void coverSomething(DrawCall call) {
        if (call.covered.size() == 0) {
            call.covered.add(Rects.ofSize(Rects.left(call.scissor), Rects.top(call.scissor), 1, 1));
        }
    }

    private void beforeGroup(DrawCall call) {
        if (stencil.isOn()) {
            stencil.before(call);
        }
        for (int rest = call.ownPixelImageMask & ~(1 << Limits.LEDGER_SLOT); rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            call.ownPixelImages[slot] = snapshots.beforePrimitive(targets.surface(slot), call.covered.hull());
        }
    }

    private void planRun(Draw draw, DrawCall call, Region written, PassPipelines pipelines, long changed) {
        if (call.occlusionQuery != Recorder.NO_QUERY) {
            queries.freeACounter();
        }
        if (draw.isDecidedOnGpu()) {
            planWithArguments(draw, call, pipelines, changed);
        } else {
            plan.draw(call, pipelines, changed);
        }
        call.planned = true;
        for (int rest = snapshots.exist() ? call.writtenTargetMask : 0; rest != 0; rest = Slots.rest(rest)) {
            targets.surface(Slots.first(rest)).outdateSnapshots(written);
        }
    }

    private void planWithArguments(Draw draw, DrawCall call, PassPipelines pipelines, long changed) {
        try {
            arguments.write(draw, call);
            plan.draw(call, pipelines, changed);
        } finally {
            call.argumentCount = 0;
        }
    }

    private void afterGroup(DrawCall call) {
        if (stencil.isOn()) {
            stencil.after(call);
        }
    }

    void close() {
        ledger.close();
        stencil.close();
    }
}
