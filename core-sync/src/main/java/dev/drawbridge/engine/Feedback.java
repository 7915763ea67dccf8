package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.Recorder;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.Snapshots;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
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
    /** An interlocked draw is a pass of its own, which on an H100 costs about as much as five barriers. */
    private static final int MIN_INTERLOCKED_GROUPS = 6;

    private final Paths paths;
    private final Plan plan;
    private final Snapshots snapshots;
    private final ShaderBinder shaders;
    private final Queries queries;
    private final SurfaceCache.Slot[] targets;
    private final LearnedPasses learned;
    private final Tally tally;

    Feedback(
            Paths paths,
            Plan plan,
            Snapshots snapshots,
            ShaderBinder shaders,
            Queries queries,
            SurfaceCache.Slot[] targets,
            LearnedPasses learned,
            Tally tally) {
        this.learned = learned;
        this.paths = paths;
        this.plan = plan;
        this.snapshots = snapshots;
        this.shaders = shaders;
        this.queries = queries;
        this.targets = targets;
        this.tally = tally;
    }

    /** Says, before a rung is chosen, whether the draw may have to be taken apart. */
    boolean maySplit(Draw draw, DrawSetup setup) {
        return setup.program.shaders.ownPixelMask != 0
                && !draw.noOverlap
                && (paths.ownPixels != Paths.OwnPixels.TILE || paths.eager);
    }

    /** Points the call at what it reads in place of its targets, and returns where own pixels come from. */
    OwnPixelSource chooseRungs(Draw draw, DrawSetup setup, Topology topology, DrawCall call) {
        for (int rest = draw.bindings.surfaceMask(); rest != 0; rest = Slots.rest(rest)) {
            readFromAnywhere(draw, Slots.first(rest), call);
        }
        int ownPixelMask = setup.program.shaders.ownPixelMask;
        call.ownPixelMask = 0;
        call.ownPixelImageMask = 0;
        call.interlocked = false;
        if (ownPixelMask == 0) {
            return OwnPixelSource.ATTACHMENT;
        }
        if (interlockPays(draw, setup, topology, call)) {
            call.interlocked = true;
            call.ownPixelImageMask = call.targetMask;
            call.targetMask = 0;
            System.arraycopy(call.targets, 0, call.ownPixelImages, 0, Limits.COLOR_SLOTS);
            return OwnPixelSource.STORAGE;
        }
        if (needsSnapshots(draw, call)) {
            call.ownPixelImageMask = ownPixelMask;
            return OwnPixelSource.SNAPSHOT;
        }
        call.ownPixelMask = ownPixelMask;
        return OwnPixelSource.ATTACHMENT;
    }

    private boolean interlockPays(Draw draw, DrawSetup setup, Topology topology, DrawCall call) {
        return paths.interlocks
                && setup.needsNoAttachments
                && draw.occlusionQuery == Recorder.NO_QUERY
                && !draw.noOverlap
                && OverlapGroups.atLeast(
                        MIN_INTERLOCKED_GROUPS,
                        draw,
                        call.count / OverlapGroups.verticesPerPrimitive(draw, topology),
                        call.covered)
                && setup.program.canReadStorage();
    }

    private boolean needsSnapshots(Draw draw, DrawCall call) {
        if (paths.ownPixels == Paths.OwnPixels.SNAPSHOTS) {
            return true;
        }
        if (!paths.eager) {
            return false;
        }
        call.covered.clear();
        call.covered.add(draw.bounds);
        return plan.endPassUnlessJoined(call) && !learned.plansTileRead(draw, call);
    }

    void plan(Draw draw, boolean maySplit, Topology topology, DrawCall call) {
        if (call.ownPixelMask != 0 && paths.ownPixels == Paths.OwnPixels.TILE) {
            tally.count(Counter.TILE_READS);
        } else if (call.interlocked) {
            tally.count(Counter.INTERLOCKED_DRAWS);
        } else if (maySplit) {
            planGroups(draw, topology, call);
            return;
        }
        call.covered.clear();
        if (draw.primitiveBounds.isEmpty() || draw.primitiveRestart) {
            call.covered.add(draw.bounds);
        } else if (call.interlocked) {
            // With no attachment, the rectangles only say which snapshots the draw outdates.
            call.covered.set(draw.primitiveBounds, draw.bounds);
        } else {
            for (int i = 0; i < draw.primitiveBounds.size(); i++) {
                call.covered.add(draw.primitiveBounds.getLong(i));
            }
        }
        planCovered(call);
    }

    /** A texture of another shape over the same bytes is an image of its own, and was loaded before the draw. */
    private void readFromAnywhere(Draw draw, int textureSlot, DrawCall call) {
        CachedSurface texture = shaders.texture(textureSlot);
        for (int rest = call.targetMask; rest != 0; rest = Slots.rest(rest)) {
            int targetSlot = Slots.first(rest);
            if (call.targets[targetSlot] == texture.image) {
                LongArrayList rects = draw.bindings.textures[textureSlot].readRects;
                if (snapshots.holds(texture, rects) || !canSampleInPlace(targetSlot, rects, draw.bounds)) {
                    call.inputs.textures[textureSlot] = snapshots.beforeDraw(texture, rects);
                }
            }
        }
    }

    /** The plan sees to it that the pass has not written the rectangles either. */
    private boolean canSampleInPlace(int targetSlot, LongArrayList rects, long drawBounds) {
        boolean can = paths.samplesInPlace && targetSlot != Limits.DEPTH_SLOT;
        for (int i = 0; can && i < rects.size(); i++) {
            can = !Rects.overlap(rects.getLong(i), drawBounds);
        }
        return can;
    }

    private void planGroups(Draw draw, Topology topology, DrawCall call) {
        int step = OverlapGroups.verticesPerPrimitive(draw, topology);
        int first = call.first;
        int primitives = call.count / step;
        call.instanceCount = 1;
        for (int instance = 0; instance < draw.instanceCount; instance++) {
            call.firstInstance = draw.firstInstance + instance;
            for (int start = 0, end; start < primitives; start = end) {
                end = OverlapGroups.cover(draw, start, primitives, call.covered);
                call.first = first + start * step;
                call.count = (end - start) * step;
                planCovered(call);
            }
        }
    }

    private void planCovered(DrawCall call) {
        if (call.covered.size() == 0) {
            // No pixel is covered, but the vertex shader may still write storage, and every binding must be valid.
            call.covered.add(Rects.ofSize(Rects.left(call.scissor), Rects.top(call.scissor), 1, 1));
        }
        for (int rest = call.interlocked ? 0 : call.ownPixelImageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            call.ownPixelImages[slot] = snapshots.beforePrimitive(targets[slot].surface(), call.covered.hull());
        }
        if (call.occlusionQuery != Recorder.NO_QUERY) {
            queries.freeACounter();
        }
        plan.draw(call);
        call.planned = true;
        for (int rest = call.writtenTargetMask; rest != 0; rest = Slots.rest(rest)) {
            targets[Slots.first(rest)].surface().outdateSnapshots(call.covered);
        }
    }
}
