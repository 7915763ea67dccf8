package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.Remapper;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Writes a stream's rectangles out as triangles: on the CPU if the host has the vertices, and else in a kernel. */
final class Rectangles {
    static final int VERTICES = 6;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    // A bit for each vertex of a rectangle's two triangles whose column, or whose row, is the first corner's.
    private static final int FIRST_COLUMN = 0b110010;
    private static final int FIRST_ROW = 0b100110;

    private final Coherence coherence;
    private final Tally tally;
    private final Slice onDevice = new Slice();

    Rectangles(Coherence coherence, Tally tally) {
        this.coherence = coherence;
        this.tally = tally;
    }

    /**
     * Fills a slice with elements.
     *
     * @param pairs the two vertices of each rectangle, counted from the first that is consumed
     */
    void expand(BufferBinding binding, StreamLayout layout, IntArrayList pairs, Slice slice) {
        long vertices = (binding.consumedBytes - layout.guestElementBytes) / layout.guestStrideBytes + 1L;
        int bytes = Limits.check(
                "the size of the vertices that rectangles span", vertices * layout.elementBytes, 0, Limits.SPAN_BYTES);
        Remapper remapper = coherence.conversions.remapper;
        if (remapper.begin(binding, Cause.EXPANDED_RECTANGLES)) {
            spread(
                    remapper.onHost(binding, layout.map, bytes),
                    pairs,
                    layout.fromFirstCorner,
                    layout.elementBytes,
                    slice);
            tally.add(Counter.UPLOADED_BYTES, slice.bytes);
        } else {
            remapper.onDevice(binding, layout.map, bytes, Integer.BYTES, coherence.staging, onDevice);
            remapper.spread(onDevice, pairs, layout.fromFirstCorner, layout.elementBytes, slice);
        }
    }

    /** Returns for each word of a rectangle's elements the bits that come from the first corner. */
    static int[] fromFirstCorner(List<VertexLayout.Attribute> attributes, int cornerMask, int elementBytes) {
        byte[] bytes = new byte[VERTICES * elementBytes];
        for (VertexLayout.Attribute attribute : attributes) {
            int component = attribute.format().alignmentBytes();
            for (int vertex = 0; vertex < VERTICES && Slots.has(cornerMask, attribute.location()); vertex++) {
                int row = vertex * elementBytes + attribute.offsetBytes() + component;
                Arrays.fill(bytes, row - component, row, (byte) (Slots.has(FIRST_COLUMN, vertex) ? -1 : 0));
                Arrays.fill(bytes, row, row + component, (byte) (Slots.has(FIRST_ROW, vertex) ? -1 : 0));
            }
        }
        int[] words = new int[bytes.length / Integer.BYTES];
        Arrays.setAll(words, word -> (int) WORDS.get(bytes, word * Integer.BYTES));
        return words;
    }

    private static void spread(byte[] vertices, IntArrayList pairs, int[] fromFirst, int elementBytes, Slice slice) {
        ByteBuffer result = slice.buffer().mapped();
        for (int pair = 0, to = (int) slice.offset; to < slice.offset + slice.bytes; pair += 2) {
            int first = pairs.getInt(pair) * elementBytes;
            int second = pairs.getInt(pair + 1) * elementBytes;
            for (int word = 0, at = 0; word < fromFirst.length; word++, to += Integer.BYTES) {
                int ofFirst = (int) WORDS.get(vertices, first + at) & fromFirst[word];
                result.putInt(to, ofFirst | ((int) WORDS.get(vertices, second + at) & ~fromFirst[word]));
                at = at + Integer.BYTES == elementBytes ? 0 : at + Integer.BYTES;
            }
        }
    }
}
