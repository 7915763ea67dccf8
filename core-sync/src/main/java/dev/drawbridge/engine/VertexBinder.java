package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Places a draw's vertex streams. Only consumed bytes are moved, but each stream is bound as if it began at vertex 0. */
final class VertexBinder {
    /** Beyond this distance from vertex 0, vertices are renumbered, if the shader cannot tell. */
    private static final long MAX_LEAD_BYTES = 1 << 20;

    private final Coherence coherence;
    private final Rectangles rectangles;
    private final long smallDrawVertices;
    private final InlineCopy[] inlineCopies;

    private final ListIndices lists = new ListIndices();

    /** The rectangles of the draw at hand, if it has those. */
    private IntArrayList pairs = new IntArrayList();

    VertexBinder(Coherence coherence, Batches batches, Paths paths, Options options, Tally tally) {
        this.coherence = coherence;
        rectangles = new Rectangles(coherence, tally);
        smallDrawVertices = options.get(Option.PRIVATE_VERSION_VERTICES);
        inlineCopies = InlineCopy.array(Limits.VERTEX_STREAMS, coherence.drawData, batches, paths, tally);
    }

    /** Returns what must be taken from each vertex number. For rectangles it also sets the count of the call. */
    int place(Draw draw, DrawSetup setup, DrawCall call) {
        boolean far = (long) draw.minVertex * setup.widestVertexStride > MAX_LEAD_BYTES;
        int shift = far && setup.renumberable ? draw.minVertex : 0;
        int vertices = draw.maxVertex - draw.minVertex + 1;
        if (draw.primitive == Primitive.RECTANGLES) {
            listPairs(draw);
            shift = draw.minVertex;
            call.count = pairs.size() / 2 * Rectangles.VERTICES;
            vertices = call.count;
        }
        int skippable = setup.renumberable && !call.boundsFetches ? Integer.MAX_VALUE : 0;
        call.streamMask = setup.state.streamMask;
        for (int rest = call.streamMask; rest != 0; rest = Slots.rest(rest)) {
            StreamLayout layout = setup.streams[Slots.first(rest)];
            Slice slice = call.streams[layout.stream];
            long first = layout.perInstance ? draw.firstInstance : draw.minVertex - shift;
            place(
                    draw.streams[layout.stream],
                    layout,
                    first,
                    Integer.toUnsignedLong(layout.perInstance ? draw.instanceCount : vertices),
                    slice);
            if (slice.strideBytes != 0) {
                // Drivers may keep a vertex's offset in 31 bits.
                boolean near = slice.offset + slice.bytes < Limits.SPAN_BYTES;
                skippable = Math.min(skippable, near ? (int) (slice.offset - slice.leadBytes) / slice.strideBytes : 0);
            }
        }
        call.skippableVertices = skippable;
        return shift;
    }

    private void listPairs(Draw draw) {
        pairs = lists.of(draw);
        int added = (draw.indexed ? draw.baseVertex : 0) - draw.minVertex;
        for (int i = 0; i < pairs.size(); i++) {
            pairs.set(i, pairs.getInt(i) + added);
        }
    }

    private void place(BufferBinding binding, StreamLayout layout, long first, long count, Slice slice) {
        int stride = layout.strideBytes;
        long bytes = layout.repacked ? (stride == 0 ? 1 : count) * layout.elementBytes : binding.consumedBytes;
        slice.leadBytes = first * stride + layout.firstByte;
        slice.tailBytes = layout.tailBytes;
        slice.strideBytes = layout.perInstance ? 0 : stride;
        if (slice.leadBytes + bytes > Limits.SPAN_BYTES) {
            throw tooFar(binding, first, count, slice.leadBytes + bytes);
        }
        if (layout.expanded) {
            inlineCopies[layout.stream].forget();
            coherence.drawData.reserve(bytes, layout.alignment, slice);
            rectangles.expand(binding, layout, pairs, slice);
        } else if (layout.repacked) {
            inlineCopies[layout.stream].forget();
            coherence.conversions.place(binding, layout.map, bytes, layout.alignment, layout.cause, slice);
        } else if (binding.inline != null) {
            inlineCopies[layout.stream].place(binding, binding.inline, binding.consumedBytes, layout.alignment, slice);
        } else {
            coherence.ladder.place(binding.span, layout.alignment, count <= smallDrawVertices, slice);
        }
    }

    private static BadCommandException tooFar(BufferBinding binding, long first, long count, long end) {
        return new BadCommandException("%s: elements %d to %d end %d bytes from the first, beyond the limit of %d"
                .formatted(binding.name, first, first + count - 1, end, Limits.SPAN_BYTES));
    }
}
