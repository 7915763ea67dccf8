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
import dev.drawbridge.plan.PlanMark;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;

/** Takes a draw or a clear through its steps, and looks after its targets. */
final class Draws {
    private final Device device;
    private final Paths paths;
    private final Plan plan;
    private final Coherence coherence;
    private final Submitter submitter;
    private final ShaderBinder shaders;
    private final Queries queries;
    final Geometry geometry;
    private final Feedback feedback;

    private final SurfaceCache.Slot[] targets = SurfaceCache.Slot.array(Limits.TARGET_SLOTS);
    private final DrawCall call;
    final Streak streak;
    final Repeats repeats;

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
        feedback = new Feedback(
                paths, plan, coherence.snapshots, shaders, queries, targets, new LearnedPasses(options, tally), tally);
        call = new DrawCall(shaders.inputs());
        geometry = new Geometry(paths, plan, coherence, shaders, call, batches, options, tally);
        PlanMark mark = new PlanMark(plan);
        SampledSurfaces sampled = new SampledSurfaces(coherence.spell);
        repeats = new Repeats(plan, coherence.spell, sampled);
        streak = new Streak(
                device,
                paths,
                plan,
                coherence,
                targets,
                new StreakBindings(shaders, sampled, plan.streak, coherence.spell, submitter, mark),
                geometry,
                repeats,
                mark);
    }

    boolean maySplit(Draw draw) {
        return feedback.maySplit(draw, DrawSetup.of(draw, device, paths));
    }

    /** Says whether the last draw had begun to take effect. */
    boolean isPlanned() {
        return call.planned;
    }

    void draw(Draw draw) {
        call.planned = false;
        streak.end();
        await(draw);
        DrawSetup setup = DrawSetup.of(draw, device, paths);
        boolean maySplit = feedback.maySplit(draw, setup);
        paths.checkViewport(draw.dynamic);
        if (draw.occlusionQuery != Recorder.NO_QUERY) {
            queries.checkCanCount();
        }
        resolveTargets(draw);
        shaders.resolve(draw.bindings);
        if (geometry.place(draw, setup, maySplit)) {
            placeBuffers(draw.bindings, setup);
            plan(draw, setup, maySplit, shaders.loadTextures(draw.bindings, setup.reach(draw.area)));
        }
    }

    private void placeBuffers(Bindings bindings, DrawSetup setup) {
        if (setup.pushableSlot >= 0 && bindings.uniforms[setup.pushableSlot].inline != null) {
            call.inputs.pushUniforms(setup.pushableSlot, setup.program.shaders.uniformBytes[setup.pushableSlot]);
        }
        shaders.placeBuffers(bindings);
    }

    private void plan(Draw draw, DrawSetup setup, boolean maySplit, int textureTraits) {
        loadTargets(draw.bindings, draw.scissor);
        call.begin(draw);
        call.soleColor = setup.program.shaders.hasSecondColor;
        call.barredKinds = setup.barredKinds;
        OwnPixelSource ownPixels = feedback.chooseRungs(draw, setup, geometry.topology(), call);
        call.pipelines(geometry.pipelines(setup, textureTraits, ownPixels, call.inputs.pushedUniforms != null));
        feedback.plan(draw, maySplit, geometry.topology(), call);
        shaders.claim(draw.bindings);
        for (int rest = call.writtenTargetMask; rest != 0; rest = Slots.rest(rest)) {
            coherence.surfaceSync.claim(targets[Slots.first(rest)].surface(), draw.scissor);
        }
        streak.startWith(setup);
    }

    private void await(Draw draw) {
        if (coherence.hasInPlaceWrites()) {
            shaders.await(draw.bindings);
            shaders.await(draw.targets, draw.state().targetMask);
            geometry.await(draw);
        }
    }

    private void resolveTargets(Draw draw) {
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
