package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import java.util.Arrays;

/** Takes a draw or a clear through its steps, and looks after its targets. */
final class Draws {
    private final Device device;
    private final Paths paths;
    private final Plan plan;
    private final Coherence coherence;
    private final Submitter submitter;
    private final ShaderBinder shaders;
    private final Queries queries;
    private final VertexBinder vertices;
    private final IndexBinder indices;
    private final Feedback feedback;

    private final SurfaceCache.Slot[] targets = SurfaceCache.Slot.array(Limits.TARGET_SLOTS);
    private final DrawCall call;
    private final Streak streak;

    Draws(
            Device device,
            Paths paths,
            Plan plan,
            Coherence coherence,
            Submitter submitter,
            ShaderBinder shaders,
            Queries queries,
            Batches batches,
            Options options,
            Tally tally) {
        this.device = device;
        this.paths = paths;
        this.plan = plan;
        this.coherence = coherence;
        this.submitter = submitter;
        this.shaders = shaders;
        this.queries = queries;
        vertices = new VertexBinder(coherence, plan, batches, options, tally);
        indices = new IndexBinder(coherence, paths, batches, tally);
        feedback = new Feedback(
                paths, plan, coherence.snapshots, shaders, queries, targets, new LearnedPasses(options, tally), tally);
        call = new DrawCall(shaders.inputs());
        streak = new Streak(plan, coherence, targets);
    }

    boolean needsIndices(Draw draw) {
        PipelineState state = draw.state();
        boolean unbounded = !paths.device.robustAccess() && (state.streamMask & ~state.instanceStreamMask) != 0;
        return unbounded || indices.rewrites(draw, feedback.maySplit(draw, DrawSetup.of(draw, device, paths)));
    }

    /** Says whether the last draw had begun to take effect. */
    boolean isPlanned() {
        return call.planned;
    }

    void draw(Draw draw) {
        call.planned = false;
        await(draw);
        DrawSetup repeated = streak.setupIfRepeated(draw);
        if (repeated != null) {
            repeat(draw, repeated);
        } else {
            drawAfresh(draw);
        }
    }

    private void repeat(Draw draw, DrawSetup setup) {
        checkSize(draw, false);
        if (draw.texturesChanged) {
            shaders.resolveImages(draw.bindings);
        }
        indices.place(draw, false, vertices.place(draw, setup, call), call);
        if (call.count != 0) {
            shaders.placeBuffers(draw.bindings);
            int scaledTextures = shaders.loadTextures(draw.bindings);
            if (!(streak.isUndisturbed() && planRepeat(draw, setup, scaledTextures))) {
                plan(draw, setup, false, scaledTextures);
            }
        } else {
            streak.end();
        }
    }

    private boolean planRepeat(Draw draw, DrawSetup setup, int scaledTextures) {
        call.firstInstance = draw.firstInstance;
        call.instanceCount = draw.instanceCount;
        if (draw.texturesChanged) {
            choosePipelines(setup, scaledTextures, OwnPixelSource.ATTACHMENT);
            return plan.drawInStreak(call);
        }
        plan.repeatDraw(call);
        return true;
    }

    private void drawAfresh(Draw draw) {
        DrawSetup setup = DrawSetup.of(draw, device, paths);
        boolean maySplit = feedback.maySplit(draw, setup);
        boolean inStreak = streak.admits(draw, setup);
        checkViewport(draw.dynamic);
        checkSize(draw, maySplit);
        if (!inStreak) {
            if (draw.occlusionQuery != Recorder.NO_QUERY) {
                queries.checkCanCount();
            }
            resolveTargets(draw);
        }
        if (!placeInputs(draw, setup, maySplit)) {
            streak.end();
            return;
        }
        int scaledTextures = shaders.loadTextures(draw.bindings);
        if (inStreak && streak.isUndisturbed()) {
            describe(draw, setup);
            choosePipelines(setup, scaledTextures, OwnPixelSource.ATTACHMENT);
            if (plan.drawInStreak(call)) {
                streak.continueWith(setup);
                return;
            }
        }
        plan(draw, setup, maySplit, scaledTextures);
    }

    /** Returns false if the draw turns out to have no primitive. */
    private boolean placeInputs(Draw draw, DrawSetup setup, boolean maySplit) {
        Bindings bindings = draw.bindings;
        shaders.resolve(bindings);
        indices.place(draw, maySplit, vertices.place(draw, setup, call), call);
        if (call.count == 0) {
            return false;
        }
        if (setup.pushableSlot >= 0 && bindings.uniforms[setup.pushableSlot].inline != null) {
            call.inputs.pushUniforms(setup.pushableSlot, setup.program.shaders.uniformBytes[setup.pushableSlot]);
        }
        shaders.placeBuffers(bindings);
        return true;
    }

    private void describe(Draw draw, DrawSetup setup) {
        call.begin(draw);
        call.boundsFetches = draw.indexed && !draw.indicesRead && paths.device.robustAccess();
        call.renumberableStride = call.boundsFetches ? 0 : setup.renumberableStride;
        call.soleColor = setup.program.shaders.hasSecondColor;
        call.barredKinds = setup.barredKinds;
    }

    private void choosePipelines(DrawSetup setup, int scaledTextures, OwnPixelSource ownPixels) {
        call.pipelines(setup.pipelines(
                indices.topology, indices.restart, scaledTextures, ownPixels, call.inputs.pushedUniforms != null));
    }

    private void plan(Draw draw, DrawSetup setup, boolean maySplit, int scaledTextures) {
        streak.end();
        loadTargets(draw.bindings, draw.scissor);
        describe(draw, setup);
        choosePipelines(setup, scaledTextures, feedback.chooseRungs(draw, setup, indices.topology, call));
        feedback.plan(draw, maySplit, indices.topology, call);
        shaders.claim(draw.bindings);
        for (int rest = call.writtenTargetMask; rest != 0; rest = Slots.rest(rest)) {
            coherence.surfaceSync.claim(targets[Slots.first(rest)].surface(), draw.scissor);
        }
        streak.startWith(draw, setup);
    }

    private void checkSize(Draw draw, boolean maySplit) {
        if (maySplit) {
            Limits.check(
                    "vertices times instances of an own-pixel draw that may overlap itself",
                    (long) draw.count * draw.instanceCount,
                    0,
                    Limits.SPLIT_VERTICES);
        } else if (draw.count > Limits.REWRITTEN_VERTICES && indices.rewrites(draw, false)) {
            Limits.check(
                    "the vertex count of a draw that is rewritten as a list", draw.count, 0, Limits.REWRITTEN_VERTICES);
        }
    }

    private void checkViewport(DynamicState dynamic) {
        if (!dynamic.viewportFollowsTargets) {
            float[] viewport = dynamic.viewport;
            float reach = Math.max(Math.abs(viewport[0]) + viewport[2], Math.abs(viewport[1]) + Math.abs(viewport[3]));
            int maxSide = paths.device.maxImageSide() / paths.renderScale;
            if (Math.max(viewport[2], Math.abs(viewport[3])) > maxSide || reach >= 2 * maxSide) {
                throw new BadCommandException("viewport %s is beyond this device's limit of %d pixels a side"
                        .formatted(Arrays.toString(viewport), maxSide));
            }
        }
    }

    private void await(Draw draw) {
        if (coherence.hasInPlaceWrites()) {
            shaders.await(draw.bindings);
            shaders.await(draw.streams, draw.state().streamMask);
            shaders.await(draw.targets, draw.state().targetMask);
            if (draw.indexed) {
                shaders.await(draw.indices);
            }
        }
    }

    private void resolveTargets(Draw draw) {
        streak.end();
        call.targetMask = draw.state().targetMask;
        call.writtenTargetMask = draw.state().writtenTargetMask;
        for (int rest = call.targetMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Image image = coherence.surfaces.resolve(draw.targets[slot], SurfaceCache.Use.TARGET, targets[slot]).image;
            if (call.targets[slot] != image) {
                call.targets[slot] = image;
            }
            for (int earlier = call.targetMask & ~rest; earlier != 0; earlier = Slots.rest(earlier)) {
                if (call.targets[Slots.first(earlier)] == image) {
                    throw new BadCommandException("colour targets %d and %d are the same memory: %s"
                            .formatted(Slots.first(earlier), slot, draw.targets[slot].surface()));
                }
            }
        }
    }

    /** Comes last, and collects first: a write collected between a target's load and its claim would be lost. */
    private void loadTargets(Bindings bindings, long scissor) {
        for (int rest = call.targetMask; rest != 0; rest = Slots.rest(rest)) {
            coherence.surfaceSync.collect(targets[Slots.first(rest)].surface(), scissor);
        }
        shaders.loadImages(bindings);
        for (int rest = call.targetMask; rest != 0; rest = Slots.rest(rest)) {
            coherence.surfaceSync.load(targets[Slots.first(rest)].surface(), scissor);
        }
    }

    void clear(int slot, SurfaceBinding binding, long rect, ClearValue value) {
        streak.end();
        if (slot != Limits.DEPTH_SLOT) {
            Limits.checkSlot("colour slot", slot, paths.device.maxColorTargets());
        }
        boolean keepsAnAspect =
                value.aspects != ClearValue.aspectsOf(binding.surface().format());
        if (keepsAnAspect) {
            submitter.awaitUsable(binding.span);
        }
        CachedSurface surface = coherence.surfaces.resolve(binding, SurfaceCache.Use.TARGET, targets[slot]);
        coherence.surfaceSync.collect(surface, rect);
        if (keepsAnAspect) {
            coherence.surfaceSync.load(surface, rect);
        }
        plan.clear(slot, surface.image, rect, value);
        surface.outdateSnapshots(rect);
        coherence.surfaceSync.claim(surface, rect);
    }
}
