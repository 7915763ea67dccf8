package dev.drawbridge.oracle;

import dev.drawbridge.Surface;

/** A bound texture, which remembers the texels that were read. */
final class Texture {
    private final Effect effect;
    private final Surface surface;

    /** The bounds of what was read in the upper and the lower half, so that a promise can have two rectangles. */
    private final Box[] read = {Box.NOTHING, Box.NOTHING};

    Texture(Effect effect, Surface surface) {
        this.effect = effect;
        this.surface = surface;
        effect.require(Extent.of(surface), false);
    }

    int mix(int hash, int x, int y) {
        int column = Math.max(0, Math.min(x, surface.width() - 1));
        int row = Math.max(0, Math.min(y, surface.height() - 1));
        int half = 2 * row / surface.height();
        read[half] = read[half].union(Box.pixel(column, row));
        long texel = Effect.texelAddress(surface, column, row);
        return Channels.of(surface.format()).mix(hash, offset -> effect.sample(texel + offset));
    }

    int mixSomeTexel(int hash) {
        return mix(hash, hash & 7, hash >>> 3 & 7);
    }

    void promiseReads(int slot) {
        for (Box box : read) {
            if (!box.isEmpty()) {
                effect.promises.add(to -> to.readsWithin(slot, box.left(), box.top(), box.width(), box.height()));
            }
        }
    }
}
