package dev.drawbridge.oracle;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.TexelDecoder;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a texture slot holds, as a shader reads it. It remembers which texels of level 0 were read. */
final class BoundTexture {
    private static final List<Sampler.Channel> CHANNELS =
            List.of(Sampler.Channel.RED, Sampler.Channel.GREEN, Sampler.Channel.BLUE, Sampler.Channel.ALPHA);

    private final Effect effect;
    private final TextureSource source;
    private final Channels channels;
    private final boolean readsAllLevels;

    /** The bounds of what was read in the upper and the lower half, so that a promise can have two rectangles. */
    private final Box[] read = {Box.NOTHING, Box.NOTHING};

    /** Whether some of it is not mapped, so that only a promise makes the command valid. */
    private final boolean hasHoles;

    BoundTexture(Effect effect, TextureSource source, boolean readsAllLevels, boolean promises) {
        boolean isPromised = promises && !(source instanceof Texture shaped && shaped.kind() != Texture.Kind.FLAT);
        this.effect = effect;
        this.source = source;
        channels = shown(source);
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
            return channels.mix(hash, offset -> sample(Layouts.address(surface, column, row, offset)));
        }
        Texture texture = (Texture) source;
        for (int level = 0; level < (readsAllLevels ? shownLevels(texture) : 1); level++) {
            int spread = (x + 8 * y) & 0xFF;
            int slice = spread % Math.max(1, texture.layers() >> level);
            int levelX = texture.kind() == Texture.Kind.BUFFER
                    ? spread % size.width()
                    : fitted(x, size.width() >> level, texture.width(level));
            int levelY = fitted(y, size.height() >> level, texture.height(level));
            boolean holdsData = levelX < texture.dataWidth(level) && levelY < texture.dataHeight(level);
            hash = channels.mix(hash, holdsData ? texel(texture, level, levelX, levelY, slice) : offset -> 0);
        }
        return hash;
    }

    /** A third of the sources whose channels are alike are bound with those in reverse. */
    private static boolean isSwizzled(TextureSource source) {
        long address = Extent.allOf(source).get(0).address();
        return Math.floorMod(address, 3) == 0
                && !(source instanceof Texture texture && texture.kind() == Texture.Kind.BUFFER)
                && channelsOf(source).fields().stream()
                                .map(Channels.Field::bits)
                                .distinct()
                                .count()
                        == 1;
    }

    static Sampler samplerOf(@Nullable TextureSource source) {
        if (source == null || !isSwizzled(source)) {
            return Sampler.NEAREST;
        }
        int count = channelsOf(source).fields().size();
        List<Sampler.Channel> from = IntStream.range(0, 4)
                .mapToObj(at -> CHANNELS.get(Math.max(0, count - 1 - at)))
                .toList();
        return Sampler.NEAREST.withSwizzle(from.get(0), from.get(1), from.get(2), from.get(3));
    }

    private static Channels channelsOf(TextureSource source) {
        return Channels.of(source instanceof Texture texture ? texture.format() : ((Surface) source).format());
    }

    private static Channels shown(TextureSource source) {
        Channels stored = channelsOf(source);
        List<Channels.Field> fields = new ArrayList<>(stored.fields());
        if (isSwizzled(source)) {
            Collections.reverse(fields);
        }
        return new Channels(stored.kind(), fields);
    }

    private static int shownLevels(Texture texture) {
        int levels = 1;
        while (levels < texture.levels() && (texture.width(0) | texture.height(0) | texture.layers()) >> levels > 0) {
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
    private Channels.ByteSource texel(Texture texture, int level, int x, int y, int slice) {
        TexelDecoder decoder = texture.decoder();
        int blockWidth = decoder == null ? 1 : decoder.blockWidth();
        int blockHeight = decoder == null ? 1 : decoder.blockHeight();
        long row = texture.address(level)
                + slice * texture.layerStrideBytes(level)
                + (long) Layouts.row(texture.tiling(), y / blockHeight) * texture.pitchBytes(level);
        int element = Layouts.place(
                texture.tiling(),
                x / blockWidth,
                y / blockHeight,
                (texture.dataWidth(level) - 1) / blockWidth + 1,
                (texture.dataHeight(level) - 1) / blockHeight + 1);
        int bits = bitsOf(texture);
        Channels.ByteSource stored =
                offset -> sample(row + Layouts.swapped((long) element * bits / 8 + offset, texture.swap()));
        if (decoder != null) {
            return channel -> Layouts.decode(stored, bits / 8, x % blockWidth, y % blockHeight, channel);
        }
        Channels.ByteSource bytes = offset -> stored.at(texture.bytePosition(offset));
        if (texture.encoding() == Texture.Encoding.PLAIN) {
            return bytes;
        }
        int index = new Channels.Field(bits == 4 ? element % 2 * 4 : 0, bits).read(bytes);
        long entry = ((index >>> texture.indexShift() & texture.indexMask()) | texture.indexStart())
                + (long) level * texture.levelPaletteEntries();
        return offset -> effect.sample(texture.paletteAddress()
                + Layouts.swapped(entry * texture.format().texelBytes() + offset, texture.paletteSwap()));
    }

    static int bitsOf(Texture texture) {
        return switch (texture.encoding()) {
            case PLAIN -> 8 * texture.format().texelBytes();
            case INDEX4 -> 4;
            case INDEX8 -> 8;
            case INDEX16 -> 16;
            case INDEX32 -> 32;
            case CUSTOM -> 8 * texture.decoder().blockBytes();
            default -> throw new IllegalArgumentException("GPUs round blocks differently");
        };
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
            long start = Layouts.address(surface, box.left(), box.top(), 0);
            return Layouts.isPlain(surface)
                    ? new Extent(start, (int) (Layouts.address(surface, box.right(), box.bottom() - 1, 0) - start))
                    : Extent.of(surface);
        }
        Texture texture = (Texture) source;
        if (!texture.tiling().equals(Tiling.LINEAR) || texture.swap() != ByteSwap.NONE || texture.decoder() != null) {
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
