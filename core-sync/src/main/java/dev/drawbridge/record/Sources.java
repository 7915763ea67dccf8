package dev.drawbridge.record;

import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.spi.Resolved;
import dev.drawbridge.spi.ResolvedSurface;
import dev.drawbridge.spi.ResolvedTexture;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps one {@link Resolved} for each surface and texture, so that binding one again costs a look-up. */
final class Sources {
    private static final int MIN_SWEEP_SIZE = 256;

    private final Object2ObjectOpenHashMap<TextureSource, Resolved> byValue = new Object2ObjectOpenHashMap<>();
    private int sweepSize = MIN_SWEEP_SIZE;

    @Nullable
    Resolved of(@Nullable TextureSource source) {
        if (source == null) {
            return null;
        }
        Resolved resolved = byValue.get(source);
        return resolved != null ? resolved : add(source);
    }

    private Resolved add(TextureSource source) {
        if (byValue.size() >= sweepSize) {
            // What the engine keeps is read without its lock, since forgetting a source is always safe.
            byValue.values().removeIf(resolved -> {
                Resolved.Copy copy = resolved.copy;
                return copy == null || copy.isDestroyed();
            });
            sweepSize = Math.max(MIN_SWEEP_SIZE, 2 * byValue.size());
        }
        Resolved resolved = source instanceof Surface surface
                ? new ResolvedSurface(surface)
                : new ResolvedTexture((Texture) source);
        byValue.put(source, resolved);
        return resolved;
    }
}
