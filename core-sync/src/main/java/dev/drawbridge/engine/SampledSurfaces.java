package dev.drawbridge.engine;

import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.coherence.QuietSpell;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.StreakWriter;
import dev.drawbridge.spi.Scalar;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.device.DeviceImage;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The surfaces that were checked, loaded and noted as read during the current {@link QuietSpell}, so that binding one again is a
 * look-up. Entries of earlier spells count as free, which makes starting afresh cost nothing.
 */
final class SampledSurfaces {
    private static final int ENTRIES = 4096;
    private static final int PROBES = 8;

    /** Holds a copy of what a draw needs of the image, since with many textures each object touched is a cache miss. */
    static final class Entry {
        private long spellNumber;
        private @Nullable Surface surface;
        private Sampler sampler = Sampler.NEAREST;
        private @Nullable Scalar scalar;
        private long imageId;
        private @Nullable DeviceImage device;
        private boolean scaled;
        private long whole;

        int traitsWith(int traits, int slot, long reach) {
            return TextureTraits.with(traits, slot, scaled, whole, reach);
        }

        void bind(int slot, StreakWriter writer) {
            writer.texture(slot, imageId, Objects.requireNonNull(device), sampler);
        }
    }

    private final QuietSpell spell;
    private final @Nullable Entry[] entries = new Entry[ENTRIES];
    private final Entry unlisted = new Entry();

    SampledSurfaces(QuietSpell spell) {
        this.spell = spell;
    }

    /** Returns an entry if the binding holds a surface that has passed with its sampler, and that the program's slot can take. */
    @Nullable
    Entry find(SurfaceBinding binding, ShaderInterface program, int slot) {
        Surface surface = binding.surfaceIfBound();
        if (surface == null || program.textureKinds[slot] != Texture.Kind.FLAT) {
            return null;
        }
        for (int probe = 0, at = home(surface); probe < PROBES; probe++, at = next(at)) {
            Entry entry = entries[at];
            if (entry == null || entry.spellNumber != spell.number()) {
                break;
            }
            if (surface.equals(entry.surface) && binding.sampler.equals(entry.sampler)) {
                return entry.scalar == program.textureScalars[slot] ? entry : null;
            }
        }
        return null;
    }

    /** For a {@link Texture}, or where the table is crowded, the entry serves only until the next call. */
    @SuppressWarnings("ReferenceEquality") // Only saves the stores.
    Entry add(SurfaceBinding binding, Image image) {
        Surface surface = binding.surfaceIfBound();
        Entry entry = surface == null ? unlisted : freeEntry(surface);
        entry.spellNumber = spell.number();
        if (entry.imageId != image.id || entry.surface != surface || entry.sampler != binding.sampler) {
            entry.surface = surface;
            entry.sampler = binding.sampler;
            entry.scalar = Scalar.of(image.format);
            entry.imageId = image.id;
            entry.device = image.device;
            entry.scaled = image.scale > 1;
            entry.whole = image.whole;
        }
        return entry;
    }

    private Entry freeEntry(Surface surface) {
        for (int probe = 0, at = home(surface); probe < PROBES; probe++, at = next(at)) {
            Entry entry = entries[at];
            if (entry == null) {
                entry = new Entry();
                entries[at] = entry;
            }
            if (entry.spellNumber != spell.number()) {
                return entry;
            }
        }
        return unlisted;
    }

    private static int home(Surface surface) {
        return HashCommon.mix(surface.hashCode()) & (ENTRIES - 1);
    }

    private static int next(int at) {
        return (at + 1) & (ENTRIES - 1);
    }
}
