package dev.drawbridge.capture;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;
import dev.drawbridge.format.Limits;
import java.io.IOException;

/** The fields of a texture slot's source, written and read side by side. */
final class TextureValues {
    private TextureValues() {}

    static RecordWriter put(RecordWriter out, TextureSource source) {
        if (!(source instanceof Texture texture)) {
            return Values.put(out.flag(false), (Surface) source);
        }
        out.flag(true)
                .name(texture.encoding())
                .name(texture.format())
                .number(texture.width(0))
                .number(texture.height(0))
                .number(texture.paletteAddress());
        put(out.number(texture.address(0)), texture.tiling())
                .number(texture.pitchBytes(0))
                .number(texture.levels() - 1L);
        for (int level = 1; level < texture.levels(); level++) {
            out.number(texture.address(level)).number(texture.pitchBytes(level));
        }
        return out.name(texture.kind()).number(texture.layers()).number(texture.layerStrideBytes());
    }

    static TextureSource source(RecordReader in) throws IOException {
        if (!in.flag()) {
            return Values.surface(in);
        }
        Texture texture = firstLevel(in).withTiling(tiling(in)).withPitch(in.integer());
        for (int left = in.count(); left > 0; left--) {
            texture = texture.withLevel(in.number(), in.integer());
        }
        Texture.Kind kind = in.name(Texture.Kind.class);
        int layers = in.integer();
        long strideBytes = in.number();
        return switch (kind) {
            case FLAT -> texture;
            case ARRAY -> texture.asArray(layers, strideBytes);
            case CUBE -> texture.asCube(strideBytes);
        };
    }

    private static Texture firstLevel(RecordReader in) throws IOException {
        Texture.Encoding encoding = in.name(Texture.Encoding.class);
        Format format = in.name(Format.class);
        int width = in.integer();
        int height = in.integer();
        long paletteAddress = in.number();
        long address = in.number();
        return switch (encoding) {
            case PLAIN -> Texture.of(address, format, width, height);
            case BC1, BC2, BC3 -> Texture.compressed(address, encoding, width, height);
            case INDEX4, INDEX8 -> Texture.indexed(address, encoding, width, height, paletteAddress, format);
        };
    }

    private static RecordWriter put(RecordWriter out, Tiling tiling) {
        int elements = tiling.tileWidth() * tiling.tileHeight();
        out.number(tiling.tileWidth()).number(elements);
        for (int at = 0; at < elements; at++) {
            out.number(tiling.position(at % tiling.tileWidth(), at / tiling.tileWidth()));
        }
        return out;
    }

    private static Tiling tiling(RecordReader in) throws IOException {
        int width = in.integer();
        int[] positions = new int[Limits.check("the size of a tile", in.count(), 0, Character.MAX_VALUE + 1)];
        for (int at = 0; at < positions.length; at++) {
            positions[at] = in.integer();
        }
        return width == 0
                ? Tiling.MORTON
                : Tiling.of(width, positions.length / width, (x, y) -> positions[y * width + x]);
    }
}
