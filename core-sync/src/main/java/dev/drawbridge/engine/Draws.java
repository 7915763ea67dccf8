package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;

/** The one way for a draw: it refreshes the slots that are {@linkplain StaleSlots stale}, places its vertices, and is planned. */
final class Draws {
    private final Device device;
    private final Paths paths;
    private final Coherence coherence;
    private final ShaderBinder shaders;
    private final Queries queries;
    private final Tally tally;
    private final StaleSlots stale;
    private final Targets targets;
    private final Feedback feedback;
    private final DrawCall call;
    final Geometry geometry;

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
        this.coherence = coherence;
        this.shaders = shaders;
        this.queries = queries;
        this.tally = tally;
        stale = new StaleSlots(coherence, paths, tally);
        targets = new Targets(paths, plan, coherence, submitter);
        feedback = new Feedback(
                paths, plan, coherence.snapshots, queries, targets, new LearnedPasses(options, tally), tally);
        call = new DrawCall(shaders.inputs());
        geometry = new Geometry(device, paths, plan, coherence, shaders, call, batches, options, tally);
    }

    /** Says, before a rung is chosen, whether the draw may have to be taken apart. */
    boolean maySplit(Draw draw) {
        return DrawSetup.of(draw, device, paths).ordersOwnPixels && !draw.noOverlap;
    }

    /** Says whether the last draw had begun to take effect. */
    boolean isPlanned() {
        return call.planned;
    }

    /** Comes with any other command that uses images or the shaders' slots. */
    void forget() {
        stale.mark(Dirty.ALL);
    }

    void draw(Draw draw) {
        call.planned = false;
        stale.begin(draw);
        await(draw);
        DrawSetup setup = DrawSetup.of(draw, device, paths);
        boolean maySplit = setup.ordersOwnPixels && !draw.noOverlap;
        stale.mark(setup.neverHeld);
        refreshState(draw, setup);
        if (!geometry.place(draw, setup, maySplit)) {
            return;
        }
        refreshSlots(draw, setup);
        OwnPixelSource ownPixels = feedback.chooseRungs(draw, setup, geometry.topology(), stale, call);
        boolean pushes = call.inputs.pushedSlot != ShaderInputs.NOT_PUSHED;
        feedback.plan(
                draw,
                maySplit,
                geometry.topology(),
                call,
                geometry.pipelines(setup, shaders.textureTraits(draw.bindings), ownPixels, pushes),
                stale.refreshed());
        shaders.claim(draw.bindings);
        targets.claim(call.writtenTargetMask, draw.scissor);
        stale.mark(setup.neverHeld);
        stale.end();
        tally.add(Counter.PUSHED_UNIFORMS, pushes ? 1 : 0);
    }

    private void await(Draw draw) {
        if (coherence.hasInPlaceWrites()) {
            shaders.await(draw.bindings);
            shaders.await(draw.targets, draw.state().targetMask);
            geometry.await(draw);
        }
    }

    /** Makes the checks that are the device's, and finds the images that the draw writes. */
    private void refreshState(Draw draw, DrawSetup setup) {
        long due = stale.take(Dirty.STATE);
        if ((due & Dirty.DYNAMIC) != 0) {
            paths.checkViewport(draw.dynamic);
        }
        if (draw.occlusionQuery != Recorder.NO_QUERY) {
            queries.checkCanCount();
        }
        call.begin(draw);
        call.writtenTargetMask = setup.state.writtenTargetMask;
        call.soleColor = setup.soleColor;
        call.barredKinds = setup.barredKinds;
        if (call.targetMask != setup.state.targetMask) {
            // A texture may be the target that has come into use.
            stale.mark(Dirty.TEXTURES);
            targets.resolve(draw, call);
        } else if (stale.peek(Dirty.TARGETS) != 0) {
            targets.resolve(draw, call);
        }
        shaders.begin(draw.bindings, setup.pushableSlot);
    }

    /** Targets come last, since loading anything else may flush them. */
    private void refreshSlots(Draw draw, DrawSetup setup) {
        Bindings bindings = draw.bindings;
        stale.mark(shaders.placeBuffers(bindings, stale.take(Dirty.UNIFORMS | Dirty.STORAGE)));
        shaders.loadTextures(bindings, Dirty.slots(stale.take(Dirty.TEXTURES), Dirty.TEXTURES), setup.reach(draw.area));
        long due = stale.take(Dirty.TARGETS | Dirty.IMAGES);
        if (due != 0) {
            // Loading one target may flush another.
            targets.collect(call.targetMask, draw.scissor);
            shaders.loadImages(bindings);
            targets.load(call.targetMask, draw.scissor);
        }
    }

    void clear(int slot, SurfaceBinding binding, long rect, ClearValue value) {
        forget();
        targets.clear(slot, binding, rect, value);
    }
}
