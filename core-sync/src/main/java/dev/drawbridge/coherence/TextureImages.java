package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.internal.ReportEpoch;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;

/** Chooses which image of a texture a command reads: one that has its palette, a spare one, or a new one. */
final class TextureImages {
    private static final int MAX_IMAGES = 256;

    /** What one texture's images may take before idle ones are used again, and what it may take for changing texels. */
    private static final long USUAL_BYTES = 8 << 20;

    /** What they may take for palettes in use. */
    private static final long MAX_BYTES = 128 << 20;

    private static final int IDLE_BATCHES = 16;

    private final Device device;
    private final ReportEpoch epoch;
    private final Batches batches;
    private final MemoryBudget budget;
    private final boolean privateVersions;
    private final Tally tally;

    TextureImages(
            Device device, ReportEpoch epoch, Batches batches, MemoryBudget budget, Options options, Tally tally) {
        this.device = device;
        this.epoch = epoch;
        this.batches = batches;
        this.budget = budget;
        this.tally = tally;
        privateVersions = options.get(Option.PRIVATE_VERSIONS);
    }

    /** Makes an image with this palette current. The command's other slots keep theirs. */
    void choose(CachedTexture cached, PaletteValues palette, ShaderInputs inputs, int slot) {
        TextureImage found = cached.byPalette.get(palette);
        if (found == null) {
            take(cached, palette, spareOrNew(cached, palette, MAX_BYTES, inputs, slot));
        } else if (found != cached.current) {
            cached.current = found;
            tally.count(Counter.PALETTE_REUSES);
        }
    }

    /** Leaves the current image to the open pass, which has read it, if there can be another. */
    void replace(CachedTexture cached, ShaderInputs inputs, int slot) {
        if (privateVersions) {
            PaletteValues palette = cached.current.palette;
            TextureImage other = spareOrNew(cached, palette, USUAL_BYTES, inputs, slot);
            if (!other.image.isUsedByOpenPass()) {
                take(cached, palette, other);
                tally.count(Counter.PRIVATE_VERSIONS);
            }
        }
    }

    /** Returns one that the open pass uses only as a last resort, since loading that ends the pass. */
    private TextureImage spareOrNew(
            CachedTexture cached, PaletteValues palette, long limitBytes, ShaderInputs inputs, int slot) {
        TextureImage best = null;
        for (int i = 0; i < cached.images.size(); i++) {
            TextureImage image = cached.images.get(i);
            if (!inputs.includeBeside(slot, image.image)) {
                if (!image.image.isUsedByOpenPass() && isSpare(cached, image)) {
                    return image;
                }
                best = best == null || age(image) > age(best) ? image : best;
            }
        }
        long bytes = cached.residentBytes() + cached.imageBytes();
        boolean hasRoom = privateVersions && cached.images.size() < MAX_IMAGES && bytes <= limitBytes;
        if (best != null
                && (!hasRoom
                        || (bytes > USUAL_BYTES
                                && (age(best) > IDLE_BATCHES || !budget.admits(cached.imageBytes()))))) {
            return best;
        }
        TextureImage made = cached.addImage(device, palette);
        budget.charge(cached.imageBytes());
        return made;
    }

    private static boolean isSpare(CachedTexture cached, TextureImage image) {
        return image.palette.isGone() || cached.byPalette.get(image.palette) != image;
    }

    private long age(TextureImage image) {
        return image.image.isUsedByOpenPass() ? -1 : batches.open() - image.lastUse;
    }

    private void take(CachedTexture cached, PaletteValues palette, TextureImage image) {
        if (cached.byPalette.get(image.palette) == image) {
            cached.byPalette.remove(image.palette);
        }
        if (!image.palette.equals(palette)) {
            image.staleEverywhere();
            // A slot that this command does not use may still hold the image.
            epoch.advance();
        }
        image.palette = palette;
        cached.byPalette.put(palette, image);
        cached.current = image;
    }
}
