package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.VertexFormat;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Where the channels of a texel or an attribute lie, and how a shader turns them into exact integers and back.
 *
 * @param fields red first; for depth formats, depth and then stencil
 */
record Channels(Kind kind, List<Field> fields) {
    enum Kind {
        UINT("u"),
        SINT("i"),
        UNORM("");

        final String glslPrefix;

        Kind(String glslPrefix) {
            this.glslPrefix = glslPrefix;
        }
    }

    /** Gives the byte at an offset from the start of a texel or an attribute. */
    interface ByteSource {
        int at(int offset);
    }

    record Field(int firstBit, int bits) {
        int max() {
            return (int) ((1L << bits) - 1);
        }

        int firstByte() {
            return firstBit / 8;
        }

        int endByte() {
            return (firstBit + bits + 7) / 8;
        }

        int read(ByteSource source) {
            long word = 0;
            for (int i = endByte() - 1; i >= firstByte(); i--) {
                word = word << 8 | source.at(i);
            }
            return (int) (word >>> (firstBit % 8)) & max();
        }

        /** Returns what one of the field's bytes becomes when the field takes a value. */
        int merge(int byteOffset, int oldByte, int value) {
            int shift = 8 * (byteOffset - firstByte());
            long mask = Integer.toUnsignedLong(max()) << (firstBit % 8) >>> shift;
            long placed = Integer.toUnsignedLong(value) << (firstBit % 8) >>> shift;
            return (int) ((oldByte & ~mask) | (placed & mask)) & 0xFF;
        }
    }

    private static final Channels BGRA = fields(Kind.UNORM, 16, 8, 8, 8, 0, 8, 24, 8);

    /** The formats whose every bit pattern survives a shader, which rules out floats. */
    static final Map<Format, Channels> TEXELS = new EnumMap<>(Map.ofEntries(
            Map.entry(Format.R8_UNORM, even(Kind.UNORM, 8, 1)),
            Map.entry(Format.R8_UINT, even(Kind.UINT, 8, 1)),
            Map.entry(Format.RG8_UNORM, even(Kind.UNORM, 8, 2)),
            Map.entry(Format.RG8_UINT, even(Kind.UINT, 8, 2)),
            Map.entry(Format.RGBA8_UNORM, even(Kind.UNORM, 8, 4)),
            Map.entry(Format.RGBA8_UINT, even(Kind.UINT, 8, 4)),
            Map.entry(Format.RGBA8_SINT, even(Kind.SINT, 8, 4)),
            Map.entry(Format.BGRA8_UNORM, BGRA),
            Map.entry(Format.B5G6R5_UNORM, fields(Kind.UNORM, 11, 5, 5, 6, 0, 5)),
            Map.entry(Format.B5G5R5A1_UNORM, fields(Kind.UNORM, 10, 5, 5, 5, 0, 5, 15, 1)),
            Map.entry(Format.RGB10A2_UNORM, fields(Kind.UNORM, 0, 10, 10, 10, 20, 10, 30, 2)),
            Map.entry(Format.R16_UINT, even(Kind.UINT, 16, 1)),
            Map.entry(Format.RG16_UINT, even(Kind.UINT, 16, 2)),
            Map.entry(Format.RGBA16_UINT, even(Kind.UINT, 16, 4)),
            Map.entry(Format.R32_UINT, even(Kind.UINT, 32, 1)),
            Map.entry(Format.R32_SINT, even(Kind.SINT, 32, 1)),
            Map.entry(Format.RG32_UINT, even(Kind.UINT, 32, 2)),
            Map.entry(Format.RGBA32_UINT, even(Kind.UINT, 32, 4)),
            Map.entry(Format.D16_UNORM, even(Kind.UNORM, 16, 1)),
            Map.entry(Format.D24_S8, fields(Kind.UNORM, 0, 24, 24, 8)),
            Map.entry(Format.S8_D24, fields(Kind.UNORM, 8, 24, 0, 8))));

    static final Map<VertexFormat, Channels> ATTRIBUTES = new EnumMap<>(Map.ofEntries(
            Map.entry(VertexFormat.UINT32, even(Kind.UINT, 32, 1)),
            Map.entry(VertexFormat.UINT32_2, even(Kind.UINT, 32, 2)),
            Map.entry(VertexFormat.UINT32_3, even(Kind.UINT, 32, 3)),
            Map.entry(VertexFormat.SINT32, even(Kind.SINT, 32, 1)),
            Map.entry(VertexFormat.UINT16, even(Kind.UINT, 16, 1)),
            Map.entry(VertexFormat.UINT16_2, even(Kind.UINT, 16, 2)),
            Map.entry(VertexFormat.SINT16_2, even(Kind.SINT, 16, 2)),
            Map.entry(VertexFormat.UNORM16_2, even(Kind.UNORM, 16, 2)),
            Map.entry(VertexFormat.UINT8, even(Kind.UINT, 8, 1)),
            Map.entry(VertexFormat.UINT8_2, even(Kind.UINT, 8, 2)),
            Map.entry(VertexFormat.UINT8_4, even(Kind.UINT, 8, 4)),
            Map.entry(VertexFormat.UNORM8_4, even(Kind.UNORM, 8, 4)),
            Map.entry(VertexFormat.UNORM8_BGRA, BGRA)));

    static Channels of(Format format) {
        return TEXELS.get(format);
    }

    private static Channels even(Kind kind, int bits, int count) {
        return new Channels(
                kind,
                IntStream.range(0, count)
                        .mapToObj(i -> new Field(i * bits, bits))
                        .toList());
    }

    private static Channels fields(Kind kind, int... firstBitAndBits) {
        return new Channels(
                kind,
                IntStream.range(0, firstBitAndBits.length / 2)
                        .mapToObj(i -> new Field(firstBitAndBits[2 * i], firstBitAndBits[2 * i + 1]))
                        .toList());
    }

    /** Folds every channel into a hash, as {@link #glslMix} does. */
    int mix(int hash, ByteSource source) {
        for (Field field : fields) {
            hash = Shaders.mix(hash, field.read(source));
        }
        return hash;
    }

    /** Returns the number that the recorder takes for a channel's bits. */
    double asNumber(int channel, int word) {
        if (channel >= fields.size()) {
            return 0;
        }
        Field field = fields.get(channel);
        int spareBits = 32 - field.bits;
        return switch (kind) {
            case UINT -> (double) Integer.toUnsignedLong(word & field.max());
            case SINT -> word << spareBits >> spareBits;
            case UNORM -> (word & field.max()) / (double) field.max();
        };
    }

    String glslVector() {
        return kind.glslPrefix + "vec4";
    }

    /** Returns a statement that folds every channel of a vector into {@code h}. */
    String glslMix(String vector) {
        StringBuilder text = new StringBuilder("{ %s v = %s;".formatted(glslVector(), vector));
        for (int i = 0; i < fields.size(); i++) {
            text.append(" h = stir(h, %s);".formatted(glslBits("v", i)));
        }
        return text + " }";
    }

    /** Returns the expression for the bits of a vector's channel. */
    String glslBits(String vector, int channel) {
        String form = kind == Kind.UNORM ? "uint(%s[%d] * float(0x%xu) + 0.5)" : "uint(%s[%d]) & 0x%xu";
        return form.formatted(vector, channel, fields.get(channel).max());
    }

    /** Returns the expression that stores the low bits of a word in a channel. */
    String glslChannel(int channel, String word) {
        if (channel >= fields.size()) {
            return "0";
        }
        Field field = fields.get(channel);
        return switch (kind) {
            case UINT -> "%s & 0x%xu".formatted(word, field.max());
            case SINT -> "int((%s) << %d) >> %2$d".formatted(word, 32 - field.bits);
            case UNORM -> "float(%s & 0x%xu) / float(0x%2$xu)".formatted(word, field.max());
        };
    }
}
