package dev.drawbridge.capture;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.TexelDecoder;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The fields of a texture slot's source, written and read side by side. */
final class TextureValues {
    private static final int SURFACE = 0;

    /** All that version 1 says of a texture. */
    private static final int SIMPLE_TEXTURE = 1;

    private static final int TEXTURE = 2;
    private static final int TEXEL_BUFFER = 3;

    /** A level whose width is 0 has the size that halving gives. */
    private record Level(long address, int pitchBytes, int width, int height) {}

    private TextureValues() {}

    static RecordWriter put(RecordWriter out, TextureSource source) {
        if (!(source instanceof Texture texture)) {
            return Values.put(out.number(SURFACE), (Surface) source);
        }
        if (texture.kind() == Texture.Kind.BUFFER) {
            out.number(TEXEL_BUFFER)
                    .number(texture.address(0))
                    .name(texture.format())
                    .number(texture.width(0));
            putOrder(out, texture);
            return out;
        }
        out.number(TEXTURE)
                .name(texture.encoding())
                .name(texture.format())
                .number(texture.width(0))
                .number(texture.height(0))
                .number(texture.paletteAddress());
        out.number(texture.address(0));
        TexelDecoder decoder = texture.decoder();
        if (decoder != null && out.share(decoder)) {
            out.number(decoder.blockWidth())
                    .number(decoder.blockHeight())
                    .number(decoder.blockBytes())
                    .text(decoder.glsl());
        }
        putDetails(out, texture);
        Values.put(out, texture.tiling()).number(texture.pitchBytes(0)).number(texture.levels() - 1L);
        for (int level = 1; level < texture.levels(); level++) {
            out.number(texture.address(level)).number(texture.pitchBytes(level));
            boolean halves = level < Encodings.fullLevels(texture)
                    && halves(texture::width, level)
                    && halves(texture::height, level)
                    && halves(texture::dataWidth, level)
                    && halves(texture::dataHeight, level);
            out.flag(!halves);
            if (!halves) {
                out.number(texture.width(level)).number(texture.height(level));
            }
        }
        out.name(texture.kind())
                .number(texture.layers())
                .number(texture.layerStrideBytes())
                .flag(texture.levelsAreLayers());
        for (int level = 1; texture.kind() == Texture.Kind.VOLUME && level < texture.levels(); level++) {
            out.number(texture.layerStrideBytes(level));
        }
        return out;
    }

    private static boolean halves(IntUnaryOperator side, int level) {
        return side.applyAsInt(level) == Math.max(1, side.applyAsInt(0) >> level);
    }

    static TextureSource source(RecordReader in) throws IOException {
        int form = Limits.check("the form of a texture", in.number(), SURFACE, TEXEL_BUFFER);
        if (form == TEXEL_BUFFER) {
            return withOrder(Texture.buffer(in.number(), in.name(Format.class), in.integer()), in);
        }
        if (form == SURFACE) {
            return Values.surface(in);
        }
        boolean simple = form == SIMPLE_TEXTURE;
        Texture texture = simple ? firstLevel(in) : withDetails(firstLevel(in), in);
        texture = texture.withTiling(simple ? Values.tileTable(in) : Values.tiling(in))
                .withPitch(in.integer());
        List<Level> levels = new ArrayList<>();
        for (int left = Limits.check("the number of further levels", in.count(), 0, Limits.TEXTURE_LEVELS);
                left > 0;
                left--) {
            long address = in.number();
            int pitchBytes = in.integer();
            boolean sized = !simple && in.flag();
            levels.add(new Level(address, pitchBytes, sized ? in.integer() : 0, sized ? in.integer() : 0));
        }
        Texture.Kind kind = in.name(Texture.Kind.class);
        int layers = in.integer();
        long strideBytes = in.number();
        texture = !simple && in.flag()
                ? texture.withLevelsAsLayers()
                : switch (kind) {
                    case FLAT -> texture;
                    case ARRAY -> texture.asArray(layers, strideBytes);
                    case CUBE -> texture.asCube(strideBytes);
                    case LINE -> texture.asLine();
                    case LINE_ARRAY -> texture.asLine().asArray(layers, strideBytes);
                    case VOLUME -> texture.asVolume(layers, strideBytes);
                    case BUFFER -> throw RecordReader.damaged("a texel buffer has the fields of a texture");
                };
        for (Level level : levels) {
            long sliceStrideBytes = kind == Texture.Kind.VOLUME ? in.number() : 0;
            if (level.width != 0) {
                texture = texture.withLevel(level.address, level.pitchBytes, level.width, level.height);
            } else if (sliceStrideBytes != 0) {
                texture = texture.withVolumeLevel(level.address, level.pitchBytes, sliceStrideBytes);
            } else {
                texture = texture.withLevel(level.address, level.pitchBytes);
            }
        }
        return texture;
    }

    private static void putOrder(RecordWriter out, Texture texture) {
        out.name(texture.swap());
        for (int at = 0; at < Encodings.orderedBytes(texture); at++) {
            out.number(texture.bytePosition(at));
        }
    }

    private static Texture withOrder(Texture plain, RecordReader in) throws IOException {
        Texture texture = plain.withSwap(in.name(ByteSwap.class));
        int[] positions = new int[Encodings.orderedBytes(texture)];
        for (int at = 0; at < positions.length; at++) {
            positions[at] = in.integer();
        }
        return texture.withByteOrder(positions);
    }

    private static void putDetails(RecordWriter out, Texture texture) {
        putOrder(out.number(texture.dataWidth(0)).number(texture.dataHeight(0)), texture);
        if (Encodings.largestEntry(texture.encoding()) != 0) {
            out.number(texture.indexShift())
                    .number(texture.indexMask())
                    .number(texture.indexStart())
                    .number(texture.levelPaletteEntries())
                    .name(texture.paletteSwap());
        }
    }

    private static Texture withDetails(Texture plain, RecordReader in) throws IOException {
        Texture texture = withOrder(plain.withDataSize(in.integer(), in.integer()), in);
        return Encodings.largestEntry(texture.encoding()) == 0
                ? texture
                : texture.withIndexBits(in.integer(), in.integer(), in.integer())
                        .withLevelPalettes(in.integer())
                        .withPaletteSwap(in.name(ByteSwap.class));
    }

    private static Texture firstLevel(RecordReader in) throws IOException {
        Texture.Encoding encoding = in.name(Texture.Encoding.class);
        Format format = in.name(Format.class);
        int width = in.integer();
        int height = in.integer();
        long paletteAddress = in.number();
        long address = in.number();
        Texture texture =
                switch (encoding) {
                    case PLAIN -> Texture.of(address, format, width, height);
                    case BC1, BC2, BC3, BC4, BC4_SIGNED, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, BC7 ->
                        Texture.compressed(address, encoding, width, height);
                    case INDEX4, INDEX8, INDEX16, INDEX32 ->
                        Texture.indexed(address, encoding, width, height, paletteAddress, format);
                    case CUSTOM ->
                        Texture.decoded(address, in.shared(TexelDecoder.class, TextureValues::decoder), width, height);
                };
        return FormatTable.isSrgb(format) ? texture.asSrgb() : texture;
    }

    private static TexelDecoder decoder(RecordReader in) throws IOException {
        return TexelDecoder.of(in.integer(), in.integer(), in.integer(), in.text());
    }
}
