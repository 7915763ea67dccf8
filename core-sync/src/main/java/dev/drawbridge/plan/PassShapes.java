package dev.drawbridge.plan;

import dev.drawbridge.Format;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.PassShape;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;

/** Gives equal passes the same {@link PassShape}, without allocating for one that has been seen. */
final class PassShapes {
    private static final int FORMAT_BITS = 7;

    private final boolean ordered;

    /** By the packed formats, then by the two masks and the samples. */
    private final Long2ObjectOpenHashMap<Int2ObjectOpenHashMap<PassShape>> shapes = new Long2ObjectOpenHashMap<>();

    PassShapes(boolean ordered) {
        this.ordered = ordered;
    }

    @SuppressWarnings("EnumOrdinal") // The key never leaves this process.
    PassShape of(Pass pass) {
        long formats = 0;
        for (int rest = pass.attachmentMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            formats |= (pass.image(slot).format.ordinal() + 1L) << (slot * FORMAT_BITS);
        }
        Int2ObjectOpenHashMap<PassShape> byMasks =
                shapes.computeIfAbsent(formats, unused -> new Int2ObjectOpenHashMap<>());
        int masks = pass.ownPixelMask
                | pass.sampledMask << Limits.OWN_PIXEL_SLOTS
                | pass.samples << (2 * Limits.OWN_PIXEL_SLOTS);
        PassShape shape = byMasks.get(masks);
        if (shape == null) {
            shape = describe(pass);
            byMasks.put(masks, shape);
        }
        return shape;
    }

    private PassShape describe(Pass pass) {
        Map<Integer, Format> formats = new HashMap<>();
        for (int rest = pass.attachmentMask; rest != 0; rest = Slots.rest(rest)) {
            formats.put(Slots.first(rest), pass.image(Slots.first(rest)).format);
        }
        return new PassShape(
                Map.copyOf(formats),
                pass.ownPixelMask,
                ordered && pass.ownPixelMask != 0,
                pass.sampledMask,
                pass.samples);
    }
}
