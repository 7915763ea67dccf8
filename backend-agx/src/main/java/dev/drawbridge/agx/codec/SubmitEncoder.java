package dev.drawbridge.agx.codec;

import dev.drawbridge.agx.AgxDriver;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Encodes kernel commands into submits, and starts a new submit at the kernel's limit.
 *
 * <pre>
 * header      | type u16 | payload size u16 | vdm_barrier u16 | cdm_barrier u16 |
 * compute     | flags, samplers | stream start | stream end | sampler heap | helper (16) | start time | end time |
 * attachment  | address | size | pad, flags |
 * </pre>
 *
 * A barrier of 0xFFFF waits for nothing, 0 for earlier submits on its subqueue, and N for the first N commands of that
 * subqueue in this submit as well. Callers give <em>ordinals</em> instead, which count each subqueue's commands from 1
 * across all submits; ordinal 0 is no wait.
 */
public final class SubmitEncoder {
    static final int NO_BARRIER = 0xFFFF;
    public static final int MAX_PAYLOAD_BYTES = 0xFFF8;

    static final int HEADER_BYTES = 8;
    static final int COMPUTE_BYTES = 64;
    static final int ATTACHMENT_BYTES = 24;

    static final int RENDER = 0;
    static final int COMPUTE = 1;
    static final int VERTEX_ATTACHMENTS = 2;
    static final int FRAGMENT_ATTACHMENTS = 3;
    static final int COMPUTE_ATTACHMENTS = 4;

    private final int commandLimit;
    private final Supplier<AgxDriver.ComputeState> computeState;
    private final Consumer<ByteBuffer> kernel;
    private ByteBuffer buffer = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

    private long earlierRenders;
    private long earlierComputes;
    private int renders;
    private int computes;

    /** The limit counts render and compute commands, and is kept low enough for a barrier to name each. */
    public SubmitEncoder(int commandLimit, Supplier<AgxDriver.ComputeState> computeState, Consumer<ByteBuffer> kernel) {
        this.computeState = computeState;
        this.commandLimit = Math.min(commandLimit, NO_BARRIER - 1);
        this.kernel = kernel;
    }

    /** Adds a stream, which follows all earlier streams. */
    public void compute(long afterRender, long streamStart, long streamEnd, int timestampHandle, int timestampOffset) {
        AgxDriver.ComputeState state = computeState.get();
        header(
                COMPUTE,
                COMPUTE_BYTES,
                barrier(afterRender, earlierRenders),
                barrier(earlierComputes + computes, earlierComputes));
        buffer.putInt(0)
                .putInt(state.samplerCount())
                .putLong(streamStart)
                .putLong(streamEnd)
                .putLong(state.samplerHeap());
        buffer.putInt(state.helperBinary())
                .putInt(state.helperConfig())
                .putLong(state.helperData())
                .putLong(0);
        buffer.putInt(timestampHandle).putInt(timestampOffset);
        computes++;
        submitIfFull();
    }

    /** Adds a pass with its attachments, which are pairs of address and size. */
    public void render(long afterRender, long afterCompute, LongArrayList attachments, ByteBuffer payload) {
        header(FRAGMENT_ATTACHMENTS, attachments.size() / 2 * ATTACHMENT_BYTES, NO_BARRIER, NO_BARRIER);
        for (int i = 0; i < attachments.size(); i += 2) {
            buffer.putLong(attachments.getLong(i))
                    .putLong(attachments.getLong(i + 1))
                    .putLong(0);
        }
        header(
                RENDER,
                payload.remaining(),
                barrier(afterRender, earlierRenders),
                barrier(afterCompute, earlierComputes));
        buffer.put(payload);
        renders++;
        submitIfFull();
    }

    /** Hands over the commands so far, if there are any. */
    public void submit() {
        if (renders + computes > 0) {
            kernel.accept(buffer.flip());
            buffer.clear();
            earlierRenders += renders;
            earlierComputes += computes;
            renders = 0;
            computes = 0;
        }
    }

    private void submitIfFull() {
        if (renders + computes == commandLimit) {
            submit();
        }
    }

    private static int barrier(long ordinal, long inEarlierSubmits) {
        return ordinal == 0 ? NO_BARRIER : (int) Math.max(0, ordinal - inEarlierSubmits);
    }

    private void header(int type, int payloadBytes, int vdmBarrier, int cdmBarrier) {
        int needed = buffer.position() + HEADER_BYTES + payloadBytes;
        if (needed > buffer.capacity()) {
            buffer = ByteBuffer.allocate(2 * needed)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        buffer.putShort((short) type).putShort((short) payloadBytes);
        buffer.putShort((short) vdmBarrier).putShort((short) cdmBarrier);
    }
}
