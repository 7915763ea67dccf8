package dev.drawbridge.oracle;

import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;
import java.util.List;

/** What a texture slot holds, as a shader reads it. It remembers which texels of level 0 were read. */
final class BoundTexture {
    private final Effect effect;
    private final TextureSource source;
    private final boolean readsAllLevels;

    /** The bounds of what was read in the upper and the lower half, so that a promise can have two rectangles. */
    private final Box[] read = {Box.NOTHING, Box.NOTHING};

    /** Whether some of it is not mapped, so that only a promise makes the command valid. */
    private final boolean hasHoles;

    BoundTexture(Effect effect, TextureSource source, boolean readsAllLevels, boolean isPromised) {
        this.effect = effect;
        this.source = source;
        this.readsAllLevels = readsAllLevels;
        List<Extent> parts = Extent.allOf(source);
        hasHoles = isPromised
                && !effect.isReadable(parts.get(0))
                && !(source instanceof Surface surface && surface.format().hasStencil());
        int levels = source instanceof Texture texture ? texture.levels() : 1;
        for (int part = 0; part < parts.size(); part++) {
            if (isPromised && part < levels && (hasHoles || part > 0) && !effect.isReadable(parts.get(part))) {
                effect.used.add(parts.get(part));
                effect.undefinedIf(!hasHoles);
            } else {
                effect.require(parts.get(part), false);
            }
        }
        effect.awaitedPromises += hasHoles ? 1 : 0;
    }

    int mix(int hash, int x, int y) {
        Box size = Box.of(source);
        int column = clamp(x, size.width());
        int row = clamp(y, size.height());
        int half = 2 * row / size.height();
        read[half] = read[half].union(Box.pixel(column, row));
        if (source instanceof Surface surface) {
            long texel = Effect.texelAddress(surface, column, row);
            return Channels.of(surface.format()).mix(hash, offset -> sample(texel + offset));
        }
        Texture texture = (Texture) source;
        for (int level = 0; level < (readsAllLevels ? shownLevels(texture) : 1); level++) {
            int levelX = fitted(x, size.width() >> level, texture.width(level));
            int levelY = fitted(y, size.height() >> level, texture.height(level));
            boolean holdsData = levelX < texture.dataWidth(level) && levelY < texture.dataHeight(level);
            hash = Channels.of(texture.format())
                    .mix(hash, holdsData ? texel(texture, level, levelX, levelY) : offset -> 0);
        }
        return hash;
    }

    private static int shownLevels(Texture texture) {
        int levels = 1;
        while (levels < texture.levels() && Math.max(texture.width(0), texture.height(0)) >> levels > 0) {
            levels++;
        }
        return levels;
    }

    /** Returns the texel of a level that lies under the middle of one that shaders see. */
    private static int fitted(int coordinate, int halved, int own) {
        int shown = Math.max(1, halved);
        return (int) ((clamp(coordinate, shown) + 0.5) * own / shown);
    }

    private int sample(long address) {
        boolean mapped = !hasHoles || effect.isReadable(new Extent(address, 1));
        effect.undefinedIf(!mapped);
        return mapped ? effect.sample(address) : 0;
    }

    int mixSomeTexel(int hash) {
        return mix(hash, hash & 7, hash >>> 3 & 7);
    }

    /** Returns a texel's bytes. Of an indexed texture, those are an entry of its palette. */
    private Channels.ByteSource texel(Texture texture, int level, int x, int y) {
        Tiling tiling = texture.tiling();
        long row = texture.address(level);
        int element;
        if (tiling.equals(Tiling.MORTON)) {
            element = morton(x, y, texture.dataWidth(level), texture.dataHeight(level));
        } else {
            int width = tiling.tileWidth();
            int height = tiling.tileHeight();
            row += (long) (y / height) * texture.pitchBytes(level);
            element = x / width * width * height + tiling.position(x % width, y % height);
        }
        int bits = bitsOf(texture);
        long start = row + (long) element * bits / 8;
        if (texture.encoding() == Texture.Encoding.PLAIN) {
            return offset -> sample(start + texture.bytePosition(offset));
        }
        int index = bits == 4 ? sample(start) >> (element % 2 * 4) & 15 : 0;
        for (int i = 0; i < bits / 8; i++) {
            index |= sample(start + texture.bytePosition(i)) << (8 * i);
        }
        long entry = ((index >>> texture.indexShift() & texture.indexMask()) | texture.indexStart())
                + (long) level * texture.levelPaletteEntries();
        return offset -> effect.sample(
                texture.paletteAddress() + entry * texture.format().texelBytes() + offset);
    }

    static int bitsOf(Texture texture) {
        return switch (texture.encoding()) {
            case PLAIN -> 8 * texture.format().texelBytes();
            case INDEX4 -> 4;
            case INDEX8 -> 8;
            case INDEX16 -> 16;
            case INDEX32 -> 32;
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
        Box all = read[0].union(read[1]);
        effect.awaitedPromises -= hasHoles && !all.isEmpty() && effect.isReadable(rowsOf(all)) ? 1 : 0;
        for (Box box : read) {
            if (!box.isEmpty()) {
                effect.promises.add(to -> to.readsWithin(slot, box.left(), box.top(), box.width(), box.height()));
            }
        }
    }

    /** Returns bytes that take in a box: just enough in linear rows, and otherwise all. */
    private Extent rowsOf(Box box) {
        if (source instanceof Surface surface) {
            long start = Effect.texelAddress(surface, box.left(), box.top());
            return new Extent(start, (int) (Effect.texelAddress(surface, box.right(), box.bottom() - 1) - start));
        }
        Texture texture = (Texture) source;
        if (!texture.tiling().equals(Tiling.LINEAR)) {
            return Extent.allOf(texture).get(0);
        }
        int top = Math.min(box.top(), texture.dataHeight(0) - 1);
        int last = Math.min(box.bottom(), texture.dataHeight(0)) - 1;
        int rowBytes = (Math.min(box.right(), texture.dataWidth(0)) * bitsOf(texture) + 7) / 8;
        return new Extent(
                texture.address(0) + (long) top * texture.pitchBytes(0),
                (last - top) * texture.pitchBytes(0) + rowBytes);
    }
}
