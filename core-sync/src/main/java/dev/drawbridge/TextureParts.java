package dev.drawbridge;

import dev.drawbridge.Texture.Encoding;
import dev.drawbridge.Texture.Kind;
import dev.drawbridge.format.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that a {@link Texture} is made of, and which of them go together. */
final class TextureParts {
    private TextureParts() {}

    /** The size is what a shader sees; guest memory holds the data size. */
    record Texels(
            Encoding encoding,
            Format format,
            int width,
            int height,
            int dataWidth,
            int dataHeight,
            @Nullable TexelDecoder decoder) {
        Texels withData(int columns, int rows) {
            return new Texels(encoding, format, width, height, columns, rows, decoder);
        }

        Texels asSrgb() {
            Format srgb =
                    switch (format) {
                        case RGBA8_UNORM, RGBA8_SRGB -> Format.RGBA8_SRGB;
                        case BGRA8_UNORM, BGRA8_SRGB -> Format.BGRA8_SRGB;
                        default -> throw new BadCommandException("a texture of %s has no sRGB form".formatted(format));
                    };
            return new Texels(encoding, srgb, width, height, dataWidth, dataHeight, decoder);
        }
    }

    record Palette(long address, int shift, int mask, int start, int levelEntries, ByteSwap swap) {}

    /** Each four bits of {@code bytes} say where one byte of an element lies. */
    record Order(Tiling tiling, long bytes, ByteSwap swap) {
        static final Order USUAL = new Order(Tiling.LINEAR, 0xFEDC_BA98_7654_3210L, ByteSwap.NONE);
        private static final int POSITION_BITS = 4;

        Order withPositions(int[] positions, int elementBytes) {
            Limits.check("the number of byte positions", positions.length, elementBytes, elementBytes);
            long packed = USUAL.bytes;
            for (int at = 0; at < elementBytes; at++) {
                Limits.checkSlot("a byte's position", positions[at], elementBytes);
                packed ^= (long) (at ^ positions[at]) << (at * POSITION_BITS);
            }
            return new Order(tiling, packed, swap);
        }

        int position(int usual) {
            return (int) (bytes >>> (usual * POSITION_BITS)) & 0xF;
        }
    }

    /** For a volume, the count and stride are those of level 0. */
    record Layers(Kind kind, int count, long strideBytes, boolean areLevels) {
        static final int CUBE_FACES = 6;

        Layers replacedBy(Kind otherKind, int otherCount, long otherStrideBytes, boolean levels) {
            if (kind == Kind.BUFFER) {
                throw oneRow();
            }
            return new Layers(
                    otherKind,
                    otherCount,
                    Limits.check("layer stride", otherStrideBytes, 0, Limits.SPAN_BYTES),
                    levels);
        }

        Layers asLines() {
            if (areLevels || kind == Kind.CUBE || kind == Kind.VOLUME) {
                throw new BadCommandException("a cube, a volume or a texture whose levels are layers cannot be a line");
            }
            return replacedBy(
                    kind == Kind.ARRAY || kind == Kind.LINE_ARRAY ? Kind.LINE_ARRAY : Kind.LINE,
                    count,
                    strideBytes,
                    false);
        }

        boolean areLines() {
            return kind == Kind.LINE || kind == Kind.LINE_ARRAY;
        }

        int countIn(int level) {
            return kind == Kind.VOLUME ? halved(count, level) : count;
        }
    }

    /** A level as it was described. A pitch or stride of 0 leaves no gaps, and a size of 0 is level 0's, halved for each level. */
    record Level(boolean follows, long address, int pitchBytes, int ownWidth, int ownHeight, int sliceStrideBytes) {
        static final Level FOLLOWING = new Level(true, 0, 0, 0, 0, 0);

        static Level at(long address, int pitchBytes) {
            return new Level(false, address, pitchBytes, 0, 0, 0);
        }

        int width(int ofFirstLevel, int level) {
            return ownWidth != 0 ? ownWidth : halved(ofFirstLevel, level);
        }

        int height(int ofFirstLevel, int level) {
            return ownHeight != 0 ? ownHeight : halved(ofFirstLevel, level);
        }
    }

    static int halved(int side, int level) {
        return Math.max(1, side >> level);
    }

    static void checkTogether(Texels texels, Order order, Layers layers, List<Level> levels) {
        Format format = texels.format;
        if (format.hasDepth() && texels.encoding != Encoding.PLAIN) {
            throw new BadCommandException("a palette cannot be " + format);
        }
        if (format.hasStencil()) {
            throw new BadCommandException(format + " can be sampled only as a Surface");
        }
        if (format.hasDepth() && (layers.areLines() || layers.kind == Kind.VOLUME || layers.kind == Kind.BUFFER)) {
            throw new BadCommandException("a texture of kind %s cannot be %s".formatted(layers.kind, format));
        }
        if (layers.kind == Kind.BUFFER
                && (levels.size() > 1
                        || levels.get(0).pitchBytes != 0
                        || !order.tiling.equals(Tiling.LINEAR)
                        || texels.dataWidth != texels.width
                        || texels.dataHeight != 1)) {
            throw oneRow();
        }
    }

    private static BadCommandException oneRow() {
        return new BadCommandException("a texel buffer is one row, with no levels, layers, pitch, tiling or data size");
    }
}
