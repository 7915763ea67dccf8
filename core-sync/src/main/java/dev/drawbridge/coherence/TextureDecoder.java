package dev.drawbridge.coherence;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.TexelDecoder;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import dev.drawbridge.format.ChannelOrder;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.device.Capabilities;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Has a kernel put a rectangle of a texture in the device's form. */
final class TextureDecoder {
    private static final int COPY_ALIGNMENT = 16;

    /** Results take turns in a buffer that grows to this size, so that they neither fill a batch nor wait for each other. */
    private static final int SCRATCH_BYTES = 16 << 20;

    private static final int POSITION_BITS = 4;
    private static final int SLOTS_BUT_PALETTE = 0b1011;

    final int alignment;
    private final boolean redHighest4444;
    private final Gatherer gatherer;
    private final TileTables tables;
    private final Staging staging;
    private final BufferPool pool;
    private final Kernel builtIn;

    /** These take long to compile, so each has a kernel of its own. */
    private final Kernel bc6h;

    private final Kernel bc7;
    private final Function<TexelDecoder, Kernel> compiler;
    private final Map<TexelDecoder, Kernel> custom = new HashMap<>();
    private final Slice palette = new Slice();
    private final Slice decoded = new Slice();
    private @Nullable Buffer scratch;
    private long scratchUsed;

    /** Whether the load at hand has results in the scratch buffer, and its palette staged. */
    private boolean begun;

    TextureDecoder(
            Gatherer gatherer,
            TileTables tables,
            Staging staging,
            BufferPool pool,
            Programs programs,
            Plan plan,
            Capabilities device) {
        this.gatherer = gatherer;
        this.tables = tables;
        this.staging = staging;
        this.pool = pool;
        builtIn = new Kernel(programs, plan, "channels.glsl", "tiles.glsl", "level.glsl", "decode.comp");
        bc6h = new Kernel(programs, plan, "tiles.glsl", "level.glsl", "partitions.glsl", "decode-bc6h.comp");
        bc7 = new Kernel(programs, plan, "tiles.glsl", "level.glsl", "partitions.glsl", "decode-bc7.comp");
        compiler = decoder -> new Kernel(programs, plan, "tiles.glsl", "level.glsl", "decode-custom.comp")
                .endingWith(decoder.glsl(), SLOTS_BUT_PALETTE);
        redHighest4444 = device.redHighest4444();
        alignment = Math.max(COPY_ALIGNMENT, device.storageAlignmentBytes());
    }

    /** Compiles the caller's decoder if it is new, which may refuse it. */
    Kernel kernelFor(Texture texture) {
        TexelDecoder decoder = texture.decoder();
        return switch (texture.encoding()) {
            case BC6H, BC6H_SIGNED -> bc6h;
            case BC7 -> bc7;
            default -> decoder == null ? builtIn : custom.computeIfAbsent(decoder, compiler);
        };
    }

    /** Starts the load of one image. Its results hold until the next. */
    void begin() {
        begun = false;
    }

    /** Points a slice that holds a level's bytes, from an offset on, at the packed rows of a rectangle. */
    @SuppressWarnings("EnumOrdinal") // The shader's constants are in the same order.
    void decode(CachedTexture cached, ResolvedTexture source, int level, long rect, long firstByte, Slice slice) {
        Texture texture = cached.texture;
        Strips strips = cached.levels[level];
        long byteOrder = byteOrder(texture);
        if (byteOrder == 0 && slice.offset % COPY_ALIGNMENT == 0 && isInDeviceForm(cached, level)) {
            return;
        }
        boolean keepsBlocks = cached.shape.compression() != Texture.Encoding.PLAIN;
        int side = keepsBlocks ? Encodings.elementWidth(texture) : 1;
        int width = units(Rects.width(rect), side);
        int height = units(Rects.height(rect), side);
        int unitBytes =
                keepsBlocks ? Encodings.elementBytes(texture) : texture.format().texelBytes();
        reserve(Kernel.wholeWords((long) width * height * unitBytes));
        if (!begun && source.palette != null) {
            staging.reserve(Kernel.wholeWords(source.palette.bytes()), alignment, palette);
            gatherer.gatherCollected(source.palette, palette);
        }
        begun = true;
        Slice positions = tables.of(texture.tiling());
        int words = (int) (decoded.bytes / Integer.BYTES);
        int lead = (int) (slice.offset % alignment);
        slice.set(slice.buffer(), slice.offset - lead, slice.bytes + lead);
        Kernel kernel = keepsBlocks ? builtIn : kernelFor(texture);
        kernel.push(0, (keepsBlocks ? Texture.Encoding.PLAIN : texture.encoding()).ordinal(), words)
                .push(1, width, height)
                .push(2, Rects.left(rect) / side, Rects.top(rect) / side)
                .push(3, units(strips.width, side), units(strips.height, side))
                .push(4, units(texture.width(level), side), units(texture.height(level), side))
                .push(5, units(texture.dataWidth(level), side), units(texture.dataHeight(level), side))
                .push(6, strips.rows.tileWidth(), strips.rows.tileHeight())
                .push(7, (int) byteOrder, (int) (byteOrder >>> Integer.SIZE))
                .push(8, unitBytes, Encodings.elementBits(texture))
                .push(9, texture.pitchBytes(level), (int) (lead - firstByte))
                .push(
                        10,
                        strips.rows.morton() ? 1 : 0,
                        FormatTable.row(texture.format())
                                .order()
                                .on(redHighest4444)
                                .ordinal())
                .push(11, texture.indexShift(), texture.indexMask() & ~texture.indexStart())
                .push(12, texture.indexStart() + level * texture.levelPaletteEntries(), Encodings.paletteStart(texture))
                .push(13, texture.swap().mask(), texture.paletteSwap().mask())
                .push(14, Encodings.elementWidth(texture), Encodings.elementHeight(texture))
                .push(15, strips.rows.tileSize(), 0);
        kernel.bind(0, positions)
                .bind(1, slice)
                .bind(2, source.palette == null ? positions : palette)
                .bind(3, decoded)
                .run(words);
        slice.set(decoded.buffer(), decoded.offset, decoded.bytes);
    }

    private static int units(int texels, int side) {
        return (texels + side - 1) / side;
    }

    /** Returns four bits for each byte of an element: those in which its position differs from the usual. */
    private static long byteOrder(Texture texture) {
        long order = 0;
        for (int at = 0; at < Encodings.orderedBytes(texture); at++) {
            order |= (long) (at ^ texture.bytePosition(at)) << (at * POSITION_BITS);
        }
        return order;
    }

    private static boolean isInDeviceForm(CachedTexture cached, int level) {
        Texture texture = cached.texture;
        return texture.encoding() == cached.shape.compression()
                && cached.levels[level].isExact
                && texture.swap() == ByteSwap.NONE
                && texture.tiling().equals(Tiling.LINEAR)
                && FormatTable.row(texture.format()).order() == ChannelOrder.SAME
                && texture.pitchBytes(level) == cached.levels[level].rows.rowBytes();
    }

    private void reserve(long bytes) {
        long offset = (scratchUsed + alignment - 1) & -alignment;
        if (scratch != null && !begun && offset >= SCRATCH_BYTES / 2) {
            offset = 0;
        }
        if (scratch == null || offset + bytes > scratch.bytes) {
            Buffer next =
                    pool.take((int) Math.max(bytes, Math.min(SCRATCH_BYTES, scratch == null ? 0 : 4 * scratch.bytes)));
            release();
            scratch = next;
            offset = 0;
        }
        decoded.set(scratch, offset, bytes);
        scratchUsed = offset + bytes;
    }

    void release() {
        if (scratch != null) {
            pool.giveBack(scratch);
            scratch = null;
        }
    }
}
