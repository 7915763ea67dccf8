package dev.drawbridge;

import dev.drawbridge.TextureParts.Layers;
import dev.drawbridge.TextureParts.Level;
import dev.drawbridge.TextureParts.Order;
import dev.drawbridge.TextureParts.Palette;
import dev.drawbridge.TextureParts.Texels;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
        INDEX8,
        /** An index of 16 bits. */
        INDEX16,
        /** An index of 32 bits, of which at most 16 choose the entry. */
        INDEX32,
        /** Blocks that a {@link TexelDecoder} understands. */
        CUSTOM,
        /** Blocks of red in 8 bytes: RGTC1. */
        BC4,
        BC4_SIGNED,
        /** Blocks of red and green in 16 bytes: RGTC2. */
        BC5,
        BC5_SIGNED,
        /** Blocks of 16-bit floats for red, green and blue, in 16 bytes. */
        BC6H,
        BC6H_SIGNED,
        /** Blocks of all four channels in 16 bytes. */
        BC7
    }

    /** The type of sampler that a shader declares for it. */
    public enum Kind {
        /** {@code sampler2D}. */
        FLAT,
        /** {@code sampler2DArray}. */
        ARRAY,
        /** {@code samplerCube}, with the faces +x, -x, +y, -y, +z and -z as its layers. */
        CUBE,
        /** {@code sampler1D}. */
        LINE,
        /** {@code sampler1DArray}. */
        LINE_ARRAY,
        /** {@code sampler3D}, with its slices as its layers. */
        VOLUME,
        /** {@code samplerBuffer}. */
        BUFFER
    }

    private final Texels texels;
    private final Palette palette;
    private final Order order;
    private final Layers layers;
    private final List<Level> levels;
    private final LevelPlaces places;
    private final int hash;

    private Texture(Texels texels, Palette palette, Order order, Layers layers, List<Level> levels) {
        this.texels = texels;
        this.palette = palette;
        this.order = order;
        this.layers = layers;
        this.levels = levels;
        hash = Hashes.of(texels, palette, order, layers, levels);
        TextureParts.checkTogether(texels, order, layers, levels);
        places = new LevelPlaces(this, levels, layers);
    }

    private int existing(int level) {
        return Limits.check("texture level", level, 0, levels.size() - 1);
    }

    /** Describes one level of plain texels in linear rows with no gaps. Depth with stencil is sampled as a {@link Surface}. */
    public static Texture of(long address, Format format, int width, int height) {
        return of(address, Encoding.PLAIN, format, width, height, null);
    }

    /** Describes one level of blocks in one of the BC encodings. */
    public static Texture compressed(long address, Encoding encoding, int width, int height) {
        Format format = Encodings.blockFormat(encoding);
        if (format == null) {
            throw new BadCommandException("a compressed texture cannot be " + encoding);
        }
        return of(address, encoding, format, width, height, null);
    }

    /** Describes one level of blocks in the caller's own encoding. Its texels are {@link Format#RGBA8_UNORM}. */
    public static Texture decoded(long address, TexelDecoder decoder, int width, int height) {
        Objects.requireNonNull(decoder, "decoder");
        return of(address, Encoding.CUSTOM, Format.RGBA8_UNORM, width, height, decoder);
    }

    /** Describes one level of indices. Every entry that they can name must be mapped. Filtering comes after the look-up. */
    public static Texture indexed(
            long address, Encoding encoding, int width, int height, long paletteAddress, Format paletteFormat) {
        if (Encodings.largestEntry(encoding) == 0) {
            throw new BadCommandException("an indexed texture cannot be " + encoding);
        }
        return of(address, encoding, paletteFormat, width, height, null).withPalette(paletteAddress);
    }

    private static Texture of(
            long address, Encoding encoding, Format format, int width, int height, @Nullable TexelDecoder decoder) {
        checkSize("texture", width, height);
        return of(address, new Texels(encoding, format, width, height, width, height, decoder), Kind.FLAT);
    }

    /** Describes a texel buffer: one row of up to 2<sup>26</sup> plain texels, of which only the order of the bytes can be changed. */
    public static Texture buffer(long address, Format format, int texelCount) {
        Limits.check("the size of a texel buffer", texelCount, 1, Limits.BUFFER_TEXELS);
        return of(address, new Texels(Encoding.PLAIN, format, texelCount, 1, texelCount, 1, null), Kind.BUFFER);
    }

    private static Texture of(long address, Texels texels, Kind kind) {
        Palette whole = new Palette(0, 0, Encodings.largestEntry(texels.encoding()), 0, 0, ByteSwap.NONE);
        return new Texture(texels, whole, Order.USUAL, new Layers(kind, 1, 0, false), List.of(Level.at(address, 0)));
    }

    private static void checkSize(String what, int width, int height) {
        Limits.check(what + " width", width, 1, Limits.SURFACE_SIDE);
        Limits.check(what + " height", height, 1, Limits.SURFACE_SIDE);
    }

    /** Gives the same indices the palette at another address. */
    public Texture withPalette(long address) {
        return with(new Palette(
                address, palette.shift(), palette.mask(), palette.start(), palette.levelEntries(), palette.swap()));
    }

    /** Has an index name the entry {@code ((index >>> shift) & mask) | start}. Mask and start have at most 16 bits. */
    public Texture withIndexBits(int shift, int mask, int start) {
        Limits.checkSlot("index shift", shift, Integer.SIZE);
        Limits.checkSlot("index mask", mask, Limits.PALETTE_ENTRIES);
        Limits.checkSlot("index start", start, Limits.PALETTE_ENTRIES);
        int indexBits = -1 >>> (Integer.SIZE - Encodings.elementBits(this));
        return with(new Palette(
                palette.address(), shift, mask & (indexBits >>> shift), start, palette.levelEntries(), palette.swap()));
    }

    /** Gives each level a palette that starts this many entries after that of the level before. */
    public Texture withLevelPalettes(int entries) {
        Limits.check("the distance between the palettes of levels", entries, 0, Limits.PALETTE_ENTRIES);
        return with(new Palette(
                palette.address(), palette.shift(), palette.mask(), palette.start(), entries, palette.swap()));
    }

    /** Sets the order of the palette's bytes, in units from its address on. */
    public Texture withPaletteSwap(ByteSwap swap) {
        Objects.requireNonNull(swap, "swap");
        return with(new Palette(
                palette.address(), palette.shift(), palette.mask(), palette.start(), palette.levelEntries(), swap));
    }

    private Texture with(Palette other) {
        if (Encodings.largestEntry(texels.encoding()) == 0) {
            throw new BadCommandException(this + " has no palette");
        }
        return new Texture(texels, other, order, layers, levels);
    }

    /**
     * Says that guest memory holds a picture of another size than shaders see, laid out as a texture of that size is. The two
     * share their top left corner, and texels beyond the data are zero. One level of plain texels in linear rows is then a
     * view of the {@link Surface} of this size, and keeps the detail of a render scale.
     */
    public Texture withDataSize(int columns, int rows) {
        checkSize("texture data", columns, rows);
        return new Texture(texels.withData(columns, rows), palette, order, layers, levels);
    }

    /** Says that the colours of its RGBA8 or BGRA8 texels are on the sRGB curve. */
    public Texture asSrgb() {
        return new Texture(texels.asSrgb(), palette, order, layers, levels);
    }

    /** Sets the order of elements in every level. Levels take up whole tiles. */
    public Texture withTiling(Tiling order) {
        return new Texture(texels, palette, new Order(order, this.order.bytes(), this.order.swap()), layers, levels);
    }

    /** Sets the order of the bytes of each row of texels, indices, blocks or tiles. Rows span whole units. */
    public Texture withSwap(ByteSwap swap) {
        Objects.requireNonNull(swap, "swap");
        return new Texture(texels, palette, new Order(order.tiling(), order.bytes(), swap), layers, levels);
    }

    /** Says where in a texel, index or block each byte of its usual form lies, once any swap is undone. */
    public Texture withByteOrder(int... positions) {
        return new Texture(
                texels, palette, order.withPositions(positions, Encodings.orderedBytes(this)), layers, levels);
    }

    /** Sets the distance in level 0 from one row of texels, blocks or tiles to the next. Rows may overlap; 0 leaves no gaps. */
    public Texture withPitch(int pitchBytes) {
        List<Level> changed = new ArrayList<>(levels);
        changed.set(0, Level.at(address(0), pitchBytes));
        return new Texture(texels, palette, order, layers, List.copyOf(changed));
    }

    /** Adds mip levels until there are this many, each straight after the one before and with no gaps. */
    public Texture withLevels(int count) {
        Limits.check("the number of levels", count, levels.size(), Encodings.fullLevels(this));
        return adding(Collections.nCopies(count - levels.size(), Level.FOLLOWING));
    }

    /** Adds the next mip level at an address of its own; a pitch of 0 leaves no gaps. */
    public Texture withLevel(long address, int pitchBytes) {
        Limits.check("the number of levels", levels.size() + 1L, 1, Encodings.fullLevels(this));
        return adding(List.of(Level.at(address, pitchBytes)));
    }

    /** Does the same for a volume, with a distance from each slice to the next; 0 leaves no gaps. */
    public Texture withVolumeLevel(long address, int pitchBytes, long sliceStrideBytes) {
        if (layers.kind() != Kind.VOLUME) {
            throw new BadCommandException(this + " is not a volume");
        }
        Limits.check("the number of levels", levels.size() + 1L, 1, Encodings.fullLevels(this));
        int stride = Limits.check("slice stride", sliceStrideBytes, 0, Limits.SPAN_BYTES);
        return adding(List.of(new Level(false, address, pitchBytes, 0, 0, stride)));
    }

    /**
     * Adds a level of any size, up to 16 in all. A GPU's levels halve, so shaders see it fitted to that size by its nearest
     * texels, and see none after the level of one texel. {@link #withLevelsAsLayers} loses none of them.
     */
    public Texture withLevel(long address, int pitchBytes, int width, int height) {
        Limits.check("the number of levels", levels.size() + 1L, 1, Limits.TEXTURE_LEVELS);
        checkSize("level", width, height);
        return adding(List.of(new Level(false, address, pitchBytes, width, height, 0)));
    }

    private Texture adding(List<Level> more) {
        List<Level> all = Stream.concat(levels.stream(), more.stream()).toList();
        return new Texture(texels, palette, order, layers, all);
    }

    /** Has shaders see an array with a layer for each level, all stretched to the size of level 0. It has no other layers. */
    public Texture withLevelsAsLayers() {
        return new Texture(texels, palette, order, layers.replacedBy(Kind.ARRAY, 1, 0, true), levels);
    }

    /** Makes it an array, in which each level of a layer lies this far after the same level of the layer before. */
    public Texture asArray(int layerCount, long strideBytes) {
        Limits.check("the number of layers", layerCount, 1, Limits.TEXTURE_LAYERS);
        return layered(layers.areLines() ? Kind.LINE_ARRAY : Kind.ARRAY, layerCount, strideBytes);
    }

    /** Makes a square texture a cube, whose faces lie as an array's layers do. */
    public Texture asCube(long strideBytes) {
        if (texels.width() != texels.height()) {
            throw new BadCommandException("a cube's faces must be square, but this is " + this);
        }
        return layered(Kind.CUBE, Layers.CUBE_FACES, strideBytes);
    }

    /** Makes a flat texture or an array, one texel high, one-dimensional. */
    public Texture asLine() {
        if (texels.height() != 1) {
            throw new BadCommandException("a line must be one texel high, but this is " + this);
        }
        return new Texture(texels, palette, order, layers.asLines(), levels);
    }

    /**
     * Makes it a volume whose slices lie this far apart in level 0; 0 leaves no gaps. Each further level has half as many, and
     * one that follows another starts after all of that one's. Call it before adding levels that only its depth allows.
     */
    public Texture asVolume(int depth, long sliceStrideBytes) {
        return layered(Kind.VOLUME, Limits.check("a volume's depth", depth, 1, Limits.VOLUME_DEPTH), sliceStrideBytes);
    }

    private Texture layered(Kind kind, int count, long strideBytes) {
        return new Texture(texels, palette, order, layers.replacedBy(kind, count, strideBytes, false), levels);
    }

    public Encoding encoding() {
        return texels.encoding();
    }

    /** Is null unless the encoding is {@link Encoding#CUSTOM}. */
    public @Nullable TexelDecoder decoder() {
        return texels.decoder();
    }

    /** Returns the format of the decoded texels, and so of a palette's entries. */
    public Format format() {
        return texels.format();
    }

    /** Is 0 unless the texture is indexed. */
    public long paletteAddress() {
        return palette.address();
    }

    public int indexShift() {
        return palette.shift();
    }

    /** Has only bits that a shifted index can have. */
    public int indexMask() {
        return palette.mask();
    }

    public int indexStart() {
        return palette.start();
    }

    /** Is 0 where all levels share one palette. */
    public int levelPaletteEntries() {
        return palette.levelEntries();
    }

    /** Returns where in a texel, index or block this byte of its usual form lies. */
    public int bytePosition(int usual) {
        Limits.checkSlot("the byte", usual, Encodings.orderedBytes(this));
        return order.position(usual);
    }

    public ByteSwap swap() {
        return order.swap();
    }

    public ByteSwap paletteSwap() {
        return palette.swap();
    }

    public boolean levelsAreLayers() {
        return layers.areLevels();
    }

    public Tiling tiling() {
        return order.tiling();
    }

    public Kind kind() {
        return layers.kind();
    }

    /** Is 1 for a flat texture, 6 for a cube, and a volume's depth. */
    public int layers() {
        return layers.count();
    }

    /** Differs from level to level only in a volume. */
    public int layers(int level) {
        return layers.countIn(existing(level));
    }

    public long layerStrideBytes() {
        return layerStrideBytes(0);
    }

    /** Differs from level to level only in a volume. */
    public long layerStrideBytes(int level) {
        return places.strides[existing(level)];
    }

    /** Returns the number of mip levels. Level 0 is the largest. */
    public int levels() {
        return levels.size();
    }

    public int width(int level) {
        return levels.get(existing(level)).width(texels.width(), level);
    }

    public int height(int level) {
        return levels.get(existing(level)).height(texels.height(), level);
    }

    /** Returns how many columns of a level guest memory holds. */
    public int dataWidth(int level) {
        return levels.get(existing(level)).width(texels.dataWidth(), level);
    }

    public int dataHeight(int level) {
        return levels.get(existing(level)).height(texels.dataHeight(), level);
    }

    /** Returns where a level of the first layer starts. */
    public long address(int level) {
        return places.addresses[existing(level)];
    }

    /** Returns the distance in a level from one row of texels, blocks or tiles to the next. */
    public int pitchBytes(int level) {
        return places.pitches[existing(level)];
    }

    /** Returns the distance from a level's first byte to just past its last. */
    public long sizeBytes(int level) {
        return places.sizes[existing(level)];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Texture that
                        && hash == that.hash
                        && texels.equals(that.texels)
                        && palette.equals(that.palette)
                        && order.equals(that.order)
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
                .formatted(
                        texels.width(),
                        texels.height(),
                        texels.encoding(),
                        texels.format(),
                        levels.get(0).address());
    }
}
