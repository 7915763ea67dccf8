package dev.drawbridge.record;

import dev.drawbridge.Texture;
import dev.drawbridge.spi.ResolvedTexture;
import java.util.HashMap;
import java.util.Map;

/** Keeps what each texture was last resolved to, so that binding it again costs one look-up however many parts it has. */
final class ResolvedTextures {
    private static final int MAX_PARTS = 1 << 16;

    private final Map<Texture, ResolvedTexture> byValue = new HashMap<>();
    private int parts;

    ResolvedTexture of(Texture texture) {
        ResolvedTexture resolved = byValue.get(texture);
        if (resolved == null) {
            if (parts > MAX_PARTS) {
                byValue.clear();
                parts = 0;
            }
            resolved = new ResolvedTexture(texture);
            byValue.put(texture, resolved);
            parts += resolved.parts.length;
        }
        return resolved;
    }
}
