package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.CachedTexture;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.device.Device;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Finds, loads and claims the images behind a command's textures and storage images. */
final class ImageBinder {
    private final Device device;
    private final Coherence coherence;
    private final ShaderInputs inputs;
    private final SurfaceCache.Slot[] textures = SurfaceCache.Slot.array(Limits.TEXTURE_SLOTS);
    private final CachedTexture[] decoded = new CachedTexture[Limits.TEXTURE_SLOTS];
    private final SurfaceCache.Slot[] storage = SurfaceCache.Slot.array(Limits.IMAGE_SLOTS);

    ImageBinder(Device device, Coherence coherence, ShaderInputs inputs) {
        this.device = device;
        this.coherence = coherence;
        this.inputs = inputs;
    }

    CachedSurface texture(int slot) {
        return textures[slot].surface();
    }

    void resolve(Bindings bindings) {
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            inputs.images[slot] =
                    coherence.surfaces.resolve(bindings.images[slot], SurfaceCache.Use.STORAGE, storage[slot]).image;
        }
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            resolveTexture(bindings, Slots.first(rest));
        }
    }

    void resolveTexture(Bindings bindings, int slot) {
        SurfaceBinding binding = bindings.textures[slot];
        if (Slots.has(bindings.decodedMask, slot)) {
            decoded[slot] = coherence.textures.resolve(bindings.decoded[slot], binding.name);
            checkFilter(binding, decoded[slot].image().format);
        } else {
            Image image = coherence.surfaces.resolve(binding, SurfaceCache.Use.TEXTURE, textures[slot]).image;
            show(slot, image);
            checkFilter(binding, image.format);
        }
    }

    private void checkFilter(SurfaceBinding binding, Format format) {
        if ((binding.filters() || binding.sampler.mipFilter() == Sampler.Filter.LINEAR)
                && (format.hasDepth() || !device.canFilter(format))) {
            throw new BadCommandException(
                    "%s is %s, which takes only nearest filtering".formatted(binding.name, format));
        }
    }

    private void show(int slot, Image image) {
        if (inputs.textures[slot] != image) {
            inputs.textures[slot] = image;
        }
    }

    /** Returns their {@link TextureTraits}. */
    int loadTextures(Bindings bindings, long reach) {
        int traits = 0;
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            Image image = loadTexture(bindings, Slots.first(rest));
            traits = TextureTraits.with(traits, Slots.first(rest), image.scale > 1, image.whole, reach);
        }
        return traits;
    }

    Image loadTexture(Bindings bindings, int slot) {
        if (Slots.has(bindings.decodedMask, slot)) {
            show(slot, coherence.textures.load(decoded[slot], bindings.decoded[slot]));
        } else {
            LongArrayList rects = bindings.textures[slot].readRects;
            for (int i = 0; i < rects.size(); i++) {
                coherence.surfaceSync.collect(texture(slot), rects.getLong(i));
                coherence.surfaceSync.load(texture(slot), rects.getLong(i));
            }
        }
        return inputs.textures[slot];
    }

    void loadStorage(Bindings bindings) {
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            CachedSurface surface = storage[Slots.first(rest)].surface();
            coherence.surfaceSync.collect(surface, surface.image.whole);
        }
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            CachedSurface surface = storage[Slots.first(rest)].surface();
            coherence.surfaceSync.load(surface, surface.image.whole);
            if (Slots.has(bindings.imageWriteMask, Slots.first(rest))) {
                snapshotForTextures(surface, bindings);
            }
        }
    }

    /** A texture shows its bytes as they were before the command, even one that the command writes. */
    private void snapshotForTextures(CachedSurface written, Bindings bindings) {
        for (int rest = bindings.surfaceMask(); rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            if (inputs.textures[slot] == written.image) {
                show(slot, coherence.snapshots.beforeDraw(written, bindings.textures[slot].readRects));
            }
        }
    }

    void claim(Bindings bindings) {
        for (int rest = bindings.imageWriteMask; rest != 0; rest = Slots.rest(rest)) {
            CachedSurface surface = storage[Slots.first(rest)].surface();
            surface.outdateSnapshots(surface.image.whole);
            coherence.surfaceSync.claim(surface, surface.image.whole);
        }
    }
}
