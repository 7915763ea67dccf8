package dev.drawbridge.engine;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Counter;
import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.coherence.ByteMap;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Pairs;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;

/** Gives a draw its topology and indices: the guest's own where the device can take them, or else a list made here. */
final class IndexBinder {
    private final Coherence coherence;
    private final Paths paths;
    private final Tally tally;
    final SharedLists sharedLists;
    private final InlineCopy inlineCopy;
    private final ListIndices listIndices = new ListIndices();

    /** As last chosen. */
    Topology topology = Topology.TRIANGLES;

    boolean restart;
    private boolean rewrites;

    IndexBinder(Device device, Plan plan, Coherence coherence, Paths paths, Batches batches, Tally tally) {
        this.coherence = coherence;
        this.paths = paths;
        inlineCopy = InlineCopy.array(1, coherence.drawData, batches, paths, tally)[0];
        sharedLists = new SharedLists(device, plan);
        this.tally = tally;
    }

    /** Says whether the draw is rewritten as a list; one that is split into primitives must be one. */
    boolean rewrites(Draw draw, boolean split) {
        if (draw.state().key.lastProvokes() && draw.primitive != Primitive.POINTS) {
            return true;
        }
        boolean narrow = draw.indexed && draw.indexType == IndexType.UINT8;
        return switch (draw.primitive) {
            case POINTS, LINES, TRIANGLES -> narrow || (draw.indexed && draw.primitiveRestart);
            case LINE_STRIP, TRIANGLE_STRIP ->
                narrow || split || (draw.indexed && !draw.primitiveRestart && paths.device.stripsAlwaysRestart());
            default -> true;
        };
    }

    void choose(Draw draw, boolean split, DrawCall call) {
        rewrites = rewrites(draw, split);
        Topology drawn =
                switch (draw.primitive) {
                    case LINE_STRIP -> rewrites ? Topology.LINES : Topology.LINE_STRIP;
                    case TRIANGLE_STRIP -> rewrites ? Topology.TRIANGLES : Topology.TRIANGLE_STRIP;
                    default -> ListIndices.topologyOf(draw.primitive);
                };
        if (topology != drawn) {
            topology = drawn;
        }
        restart = draw.indexed && draw.primitiveRestart && !rewrites;
        call.isList = drawn != Topology.LINE_STRIP && drawn != Topology.TRIANGLE_STRIP;
    }

    /** Sets the call's indices and counts, given what is taken from each vertex number. */
    void place(Draw draw, int vertexShift, DrawCall call) {
        if (draw.indexed || rewrites) {
            placeIndices(draw, vertexShift, call);
        } else {
            call.indexBytes = 0;
            call.first = draw.first - vertexShift;
            call.count = draw.count;
        }
    }

    private void placeIndices(Draw draw, int vertexShift, DrawCall call) {
        if (draw.primitive == Primitive.RECTANGLES) {
            // Their vertices were expanded to triangles, and counted.
            call.indexBytes = 0;
            call.first = 0;
            return;
        }
        call.baseVertex = (draw.indexed ? draw.baseVertex : 0) - vertexShift;
        call.first = 0;
        call.count = draw.count;
        if (rewrites) {
            inlineCopy.forget();
            if (!draw.indexed && paths.sharesLists && sharedLists.place(draw, vertexShift, call)) {
                tally.count(Counter.SHARED_LISTS);
            } else {
                placeList(listIndices.of(draw), call);
            }
            return;
        }

        call.indexBytes = draw.indexType.sizeBytes();
        BufferBinding indices = draw.indices;
        if (indices.inline != null) {
            inlineCopy.place(indices, indices.inline, indices.consumedBytes, draw.indexType.sizeBytes(), call.indices);
        } else if (indices.swap() != ByteSwap.NONE) {
            coherence.conversions.place(
                    indices,
                    ByteMap.of(indices.swap()),
                    Kernel.wholeWords(indices.consumedBytes),
                    Integer.BYTES,
                    Cause.SWAPPED_BYTES,
                    call.indices);
            call.first = draw.indexLeadBytes() / call.indexBytes;
        } else {
            coherence.ladder.place(indices.span, draw.indexType.sizeBytes(), true, call.indices);
        }
    }

    private void placeList(IntArrayList list, DrawCall call) {
        call.indexBytes = Integer.BYTES;
        call.count = list.size();
        coherence.drawData.reserve((long) list.size() * Integer.BYTES, Integer.BYTES, call.indices);
        ByteBuffer mapped = call.indices.buffer().mapped();
        int[] values = list.elements();
        int offset = (int) call.indices.offset;
        int last = list.size() - 1;
        for (int i = 0; i < last; i += 2) {
            mapped.putLong(offset + i * Integer.BYTES, Pairs.of(values[i], values[i + 1]));
        }
        if (last >= 0) {
            mapped.putInt(offset + last * Integer.BYTES, values[last]);
        }
    }
}
