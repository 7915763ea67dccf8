package dev.drawbridge.engine;

import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.coherence.QuietSpell;
import dev.drawbridge.plan.Image;
import dev.drawbridge.spi.Scalar;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.SurfaceBinding;
import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * The surfaces that were checked, loaded and noted as read during the current {@link QuietSpell}, so that binding one again is a
 * look-up. Entries of earlier spells count as free, which makes starting afresh cost nothing.
 */
final class SampledSurfaces {
    private static final int ENTRIES = 4096;
    private static final int PROBES = 8;

    private static final class Entry {
        long spellNumber;

        @Nullable
        Surface surface;

        @Nullable
        Sampler sampler;

        @Nullable
        Scalar scalar;

        @Nullable
        Image image;
    }

    private final QuietSpell spell;
    private final @Nullable Entry[] entries = new Entry[ENTRIES];

    SampledSurfaces(QuietSpell spell) {
        this.spell = spell;
    }

    /** Returns the image if the binding holds a surface that has passed with its sampler, and that the program's slot can take. */
    @Nullable
    Image find(SurfaceBinding binding, ShaderInterface program, int slot) {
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
                return entry.scalar == program.textureScalars[slot] ? entry.image : null;
            }
        }
        return null;
    }

    /** Does nothing for a {@link Texture}, or where the table is crowded. */
    @SuppressWarnings("ReferenceEquality") // Only saves the stores.
    void add(SurfaceBinding binding, Image image) {
        Surface surface = binding.surfaceIfBound();
        Entry entry = surface == null ? null : freeEntry(surface);
        if (entry != null) {
            entry.spellNumber = spell.number();
            if (entry.image != image || entry.surface != surface || entry.sampler != binding.sampler) {
                entry.surface = surface;
                entry.sampler = binding.sampler;
                entry.scalar = Scalar.of(image.format);
                entry.image = image;
            }
        }
    }

    private @Nullable Entry freeEntry(Surface surface) {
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
        return null;
    }

    private static int home(Surface surface) {
        return HashCommon.mix(surface.hashCode()) & (ENTRIES - 1);
    }

    private static int next(int at) {
        return (at + 1) & (ENTRIES - 1);
    }
}
