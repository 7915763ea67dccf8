package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import dev.drawbridge.format.ChannelOrder;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.LevelRows;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.nio.ByteBuffer;
import java.util.BitSet;

/** Loads a texture's levels: gathers their bytes, has a kernel put them in the device's form, and copies that in. */
final class TextureDecoder {
    private static final int COPY_ALIGNMENT = 16;

    private final Gatherer gatherer;
    private final Staging staging;
    private final Plan plan;
    private final Kernel kernel;
    private final int alignment;
    private final Tally tally;

    private final ObjectArrayList<Slice> levels = new ObjectArrayList<>();
    private final Slice palette = new Slice();
    private final Slice positions = new Slice();
    private final Slice decoded = new Slice();

    TextureDecoder(Gatherer gatherer, Staging staging, Programs programs, Plan plan, Capabilities device, Tally tally) {
        this.gatherer = gatherer;
        this.staging = staging;
        this.plan = plan;
        this.tally = tally;
        kernel = new Kernel(programs, plan, "decode.comp");
        alignment = Math.max(COPY_ALIGNMENT, device.storageAlignmentBytes());
    }

    /** Each step is taken for all levels before the next, so that they share its barrier. The texture has been collected. */
    void decodeStale(CachedTexture cached, ResolvedTexture source) {
        BitSet stale = cached.stale;
        int levelCount = cached.texture.levels();
        while (levels.size() < source.images()) {
            levels.add(new Slice());
        }
        tally.note(Cause.TEXTURE_LOAD, source.parts[stale.nextSetBit(0)]);
        for (int part = stale.nextSetBit(0); part >= 0; part = stale.nextSetBit(part + 1)) {
            gather(source.parts[part], levels.get(part));
        }
        boolean tablesStaged = false;
        for (int part = stale.nextSetBit(0); part >= 0; part = stale.nextSetBit(part + 1)) {
            if (!isInDeviceForm(cached, part % levelCount)) {
                if (!tablesStaged) {
                    stageTables(source);
                    tablesStaged = true;
                }
                decode(cached, part % levelCount, levels.get(part));
            }
        }
        for (int part = stale.nextSetBit(0); part >= 0; part = stale.nextSetBit(part + 1)) {
            plan.copyToLevel(levels.get(part), cached.image(), part % levelCount, part / levelCount);
            tally.count(Counter.TEXTURE_LOADS);
        }
        stale.clear();
    }

    private void gather(Span span, Slice into) {
        staging.reserve(Kernel.wholeWords(span.bytes()), alignment, into);
        gatherer.gatherCollected(span, into);
    }

    private static boolean isInDeviceForm(CachedTexture cached, int level) {
        Texture texture = cached.texture;
        return texture.encoding() == cached.shape.compression()
                && texture.tiling().equals(Tiling.LINEAR)
                && FormatTable.row(texture.format()).order() == ChannelOrder.SAME
                && texture.pitchBytes(level)
                        == Encodings.elements(texture, texture.width(level))
                                * (Encodings.elementBits(texture) / Byte.SIZE);
    }

    private void stageTables(ResolvedTexture source) {
        Tiling tiling = source.texture.tiling();
        int elements = tiling.tileWidth() * tiling.tileHeight();
        staging.reserve(Kernel.wholeWords((long) Math.max(1, elements) * Character.BYTES), alignment, positions);
        ByteBuffer mapped = positions.buffer().mapped();
        for (int at = 0; at < elements; at++) {
            mapped.putChar((int) positions.offset + at * Character.BYTES, (char)
                    tiling.position(at % tiling.tileWidth(), at / tiling.tileWidth()));
        }
        if (source.parts.length > source.images()) {
            gather(source.parts[source.images()], palette);
        } else {
            palette.set(positions.buffer(), positions.offset, positions.bytes);
        }
    }

    /** Points the slice at the decoded form of what it held. */
    @SuppressWarnings("EnumOrdinal") // The shader's constants are in the same order.
    private void decode(CachedTexture cached, int level, Slice slice) {
        Texture texture = cached.texture;
        boolean keepsBlocks = cached.shape.compression() != Texture.Encoding.PLAIN;
        int width = keepsBlocks ? Encodings.elements(texture, texture.width(level)) : texture.width(level);
        int height = keepsBlocks ? Encodings.elements(texture, texture.height(level)) : texture.height(level);
        int unitBytes = keepsBlocks
                ? Encodings.elementBits(texture) / Byte.SIZE
                : texture.format().texelBytes();
        staging.reserve(Kernel.wholeWords((long) width * height * unitBytes), alignment, decoded);
        int words = (int) (decoded.bytes / Integer.BYTES);
        LevelRows rows = LevelRows.of(texture, level);
        kernel.push(0, (keepsBlocks ? Texture.Encoding.PLAIN : texture.encoding()).ordinal(), words)
                .push(1, width, height)
                .push(2, unitBytes, texture.pitchBytes(level))
                .push(3, rows.tileWidth(), rows.tileHeight())
                .push(
                        4,
                        texture.tiling().equals(Tiling.MORTON) ? 1 : 0,
                        FormatTable.row(texture.format()).order().ordinal());
        kernel.bind(0, slice)
                .bind(1, palette)
                .bind(2, positions)
                .bind(3, decoded)
                .run(words);
        slice.set(decoded.buffer(), decoded.offset, decoded.bytes);
    }
}
