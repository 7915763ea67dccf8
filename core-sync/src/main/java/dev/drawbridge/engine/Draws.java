package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.PassPipelines;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Raster;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import org.jspecify.annotations.Nullable;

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
    private final DrawCall call;
    final Geometry geometry;
    final Feedback feedback;
    final IndirectArguments arguments;
    private final AlphaStencil stencil;

    /** Those of the last draw, and the {@link TextureTraits} that they were chosen for. */
    private @Nullable PassPipelines pipelines;

    private int pipelinesTraits;

    Draws(
            Device device,
            Paths paths,
            Plan plan,
            Coherence coherence,
            Submitter submitter,
            ShaderBinder shaders,
            Queries queries,
            Programs programs,
            Batches batches,
            Options options,
            Tally tally) {
        this.device = device;
        this.paths = paths;
        this.coherence = coherence;
        this.shaders = shaders;
        this.queries = queries;
        this.tally = tally;
        stale = new StaleSlots(coherence.epoch, paths, tally);
        targets = new Targets(paths, plan, coherence, submitter);
        stencil = new AlphaStencil(
                device,
                paths,
                plan,
                batches,
                targets,
                new StencilDraws(device, paths, plan, programs, coherence.snapshots),
                tally);
        arguments = new IndirectArguments(device, plan, programs, coherence, queries);
        feedback = new Feedback(
                device,
                paths,
                plan,
                coherence,
                batches,
                queries,
                arguments,
                targets,
                stencil,
                new LearnedPasses(options, tally),
                tally);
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
        if (coherence.hasInPlaceWrites()) {
            await(draw);
        }
        DrawSetup setup = DrawSetup.of(draw, device, paths);
        boolean decidedOnGpu = draw.isDecidedOnGpu();
        if (decidedOnGpu) {
            arguments.check(draw, setup, geometry.rewrites(draw));
        }
        stale.mark(setup.neverHeld);
        if (setup.raster != call.raster || setup.roundsToFloats != call.roundsDepth) {
            call.raster = setup.raster;
            call.roundsDepth = setup.roundsToFloats;
            stale.mark(Dirty.STATE);
        }
        long due = stale.begin(draw);
        if ((due & (Dirty.STATE | Dirty.TARGETS | Dirty.IMAGES)) != 0) {
            due = refreshState(draw, setup, due);
        }
        call.occlusionQuery = draw.occlusionQuery;
        if (draw.occlusionQuery != Recorder.NO_QUERY) {
            queries.checkCanCount();
        }
        if (!geometry.place(draw, setup)) {
            return;
        }
        if (decidedOnGpu) {
            arguments.place(draw, call);
        }
        due = refreshSlots(draw, setup, due);
        if (call.samples > 1) {
            targets.loadSamples(call.targetMask, draw.scissor);
        }
        OwnPixelSource ownPixels = OwnPixelSource.ATTACHMENT;
        if ((setup.ownPixelMask | shaders.texturesDrawnTo()) != 0) {
            ownPixels = feedback.chooseRungs(draw, setup, geometry.topology(), stale, shaders.texturesDrawnTo(), call);
        }
        if (setup.raster == Raster.BIASED && setup.ownPixels == null) {
            feedback.placeConstants(call);
        }
        feedback.plan(draw, geometry, call, pipelines(draw, setup, ownPixels, due), due);
        if (setup.neverHeld != 0) {
            shaders.claim(draw.bindings);
            stale.mark(setup.neverHeld);
        }
        targets.claim(call.writtenTargetMask, draw.scissor);
        stale.end(draw, due);
    }

    private PassPipelines pipelines(Draw draw, DrawSetup setup, OwnPixelSource ownPixels, long due) {
        boolean pushes = call.inputs.pushedSlot != ShaderInputs.NOT_PUSHED;
        if (pushes) {
            tally.count(Counter.PUSHED_UNIFORMS);
        }
        int traits = shaders.textureTraits(draw.bindings);
        PassPipelines chosen = pipelines;
        if (chosen == null
                || (due & (Dirty.PIPELINE | Dirty.PRIMITIVE | Dirty.AREA)) != 0
                || traits != pipelinesTraits) {
            chosen = geometry.pipelines(setup, traits, ownPixels, pushes);
            pipelines = chosen;
            pipelinesTraits = traits;
        }
        return chosen;
    }

    private void await(Draw draw) {
        shaders.await(draw.bindings);
        shaders.await(draw.targets, draw.state().targetMask);
        geometry.await(draw);
    }

    /** Makes the checks that are the device's, and finds the images that the draw writes. Like the next, it returns what is due now. */
    private long refreshState(Draw draw, DrawSetup setup, long due) {
        if ((due & Dirty.DYNAMIC) != 0) {
            paths.checkViewport(draw.dynamic);
        }
        if (setup.state.targetMask == 0) {
            paths.checkArea(draw.area);
        }
        call.begin(draw);
        call.writtenTargetMask = setup.state.writtenTargetMask;
        call.soleColor = setup.soleColor;
        call.samples = setup.state.samples;
        call.barredKinds = setup.barredKinds;
        call.ownPixelMask = setup.ownPixelMask;
        call.ownPixelImageMask = 0;
        call.hasConstants = false;
        geometry.choose(draw, setup.ordersOwnPixels && !draw.noOverlap);
        boolean otherTargets = call.targetMask != setup.state.targetMask;
        if (otherTargets || (due & Dirty.TARGETS) != 0) {
            targets.resolve(draw, call);
        }
        if (setup.alpha != null || stencil.isOn()) {
            stale.mark(stencil.begin(draw, setup, call));
        }
        shaders.begin(draw.bindings, setup.pushableSlot);
        // A texture may be the target that has come into use.
        stale.mark(otherTargets ? Dirty.TEXTURES : 0);
        return due | stale.take(draw.used);
    }

    /** Targets come last, since loading anything else may flush them. */
    private long refreshSlots(Draw draw, DrawSetup setup, long due) {
        Bindings bindings = draw.bindings;
        if ((due & call.inputs.bufferSlots) != 0) {
            stale.mark(shaders.placeBuffers(bindings, due));
        }
        shaders.loadTextures(bindings, Dirty.slots(due, Dirty.TEXTURES), setup.reach(draw.area));
        long written = (due | stale.take(draw.used & Dirty.TARGETS)) & (Dirty.TARGETS | Dirty.IMAGES);
        if (written != 0) {
            // Loading one target may flush another.
            targets.collect(call.targetMask, draw.scissor);
            shaders.loadImages(bindings);
            targets.load(call.targetMask, draw.scissor);
        }
        return due | written;
    }

    void clear(int slot, SurfaceBinding binding, long rect, ClearValue value) {
        forget();
        if (slot != Limits.DEPTH_SLOT) {
            stencil.store();
        }
        targets.clear(slot, binding, rect, value);
    }
}
