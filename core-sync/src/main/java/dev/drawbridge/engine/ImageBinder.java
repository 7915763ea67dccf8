package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Sampler;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.CachedTexture;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;

/** Finds, loads and claims the images behind a command's textures and storage images. */
final class ImageBinder {

    private final Coherence coherence;
    private final ShaderInputs inputs;

    private final CachedSurface[] storage = new CachedSurface[Limits.IMAGE_SLOTS];

    ImageBinder(Coherence coherence, ShaderInputs inputs) {

        this.coherence = coherence;
        this.inputs = inputs;
    }

    /** Comes before the textures, one of which may get a new image here. */
    void resolveStorage(Bindings bindings) {
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            storage[slot] = coherence.surfaces.resolve(bindings.images[slot], SurfaceCache.Use.STORAGE);
            inputs.images[slot] = storage[slot].image;
        }
    }

    private static void checkFilter(SurfaceBinding binding, Image image) {
        if (!image.filterable && (binding.filters() || binding.sampler.mipFilter() == Sampler.Filter.LINEAR)) {
            throw new BadCommandException(
                    "%s is %s, which takes only nearest filtering".formatted(binding.name, image.format));
        }
    }

    private void show(int slot, Image image) {
        if (inputs.textures[slot] != image) {
            inputs.textures[slot] = image;
        }
    }

    Image loadTexture(Bindings bindings, int slot) {
        SurfaceBinding binding = bindings.textures[slot];
        Image image =
                binding.source() instanceof ResolvedTexture texture ? load(binding, texture) : loadSurface(binding);
        show(slot, image);
        return image;
    }

    private Image load(SurfaceBinding binding, ResolvedTexture source) {
        CachedTexture texture = coherence.textures.resolve(source, binding.name);
        checkFilter(binding, texture.image());
        return coherence.textures.load(texture, source);
    }

    private Image loadSurface(SurfaceBinding binding) {
        CachedSurface surface = coherence.surfaces.resolve(binding, SurfaceCache.Use.TEXTURE);
        checkFilter(binding, surface.image);
        for (int i = 0; i < binding.readRects.size(); i++) {
            coherence.surfaceSync.collect(surface, binding.readRects.getLong(i));
            coherence.surfaceSync.load(surface, binding.readRects.getLong(i));
        }
        return surface.image;
    }

    void loadStorage(Bindings bindings) {
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            CachedSurface surface = storage[Slots.first(rest)];
            coherence.surfaceSync.collect(surface, surface.image.whole);
        }
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            CachedSurface surface = storage[Slots.first(rest)];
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
            CachedSurface surface = storage[Slots.first(rest)];
            surface.outdateSnapshots(surface.image.whole);
            coherence.surfaceSync.claim(surface, surface.image.whole);
        }
    }
}
