package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.Gatherer;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Places a draw's vertex streams. Only consumed bytes are moved, but each stream is bound as if it began at vertex 0. */
final class VertexBinder {
    /** Beyond this distance from vertex 0, vertices are renumbered, if the shader cannot tell. */
    private static final long MAX_LEAD_BYTES = 1 << 20;

    private final Coherence coherence;
    private final Plan plan;
    private final Tally tally;
    private final long smallDrawVertices;
    private final InlineCopy[] inlineCopies;

    private final Slice gathered = new Slice();
    private ByteBuffer guestBytes = ByteBuffer.allocate(0);

    VertexBinder(Coherence coherence, Plan plan, Batches batches, Options options, Tally tally) {
        this.coherence = coherence;
        this.plan = plan;
        this.tally = tally;
        smallDrawVertices = options.get(Option.PRIVATE_VERSION_VERTICES);
        inlineCopies = InlineCopy.array(Limits.VERTEX_STREAMS, coherence.staging, batches, tally);
    }

    /** Returns what must be taken from each vertex number. */
    int place(Draw draw, DrawSetup setup, DrawCall call) {
        boolean far = (long) draw.minVertex * setup.widestVertexStride > MAX_LEAD_BYTES;
        int shift = far && !setup.program.shaders.readsVertexIndex ? draw.minVertex : 0;
        long vertices = draw.maxVertex - draw.minVertex + 1L;
        call.streamMask = setup.state.streamMask;
        for (int rest = call.streamMask; rest != 0; rest = Slots.rest(rest)) {
            int stream = Slots.first(rest);
            if (Slots.has(setup.state.instanceStreamMask, stream)) {
                place(
                        stream,
                        draw.streams[stream],
                        setup,
                        draw.firstInstance,
                        draw.instanceCount,
                        call.streams[stream]);
            } else {
                place(stream, draw.streams[stream], setup, draw.minVertex - shift, vertices, call.streams[stream]);
            }
        }
        return shift;
    }

    private void place(int stream, BufferBinding binding, DrawSetup setup, long first, long count, Slice slice) {
        StreamLayout layout = setup.streams[stream];
        int stride = layout.strideBytes;
        long elements = stride == 0 ? 1 : count;
        long bytes = layout.repacked ? elements * layout.elementBytes : binding.consumedBytes;
        slice.leadBytes = first * stride + layout.firstByte;
        slice.tailBytes = layout.tailBytes;
        if (slice.leadBytes + bytes > Limits.SPAN_BYTES) {
            throw new BadCommandException("%s: elements %d to %d end %d bytes from the first, beyond the limit of %d"
                    .formatted(binding.name, first, first + count - 1, slice.leadBytes + bytes, Limits.SPAN_BYTES));
        }
        if (layout.repacked) {
            inlineCopies[stream].forget();
            coherence.staging.reserve(bytes, layout.alignment, slice);
            repack(binding, layout, setup.state.elementStart[stream], (int) elements, slice);
        } else if (binding.inline != null) {
            inlineCopies[stream].place(binding, binding.inline, binding.consumedBytes, layout.alignment, slice);
        } else {
            coherence.ladder.place(binding.span, layout.alignment, count <= smallDrawVertices, slice);
        }
    }

    private void repack(BufferBinding binding, StreamLayout layout, int elementStart, int elements, Slice slice) {
        if (binding.inline == null) {
            tally.note(Cause.REPACKED_VERTICES, binding.span);
        } else {
            tally.note(Cause.REPACKED_VERTICES);
        }
        ByteBuffer source = binding.inline;
        long firstByte = binding.consumedOffset;
        if (source == null) {
            source = readableOnCpu(binding);
            firstByte = source == null ? gathered.offset : 0;
        }
        if (source == null) {
            Limits.check(
                    "the number of GPU-written attributes to repack",
                    (long) elements * layout.attributes.size(),
                    0,
                    Limits.SPLIT_VERTICES);
        }
        for (int i = 0; i < layout.attributes.size(); i++) {
            VertexLayout.Attribute attribute = layout.attributes.get(i);
            int bytes = attribute.format().sizeBytes();
            long from = firstByte + layout.guestAttributes.get(i).offsetBytes() - elementStart;
            long to = slice.offset + attribute.offsetBytes();
            for (int element = 0;
                    element < elements;
                    element++, from += binding.strideBytes, to += layout.elementBytes) {
                if (source == null) {
                    plan.copy(gathered.buffer(), from, slice.buffer(), to, bytes);
                } else {
                    slice.buffer().mapped().put((int) to, source, (int) from, bytes);
                }
            }
        }
        tally.add(Counter.UPLOADED_BYTES, source == null ? 0 : slice.bytes);
        tally.count(Counter.REPACKS);
    }

    /** Returns the consumed bytes; or null if the GPU wrote some, having gathered them for it to repack with no stall. */
    private @Nullable ByteBuffer readableOnCpu(BufferBinding binding) {
        if (Gatherer.isGpuOwned(binding.span)) {
            coherence.staging.reserve(binding.consumedBytes, 1, gathered);
            coherence.gatherer.gather(binding.span, gathered);
            return null;
        }
        if (guestBytes.capacity() < binding.consumedBytes) {
            guestBytes = ByteBuffer.allocate(binding.consumedBytes + binding.consumedBytes / 2);
        }
        Gatherer.copyOut(binding.span, guestBytes);
        return guestBytes;
    }
}
