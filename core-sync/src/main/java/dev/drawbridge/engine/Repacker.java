package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.Gatherer;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Rewrites a vertex stream, attribute by attribute, in the layout that the device gets. Bytes that the GPU wrote, it moves. */
final class Repacker {
    static final int VERTICES_PER_RECTANGLE = 6;

    /** For each vertex of a rectangle's two triangles, whether its column, and its row, is the second corner's. */
    private static final boolean[] SECOND_COLUMN = {true, false, true, true, false, false};

    private static final boolean[] SECOND_ROW = {true, false, false, true, true, false};
    private static final int HALF_FLOAT_ONE = 0x3C00;

    private final Coherence coherence;
    private final Plan plan;
    private final Tally tally;
    private final Slice gathered = new Slice();
    private ByteBuffer guestBytes = ByteBuffer.allocate(0);

    /** The consumed bytes of the stream at hand, or null where they are {@link #gathered}. */
    private @Nullable ByteBuffer source;

    Repacker(Coherence coherence, Plan plan, Tally tally) {
        this.coherence = coherence;
        this.plan = plan;
        this.tally = tally;
    }

    /**
     * Fills a slice with elements.
     *
     * @param pairs for an expanded stream, the two vertices of each rectangle, counted from the first that is consumed
     */
    void repack(BufferBinding binding, StreamLayout layout, int elementStart, IntArrayList pairs, Slice slice) {
        int elements = (int) (slice.bytes / layout.elementBytes);
        long firstByte = open(
                binding,
                layout.expanded ? Cause.EXPANDED_RECTANGLES : Cause.REPACKED_VERTICES,
                (long) elements * layout.attributes.size());
        for (int i = 0; i < layout.attributes.size(); i++) {
            VertexLayout.Attribute guest = layout.guestAttributes.get(i);
            VertexLayout.Attribute packed = layout.attributes.get(i);
            long from = firstByte + guest.offsetBytes() - elementStart;
            long to = slice.offset + packed.offsetBytes();
            for (int element = 0; element < elements; element++, to += layout.elementBytes) {
                if (!layout.expanded) {
                    move(
                            from + (long) element * layout.guestStrideBytes,
                            slice,
                            to,
                            guest.format().sizeBytes());
                    continue;
                }
                int pair = element / VERTICES_PER_RECTANGLE * 2;
                long second = from + (long) pairs.getInt(pair + 1) * layout.guestStrideBytes;
                long first = Slots.has(layout.cornerMask, guest.location())
                        ? from + (long) pairs.getInt(pair) * layout.guestStrideBytes
                        : second;
                moveCorner(first, second, element % VERTICES_PER_RECTANGLE, guest.format(), slice, to);
            }
            if (packed.format() != guest.format()) {
                widen(guest.format(), packed.offsetBytes(), layout.elementBytes, slice);
            }
        }
        tally.add(Counter.UPLOADED_BYTES, source == null ? 0 : slice.bytes);
        tally.count(Counter.REPACKS);
    }

    /** Finds the consumed bytes, with no stall, and returns where they start. */
    private long open(BufferBinding binding, Cause cause, long attributes) {
        source = binding.inline;
        if (source != null) {
            tally.note(cause);
            return binding.consumedOffset;
        }
        tally.note(cause, binding.span);
        if (Gatherer.isGpuOwned(binding.span)) {
            Limits.check("the number of GPU-written attributes to repack", attributes, 0, Limits.SPLIT_VERTICES);
            coherence.staging.reserve(binding.consumedBytes, 1, gathered);
            coherence.gatherer.gather(binding.span, gathered);
            return gathered.offset;
        }
        if (guestBytes.capacity() < binding.consumedBytes) {
            guestBytes = ByteBuffer.allocate(binding.consumedBytes + binding.consumedBytes / 2);
        }
        Gatherer.copyOut(binding.span, guestBytes);
        source = guestBytes;
        return 0;
    }

    private void moveCorner(long first, long second, int vertex, VertexFormat format, Slice slice, long to) {
        if (first == second) {
            move(second, slice, to, format.sizeBytes());
            return;
        }
        int component = format.alignmentBytes();
        move(SECOND_COLUMN[vertex] ? second : first, slice, to, component);
        move((SECOND_ROW[vertex] ? second : first) + component, slice, to + component, component);
        if (format.sizeBytes() > 2 * component) {
            move(second + 2L * component, slice, to + 2L * component, format.sizeBytes() - 2 * component);
        }
    }

    private void move(long from, Slice slice, long to, int bytes) {
        if (source == null) {
            plan.copy(gathered.buffer(), from, slice.buffer(), to, bytes);
        } else {
            slice.buffer().mapped().put((int) to, source, (int) from, bytes);
        }
    }

    /** Gives each triple the fourth component that a shader would have seen: one. */
    private static void widen(VertexFormat triple, int offsetBytes, int elementBytes, Slice slice) {
        int one =
                switch (triple) {
                    case FLOAT16_3 -> HALF_FLOAT_ONE;
                    case UNORM8_3, UNORM16_3 -> -1;
                    case SNORM8_3 -> Byte.MAX_VALUE;
                    case SNORM16_3 -> Short.MAX_VALUE;
                    default -> 1;
                };
        ByteBuffer mapped = slice.buffer().mapped();
        for (int at = (int) slice.offset + offsetBytes + triple.sizeBytes();
                at < slice.offset + slice.bytes;
                at += elementBytes) {
            if (triple.alignmentBytes() == 1) {
                mapped.put(at, (byte) one);
            } else {
                mapped.putShort(at, (short) one);
            }
        }
    }
}
