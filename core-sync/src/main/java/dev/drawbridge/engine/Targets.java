package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.format.FloatDepth;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.format.WideDepth;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.SampleGrid;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;

/** Finds, loads and claims the surfaces that draws and clears write to. */
final class Targets {
    private final Paths paths;
    private final Plan plan;
    private final Coherence coherence;
    private final Submitter submitter;
    private final CachedSurface[] surfaces = new CachedSurface[Limits.TARGET_SLOTS];
    private final ClearValue roundedDepth = new ClearValue();

    /** The slots whose pixels inside the scissor have been claimed since they were last loaded. */
    private int claimed;

    /** Of each pixel of the draw's targets. With more than one, the surfaces are their larger ones. */
    private int samples = 1;

    Targets(Paths paths, Plan plan, Coherence coherence, Submitter submitter) {
        this.paths = paths;
        this.plan = plan;
        this.coherence = coherence;
        this.submitter = submitter;
    }

    CachedSurface surface(int slot) {
        return surfaces[slot];
    }

    /** Gives the call the images of all the draw's targets. */
    void resolve(Draw draw, DrawCall call) {
        call.targetMask = draw.state().targetMask;
        samples = draw.state().samples;
        for (int rest = call.targetMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            CachedSurface surface = resolve(draw.targets[slot], draw.state().key.alphaStencilBits());
            Image image = imageOf(draw.targets[slot], surface);
            if (surfaces[slot] != surface || call.targets[slot] != image) {
                surfaces[slot] = surface;
                call.targets[slot] = image;
                image.drawnTo = true;
            }
            for (int earlier = call.targetMask & ~rest; earlier != 0; earlier = Slots.rest(earlier)) {
                if (surfaces[Slots.first(earlier)] == surface) {
                    throw new BadCommandException("colour targets %d and %d are the same memory: %s"
                            .formatted(Slots.first(earlier), slot, draw.targets[slot].surface()));
                }
            }
        }
    }

    private CachedSurface resolve(SurfaceBinding binding, int alphaStencilBits) {
        boolean wide = alphaStencilBits != 0
                && binding.surface().format() == Format.D16_UNORM
                && binding.surface().samples() == 1;
        return coherence.surfaces.resolve(binding, wide ? SurfaceCache.Use.WIDE_DEPTH : SurfaceCache.Use.TARGET);
    }

    private Image imageOf(SurfaceBinding binding, CachedSurface surface) {
        return binding.surface().samples() == 1 ? surface.image : coherence.multisampling.imageOf(binding, surface);
    }

    void collect(int mask, long scissor) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            coherence.surfaceSync.collect(surfaces[Slots.first(rest)], SampleGrid.texels(scissor, samples));
        }
    }

    /** Nothing may be collected between this and the claim: a write that was found then would be lost. */
    void load(int mask, long scissor) {
        claimed &= ~mask;
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            load(surfaces[Slots.first(rest)], scissor, samples);
        }
    }

    private void load(CachedSurface surface, long rect, int count) {
        if (count == 1) {
            coherence.surfaceSync.load(surface, rect);
        } else {
            coherence.surfaceSync.loadBesideTwin(surface, SampleGrid.texels(rect, count));
        }
    }

    /** Comes before each multisampled draw, once all else has been loaded. */
    void loadSamples(int mask, long scissor) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            coherence.multisampling.load(surfaces[Slots.first(rest)], scissor, false);
        }
    }

    void claim(int writtenMask, long scissor) {
        for (int rest = samples == 1 ? writtenMask & ~claimed : writtenMask; rest != 0; rest = Slots.rest(rest)) {
            claim(surfaces[Slots.first(rest)], scissor, samples);
            claimed |= Integer.lowestOneBit(rest);
        }
    }

    private void claim(CachedSurface surface, long rect, int count) {
        if (count == 1) {
            coherence.surfaceSync.claim(surface, rect);
        } else {
            coherence.multisampling.drawn(surface, rect);
            coherence.surfaceSync.claimForTwin(surface, SampleGrid.texels(rect, count));
        }
    }

    void clear(int slot, SurfaceBinding binding, long rect, ClearValue value) {
        if (slot != Limits.DEPTH_SLOT) {
            Limits.checkSlot("colour slot", slot, paths.device.maxColorTargets());
        }
        boolean keepsAnAspect =
                value.aspects != ClearValue.aspectsOf(binding.surface().format());
        if (keepsAnAspect) {
            submitter.awaitUsable(binding.span());
        }
        CachedSurface surface = resolve(binding, value.alphaStencilBits);
        Image image = imageOf(binding, surface);
        coherence.surfaceSync.collect(surface, SampleGrid.texels(rect, image.samples));
        if (keepsAnAspect) {
            load(surface, rect, image.samples);
        }
        if (image.samples == 1) {
            coherence.multisampling.store(surface);
            surface.outdateSnapshots(rect);
        } else {
            coherence.multisampling.load(surface, rect, !keepsAnAspect);
        }
        plan.clear(slot, image, rect, asHeld(value, image));
        claim(surface, rect, image.samples);
    }

    /** Rounds a depth where the image is finer than the guest's format. */
    private ClearValue asHeld(ClearValue value, Image image) {
        boolean wide = image.guestFormat != image.format;
        if (value.aspects != ClearValue.DEPTH
                || !FormatTable.hasDepth24(image.format)
                || (!wide && image.samples == 1 && paths.device.depth24())) {
            return value;
        }
        float depth = Float.intBitsToFloat(value.words[0]);
        roundedDepth.aspects = ClearValue.DEPTH;
        roundedDepth.words[0] = Float.floatToRawIntBits(wide ? WideDepth.of(depth) : FloatDepth.round(depth));
        return roundedDepth;
    }
}
