package dev.drawbridge.coherence;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.FormatUse;
import dev.drawbridge.Texture;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;
import java.util.HashMap;
import java.util.Map;

/** Finds or makes the image for a bound {@link Texture}, keeps it up to date, and owns them all. */
public final class TextureCache {
    private final Device device;
    private final Batches batches;
    private final MemoryBudget budget;
    private final Palettes palettes;
    private final TextureImages images;
    private final TextureLoader loader;
    private final Map<Texture, CachedTexture> byValue = new HashMap<>();

    TextureCache(
            Device device,
            Batches batches,
            MemoryBudget budget,
            Palettes palettes,
            TextureImages images,
            TextureLoader loader) {
        this.device = device;
        this.batches = batches;
        this.budget = budget;
        this.palettes = palettes;
        this.images = images;
        this.loader = loader;
    }

    public CachedTexture resolve(ResolvedTexture source, String name) {
        CachedTexture cached = (CachedTexture) source.copy;
        if (cached == null || cached.isDestroyed()) {
            cached = lookUp(source, name);
            source.copy = cached;
        }
        cached.lastUse = batches.open();
        return cached;
    }

    private CachedTexture lookUp(ResolvedTexture source, String name) {
        Texture texture = source.palette == null ? source.texture : source.texture.withPalette(0);
        CachedTexture found = byValue.get(texture);
        if (found != null) {
            if (found.isOver(source)) {
                return found;
            }
            destroy(found);
        }
        checkUsable(texture, name);
        loader.check(texture);
        CachedTexture made = new CachedTexture(texture, source, device);
        byValue.put(texture, made);
        budget.add(made);
        return made;
    }

    private void checkUsable(Texture texture, String name) {
        Capabilities limits = device.capabilities();
        long levelBytes = Math.max(
                texture.sizeBytes(0),
                (long) texture.width(0) * texture.height(0) * texture.format().texelBytes());
        for (int level = 1; level < texture.levels(); level++) {
            levelBytes = Math.max(levelBytes, texture.sizeBytes(level));
        }
        if (Encodings.longestSide(texture) > device.maxSide(texture.kind())
                || Kernel.wholeWords(levelBytes) > limits.maxStorageBytes()) {
            throw new BadCommandException(
                    "%s is %s, beyond this device's limit of %d texels a side and %d bytes a level"
                            .formatted(name, texture, device.maxSide(texture.kind()), limits.maxStorageBytes()));
        }
        if (texture.kind() == Texture.Kind.BUFFER
                && !device.info().supports(texture.format(), FormatUse.TEXEL_BUFFER)) {
            throw new BadCommandException(
                    "%s is %s, a format that this device cannot have in a texel buffer".formatted(name, texture));
        }
        if (!device.canSample(texture.format())) {
            throw new BadCommandException("%s is %s, a format that this device cannot sample".formatted(name, texture));
        }
    }

    /** Returns an image with the newest texels that a command's slot reads. */
    @SuppressWarnings("ReferenceEquality") // Equal palettes are one instance.
    public Image load(CachedTexture cached, SurfaceBinding binding, ShaderInputs inputs, int slot) {
        PaletteValues palette = palettes.of(binding.texture());
        cached.outdateImages();
        if (!cached.current.palette.equals(palette) || cached.byPalette.isEmpty()) {
            images.choose(cached, palette, inputs, slot);
        }
        if (!cached.current.isComplete()) {
            if (cached.image().isUsedByOpenPass() && loader.wouldEndPass(cached, binding)) {
                images.replace(cached, inputs, slot);
            }
            loader.load(cached, binding);
        }
        cached.current.lastUse = cached.lastUse;
        return cached.image();
    }

    void destroy(TextureBytes bytes) {
        if (bytes instanceof CachedTexture cached) {
            cached.stopWatching();
            byValue.remove(cached.value);
            budget.remove(cached);
            cached.images.forEach(image -> batches.retire(image.image.device, cached.imageBytes()));
        } else {
            palettes.destroy((CachedPalette) bytes);
        }
    }
}
