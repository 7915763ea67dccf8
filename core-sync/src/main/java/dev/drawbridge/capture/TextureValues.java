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
import java.util.function.IntUnaryOperator;

/** The fields of a texture slot's source, written and read side by side. */
final class TextureValues {
    private static final int SURFACE = 0;

    /** All that version 1 says of a texture. */
    private static final int SIMPLE_TEXTURE = 1;

    private static final int TEXTURE = 2;

    private TextureValues() {}

    static RecordWriter put(RecordWriter out, TextureSource source) {
        if (!(source instanceof Texture texture)) {
            return Values.put(out.number(SURFACE), (Surface) source);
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
        return out.name(texture.kind())
                .number(texture.layers())
                .number(texture.layerStrideBytes())
                .flag(texture.levelsAreLayers());
    }

    private static boolean halves(IntUnaryOperator side, int level) {
        return side.applyAsInt(level) == Math.max(1, side.applyAsInt(0) >> level);
    }

    static TextureSource source(RecordReader in) throws IOException {
        int form = Limits.check("the form of a texture", in.number(), SURFACE, TEXTURE);
        if (form == SURFACE) {
            return Values.surface(in);
        }
        boolean simple = form == SIMPLE_TEXTURE;
        Texture texture = simple ? firstLevel(in) : withDetails(firstLevel(in), in);
        texture = texture.withTiling(simple ? Values.tileTable(in) : Values.tiling(in))
                .withPitch(in.integer());
        for (int left = in.count(); left > 0; left--) {
            long address = in.number();
            int pitchBytes = in.integer();
            texture = !simple && in.flag()
                    ? texture.withLevel(address, pitchBytes, in.integer(), in.integer())
                    : texture.withLevel(address, pitchBytes);
        }
        Texture.Kind kind = in.name(Texture.Kind.class);
        int layers = in.integer();
        long strideBytes = in.number();
        if (!simple && in.flag()) {
            return texture.withLevelsAsLayers();
        }
        return switch (kind) {
            case FLAT -> texture;
            case ARRAY -> texture.asArray(layers, strideBytes);
            case CUBE -> texture.asCube(strideBytes);
        };
    }

    private static void putDetails(RecordWriter out, Texture texture) {
        out.number(texture.dataWidth(0)).number(texture.dataHeight(0)).name(texture.swap());
        for (int at = 0; at < Encodings.orderedBytes(texture); at++) {
            out.number(texture.bytePosition(at));
        }
        if (Encodings.largestEntry(texture.encoding()) != 0) {
            out.number(texture.indexShift())
                    .number(texture.indexMask())
                    .number(texture.indexStart())
                    .number(texture.levelPaletteEntries())
                    .name(texture.paletteSwap());
        }
    }

    private static Texture withDetails(Texture plain, RecordReader in) throws IOException {
        Texture texture = plain.withDataSize(in.integer(), in.integer()).withSwap(in.name(ByteSwap.class));
        int[] positions = new int[Encodings.orderedBytes(texture)];
        for (int at = 0; at < positions.length; at++) {
            positions[at] = in.integer();
        }
        texture = texture.withByteOrder(positions);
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
