package dev.drawbridge.coherence;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Texture;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Image;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.ImageShape;
import java.util.HashMap;
import java.util.Map;

/** Finds or makes the image for a bound {@link Texture}, keeps it up to date, and owns them all. */
public final class TextureCache {
    /** All the versions of one texture together. A texture that would need more ends the pass instead. */
    private static final long MAX_VERSIONS_BYTES = 8 << 20;

    private static final int MAX_VERSIONS = 256;

    private final Device device;
    private final Batches batches;
    private final MemoryBudget budget;
    private final TextureDecoder decoder;
    private final boolean privateVersions;
    private final Tally tally;
    private final Map<Texture, CachedTexture> byValue = new HashMap<>();

    TextureCache(
            Device device, Batches batches, MemoryBudget budget, TextureDecoder decoder, Options options, Tally tally) {
        this.device = device;
        this.batches = batches;
        this.budget = budget;
        this.decoder = decoder;
        this.tally = tally;
        privateVersions = options.get(Option.PRIVATE_VERSIONS);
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
        CachedTexture found = byValue.get(source.texture);
        if (found != null) {
            if (found.isOver(source)) {
                return found;
            }
            destroy(found);
        }
        Texture texture = source.texture;
        checkUsable(texture, name);
        boolean keepsBlocks =
                Encodings.isCompressed(texture.encoding()) && device.supports(Feature.COMPRESSED_TEXTURES);
        ImageShape shape = new ImageShape(
                texture.format(),
                keepsBlocks ? texture.encoding() : Texture.Encoding.PLAIN,
                texture.kind(),
                texture.width(0),
                texture.height(0),
                texture.levels(),
                texture.layers(),
                false,
                false);
        CachedTexture made = new CachedTexture(source, shape, new Image(device, shape, 1));
        made.parts.forEach(part -> part.backing.textures.add(part));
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
        if (Math.max(texture.width(0), texture.height(0)) > limits.maxImageSide()
                || Kernel.wholeWords(levelBytes) > limits.maxStorageBytes()) {
            throw new BadCommandException(
                    "%s is %s, beyond this device's limit of %d texels a side and %d bytes a level"
                            .formatted(name, texture, limits.maxImageSide(), limits.maxStorageBytes()));
        }
        if (!device.canSample(texture.format())) {
            throw new BadCommandException("%s is %s, a format that this device cannot sample".formatted(name, texture));
        }
    }

    /** Returns an image with the texture's newest bytes. */
    public Image load(CachedTexture cached, ResolvedTexture source) {
        cached.collect();
        if (!cached.stale.isEmpty()) {
            if (privateVersions && cached.image().isUsedByOpenPass()) {
                takeAnotherVersion(cached);
            }
            decoder.decodeStale(cached, source);
        }
        return cached.image();
    }

    /** Loading an image that the open pass has not used can be hoisted ahead of that pass. */
    private void takeAnotherVersion(CachedTexture cached) {
        if (!cached.versions.getFirst().isUsedByOpenPass()) {
            cached.versions.add(cached.versions.removeFirst());
        } else if (cached.versions.size() < MAX_VERSIONS
                && cached.residentBytes() + cached.imageBytes() <= MAX_VERSIONS_BYTES) {
            cached.versions.add(new Image(device, cached.shape, 1));
            budget.charge(cached.imageBytes());
        } else {
            return;
        }
        cached.staleEverywhere();
        tally.count(Counter.PRIVATE_VERSIONS);
    }

    void destroy(CachedTexture cached) {
        cached.parts.forEach(part -> part.backing.textures.remove(part));
        cached.parts.clear();
        byValue.remove(cached.texture);

        budget.remove(cached);
        cached.versions.forEach(image -> batches.retire(image.device, cached.imageBytes()));
    }
}
