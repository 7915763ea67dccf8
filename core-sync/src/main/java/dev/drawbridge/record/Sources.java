package dev.drawbridge.record;

import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.spi.Resolved;
import dev.drawbridge.spi.ResolvedSurface;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps one {@link Resolved} for each surface and texture, so that binding one again costs a look-up. */
final class Sources {
    private static final int MIN_SWEEP_SIZE = 256;
    private static final int RECENT = 4096;

    private final Object2ObjectOpenHashMap<TextureSource, Resolved> byValue = new Object2ObjectOpenHashMap<>();
    private int sweepSize = MIN_SWEEP_SIZE;

    /** By hash, the last that were asked for. An emulator mostly binds the very same objects again. */
    private final @Nullable Resolved[] recent = new Resolved[RECENT];

    @SuppressWarnings("ReferenceEquality") // Only saves the comparison.
    @Nullable
    Resolved of(@Nullable TextureSource source) {
        if (source == null) {
            return null;
        }
        int place =
                HashCommon.mix(source instanceof Surface surface ? surface.hashCode() : ((Texture) source).hashCode())
                        & (RECENT - 1);
        Resolved resolved = recent[place];
        return resolved != null && resolved.value == source ? resolved : find(source, place);
    }

    private Resolved find(TextureSource source, int place) {
        Resolved resolved = byValue.get(source);
        if (resolved == null) {
            resolved = add(source);
        }
        if (recent[place] != resolved) {
            recent[place] = resolved;
        }
        return resolved;
    }

    /** Does the same for a target or storage image. */
    @Nullable
    Resolved ofWritable(@Nullable Surface surface) {
        Resolved resolved = of(surface);
        if (surface != null && !(resolved instanceof ResolvedSurface)) {
            throw ResolvedSurface.onlySampled(surface);
        }
        return resolved;
    }

    private Resolved add(TextureSource source) {
        if (byValue.size() >= sweepSize) {
            // What the engine keeps is read without its lock, since forgetting a source is always safe.
            byValue.values().removeIf(resolved -> {
                Resolved.Copy copy = resolved.copy;
                return copy == null || copy.isDestroyed();
            });
            Arrays.fill(recent, null);
            sweepSize = Math.max(MIN_SWEEP_SIZE, 2 * byValue.size());
        }
        Resolved resolved = ResolvedSurface.orTexture(source);
        byValue.put(source, resolved);
        return resolved;
    }
}
