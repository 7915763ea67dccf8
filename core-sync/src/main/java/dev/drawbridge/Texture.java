package dev.drawbridge;

import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.LevelRows;
import dev.drawbridge.format.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Texels that are more than a {@link Surface}: mipmapped, layered, compressed, indexed or tiled. They are decoded on the
 * GPU, again whenever their bytes change. To draw into a level or layer, bind its bytes as a surface. An immutable value
 * that holds no resource.
 */
public final class Texture implements TextureSource {
    /** What guest memory holds for each texel. */
    public enum Encoding {
        /** The texel itself. */
        PLAIN,
        /** Blocks of 4 by 4 texels in 8 bytes, also known as DXT1. */
        BC1,
        /** Blocks in 16 bytes with explicit alpha: DXT3. */
        BC2,
        /** Blocks in 16 bytes with interpolated alpha: DXT5. */
        BC3,
        /** An index into 16 palette entries; a byte's low half comes first. */
        INDEX4,
        /** An index into 256 palette entries. */
        INDEX8
    }

    /** The type of sampler that a shader declares for it. */
    public enum Kind {
        /** {@code sampler2D}. */
        FLAT,
        /** {@code sampler2DArray}. */
        ARRAY,
        /** {@code samplerCube}, with the faces +x, -x, +y, -y, +z and -z as its layers. */
        CUBE
    }

    private static final int CUBE_FACES = 6;

    private record Texels(Encoding encoding, Format format, long paletteAddress, int width, int height) {}

    private record Layers(Kind kind, int count, long strideBytes) {}

    /** A level as it was described; a pitch of 0 leaves no gaps. */
    private record Level(boolean follows, long address, int pitchBytes) {}

    private final Texels texels;
    private final Tiling tiling;
    private final Layers layers;
    private final List<Level> levels;
    private final long[] addresses;
    private final int[] pitches;
    private final long[] sizes;
    private final int hash;

    private Texture(Texels texels, Tiling tiling, Layers layers, List<Level> levels) {
        this.texels = texels;
        this.tiling = tiling;
        this.layers = layers;
        this.levels = levels;
        hash = Hashes.of(texels, tiling, layers, levels);
        addresses = new long[levels.size()];
        pitches = new int[levels.size()];
        sizes = new long[levels.size()];
        long guestBytes = 0;
        long layerBytes = 0;
        for (int i = 0; i < levels.size(); i++) {
            Level level = levels.get(i);
            LevelRows rows = LevelRows.of(this, i);
            int rowBytes = Limits.check("a texture row's size", rows.rowBytes(), 1, Limits.SPAN_BYTES);
            addresses[i] = level.follows ? after(i - 1) : level.address;
            pitches[i] = level.pitchBytes == 0
                    ? rowBytes
                    : Limits.check("texture pitch", level.pitchBytes, rowBytes, Limits.SPAN_BYTES);
            sizes[i] = (rows.count() - 1L) * pitches[i] + rowBytes;
            Limits.checkSpan(
                    "texture level",
                    Limits.offset("texture layer", addresses[i], (layers.count - 1) * layers.strideBytes),
                    sizes[i]);
            guestBytes += sizes[i];
            layerBytes += (long) width(i) * height(i) * texels.format.texelBytes();
        }
        Limits.check("the size of a decoded texture", layerBytes * layers.count, 1, Limits.SPAN_BYTES);
        Limits.check("the size of a texture's levels and layers", guestBytes * layers.count, 1, Limits.SPAN_BYTES);
    }

    private long after(int level) {
        return Limits.offset(
                "texture level",
                addresses[level],
                (long) LevelRows.of(this, level).count() * pitches[level]);
    }

    private int existing(int level) {
        return Limits.check("texture level", level, 0, levels.size() - 1);
    }

    /** Describes one level of plain texels in linear rows with no gaps. Depth is sampled as a {@link Surface}. */
    public static Texture of(long address, Format format, int width, int height) {
        return of(address, new Texels(Encoding.PLAIN, format, 0, width, height));
    }

    /** Describes one level of BC1, BC2 or BC3 blocks. */
    public static Texture compressed(long address, Encoding encoding, int width, int height) {
        if (!Encodings.isCompressed(encoding)) {
            throw new BadCommandException("a compressed texture cannot be " + encoding);
        }
        return of(address, new Texels(encoding, Format.RGBA8_UNORM, 0, width, height));
    }

    /** Describes one level of 4 or 8-bit indices. The whole palette must be mapped. Filtering comes after the look-up. */
    public static Texture indexed(
            long address, Encoding encoding, int width, int height, long paletteAddress, Format paletteFormat) {
        if (Encodings.paletteEntries(encoding) == 0) {
            throw new BadCommandException("an indexed texture cannot be " + encoding);
        }
        return of(address, new Texels(encoding, paletteFormat, paletteAddress, width, height));
    }

    private static Texture of(long address, Texels texels) {
        Limits.check("texture width", texels.width, 1, Limits.SURFACE_SIDE);
        Limits.check("texture height", texels.height, 1, Limits.SURFACE_SIDE);
        if (texels.format.hasDepth()) {
            throw new BadCommandException(texels.format + " can be sampled only as a Surface");
        }
        return new Texture(texels, Tiling.LINEAR, new Layers(Kind.FLAT, 1, 0), List.of(new Level(false, address, 0)));
    }

    /** Sets the order of elements in every level. Levels take up whole tiles. */
    public Texture withTiling(Tiling order) {
        return new Texture(texels, order, layers, levels);
    }

    /** Sets the distance in level 0 from one row of texels, blocks or tiles to the next; 0 leaves no gaps. */
    public Texture withPitch(int pitchBytes) {
        List<Level> changed = new ArrayList<>(levels);
        changed.set(0, new Level(false, addresses[0], pitchBytes));
        return new Texture(texels, tiling, layers, List.copyOf(changed));
    }

    /** Adds mip levels until there are this many, each straight after the one before and with no gaps. */
    public Texture withLevels(int count) {
        Limits.check("the number of levels", count, levels.size(), maxLevels());
        return adding(Collections.nCopies(count - levels.size(), new Level(true, 0, 0)));
    }

    /** Adds the next mip level at an address of its own; a pitch of 0 leaves no gaps. */
    public Texture withLevel(long address, int pitchBytes) {
        Limits.check("the number of levels", levels.size() + 1L, 1, maxLevels());
        return adding(List.of(new Level(false, address, pitchBytes)));
    }

    private Texture adding(List<Level> more) {
        return new Texture(
                texels,
                tiling,
                layers,
                Stream.concat(levels.stream(), more.stream()).toList());
    }

    private int maxLevels() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(texels.width, texels.height));
    }

    /** Makes it an array, in which each level of a layer lies this far after the same level of the layer before. */
    public Texture asArray(int layerCount, long strideBytes) {
        return layered(
                Kind.ARRAY, Limits.check("the number of layers", layerCount, 1, Limits.TEXTURE_LAYERS), strideBytes);
    }

    /** Makes a square texture a cube, whose faces lie as an array's layers do. */
    public Texture asCube(long strideBytes) {
        if (texels.width != texels.height) {
            throw new BadCommandException("a cube's faces must be square, but this is " + this);
        }
        return layered(Kind.CUBE, CUBE_FACES, strideBytes);
    }

    private Texture layered(Kind kind, int count, long strideBytes) {
        Limits.check("layer stride", strideBytes, 0, Limits.SPAN_BYTES);
        return new Texture(texels, tiling, new Layers(kind, count, strideBytes), levels);
    }

    public Encoding encoding() {
        return texels.encoding;
    }

    /** Returns the format of the decoded texels, and so of a palette's entries. */
    public Format format() {
        return texels.format;
    }

    /** Is 0 unless the texture is indexed. */
    public long paletteAddress() {
        return texels.paletteAddress;
    }

    public Tiling tiling() {
        return tiling;
    }

    public Kind kind() {
        return layers.kind;
    }

    /** Is 1 for a flat texture, and 6 for a cube. */
    public int layers() {
        return layers.count;
    }

    public long layerStrideBytes() {
        return layers.strideBytes;
    }

    /** Returns the number of mip levels. Level 0 is the largest. */
    public int levels() {
        return levels.size();
    }

    public int width(int level) {
        return Math.max(1, texels.width >> existing(level));
    }

    public int height(int level) {
        return Math.max(1, texels.height >> existing(level));
    }

    /** Returns where a level of the first layer starts. */
    public long address(int level) {
        return addresses[existing(level)];
    }

    /** Returns the distance in a level from one row of texels, blocks or tiles to the next. */
    public int pitchBytes(int level) {
        return pitches[existing(level)];
    }

    /** Returns the distance from a level's first byte to just past its last, all of which must be mapped. */
    public long sizeBytes(int level) {
        return sizes[existing(level)];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Texture that
                        && hash == that.hash
                        && texels.equals(that.texels)
                        && tiling.equals(that.tiling)
                        && layers.equals(that.layers)
                        && levels.equals(that.levels));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "%dx%d %s %s at 0x%x"
                .formatted(texels.width, texels.height, texels.encoding, texels.format, addresses[0]);
    }
}
