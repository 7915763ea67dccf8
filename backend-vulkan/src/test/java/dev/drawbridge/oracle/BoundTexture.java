package dev.drawbridge.oracle;

import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;

/** What a texture slot holds, as a shader reads it. Of a surface it remembers the texels that were read. */
final class BoundTexture {
    private final Effect effect;
    private final TextureSource source;
    private final boolean readsAllLevels;

    /** The bounds of what was read in the upper and the lower half, so that a promise can have two rectangles. */
    private final Box[] read = {Box.NOTHING, Box.NOTHING};

    BoundTexture(Effect effect, TextureSource source, boolean readsAllLevels) {
        this.effect = effect;
        this.source = source;
        this.readsAllLevels = readsAllLevels;
        Extent.allOf(source).forEach(part -> effect.require(part, false));
    }

    int mix(int hash, int x, int y) {
        if (source instanceof Surface surface) {
            return mixSurface(hash, surface, clamp(x, surface.width()), clamp(y, surface.height()));
        }
        Texture texture = (Texture) source;
        for (int level = 0; level < (readsAllLevels ? texture.levels() : 1); level++) {
            long texel = texelAddress(texture, level, clamp(x, texture.width(level)), clamp(y, texture.height(level)));
            hash = Channels.of(texture.format()).mix(hash, offset -> effect.sample(texel + offset));
        }
        return hash;
    }

    int mixSomeTexel(int hash) {
        return mix(hash, hash & 7, hash >>> 3 & 7);
    }

    private int mixSurface(int hash, Surface surface, int x, int y) {
        int half = 2 * y / surface.height();
        read[half] = read[half].union(Box.pixel(x, y));
        long texel = Effect.texelAddress(surface, x, y);
        return Channels.of(surface.format()).mix(hash, offset -> effect.sample(texel + offset));
    }

    /** Of an indexed texture, that is an entry of its palette. */
    private long texelAddress(Texture texture, int level, int x, int y) {
        Tiling tiling = texture.tiling();
        long row = texture.address(level);
        int element;
        if (tiling.equals(Tiling.MORTON)) {
            element = morton(x, y, texture.width(level), texture.height(level));
        } else {
            int width = tiling.tileWidth();
            int height = tiling.tileHeight();
            row += (long) (y / height) * texture.pitchBytes(level);
            element = x / width * width * height + tiling.position(x % width, y % height);
        }
        long texelBytes = texture.format().texelBytes();
        return switch (texture.encoding()) {
            case PLAIN -> row + element * texelBytes;
            case INDEX8 -> texture.paletteAddress() + effect.sample(row + element) * texelBytes;
            case INDEX4 ->
                texture.paletteAddress() + (effect.sample(row + element / 2) >> (element % 2 * 4) & 15) * texelBytes;
            case BC1, BC2, BC3 -> throw new IllegalArgumentException("GPUs round blocks differently");
        };
    }

    private static int morton(int x, int y, int width, int height) {
        int position = 0;
        int filled = 0;
        for (int bit = 0; 1 << bit < Math.max(width, height); bit++) {
            if (1 << bit < width) {
                position |= (x >> bit & 1) << filled++;
            }
            if (1 << bit < height) {
                position |= (y >> bit & 1) << filled++;
            }
        }
        return position;
    }

    private static int clamp(int coordinate, int size) {
        return Math.max(0, Math.min(coordinate, size - 1));
    }

    void promiseReads(int slot) {
        for (Box box : read) {
            if (!box.isEmpty()) {
                effect.promises.add(to -> to.readsWithin(slot, box.left(), box.top(), box.width(), box.height()));
            }
        }
    }
}
