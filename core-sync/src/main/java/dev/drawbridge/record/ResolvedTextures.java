package dev.drawbridge.record;

import dev.drawbridge.Texture;
import dev.drawbridge.spi.ResolvedTexture;
import java.util.HashMap;
import java.util.Map;

/** Keeps what each texture was last resolved to, so that binding it again costs one look-up however many parts it has. */
final class ResolvedTextures {
    private static final int MIN_SWEEP_SIZE = 256;

    private final Map<Texture, ResolvedTexture> byValue = new HashMap<>();
    private int sweepSize = MIN_SWEEP_SIZE;

    ResolvedTexture of(Texture texture) {
        ResolvedTexture resolved = byValue.get(texture);
        if (resolved == null) {
            if (byValue.size() >= sweepSize) {
                sweep();
            }
            resolved = new ResolvedTexture(texture);
            byValue.put(texture, resolved);
        }
        return resolved;
    }

    /** Keeps those that the engine keeps. That is read without its lock, since forgetting one is always safe. */
    private void sweep() {
        byValue.values().removeIf(resolved -> resolved.engineState == null);
        sweepSize = Math.max(MIN_SWEEP_SIZE, 2 * byValue.size());
    }
}
