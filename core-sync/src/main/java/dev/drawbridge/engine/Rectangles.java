package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.Remapper;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Writes a stream's rectangles out as triangles, attribute by attribute. Bytes that the GPU wrote, it moves. */
final class Rectangles {
    static final int VERTICES = 6;

    /** For each vertex of a rectangle's two triangles, whether its column, and its row, is the second corner's. */
    private static final boolean[] SECOND_COLUMN = {true, false, true, true, false, false};

    private static final boolean[] SECOND_ROW = {true, false, false, true, true, false};

    private final Coherence coherence;
    private final Plan plan;
    private final Tally tally;
    private final Slice onDevice = new Slice();

    /** The consumed vertices of the stream at hand in the device's form, or null where they are {@link #onDevice}. */
    private byte @Nullable [] onHost;

    Rectangles(Coherence coherence, Plan plan, Tally tally) {
        this.coherence = coherence;
        this.plan = plan;
        this.tally = tally;
    }

    /**
     * Fills a slice with elements.
     *
     * @param pairs the two vertices of each rectangle, counted from the first that is consumed
     */
    void expand(BufferBinding binding, StreamLayout layout, IntArrayList pairs, Slice slice) {
        int elements = (int) (slice.bytes / layout.elementBytes);
        convert(binding, layout, (long) elements * layout.attributes.size());
        for (int i = 0; i < layout.attributes.size(); i++) {
            VertexLayout.Attribute attribute = layout.attributes.get(i);
            long from = attribute.offsetBytes();
            long to = slice.offset + attribute.offsetBytes();
            for (int element = 0; element < elements; element++, to += layout.elementBytes) {
                int pair = element / VERTICES * 2;
                long second = from + (long) pairs.getInt(pair + 1) * layout.elementBytes;
                long first = Slots.has(layout.cornerMask, attribute.location())
                        ? from + (long) pairs.getInt(pair) * layout.elementBytes
                        : second;
                moveCorner(first, second, element % VERTICES, attribute.format(), slice, to);
            }
        }
        tally.add(Counter.UPLOADED_BYTES, onHost == null ? 0 : slice.bytes);
    }

    private void convert(BufferBinding binding, StreamLayout layout, long attributes) {
        long vertices = (binding.consumedBytes - layout.guestElementBytes) / layout.guestStrideBytes + 1L;
        int bytes = Limits.check(
                "the size of the vertices that rectangles span", vertices * layout.elementBytes, 0, Limits.SPAN_BYTES);
        Remapper remapper = coherence.conversions.remapper;
        if (remapper.begin(binding, Cause.EXPANDED_RECTANGLES)) {
            onHost = remapper.onHost(binding, layout.map, bytes);
        } else {
            Limits.check("the number of GPU-written attributes of rectangles", attributes, 0, Limits.SPLIT_VERTICES);
            onHost = null;
            remapper.onDevice(binding, layout.map, bytes, Integer.BYTES, coherence.staging, onDevice);
        }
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
        if (onHost == null) {
            plan.copy(onDevice.buffer(), onDevice.offset + from, slice.buffer(), to, bytes);
        } else {
            slice.buffer().mapped().put((int) to, onHost, (int) from, bytes);
        }
    }
}
