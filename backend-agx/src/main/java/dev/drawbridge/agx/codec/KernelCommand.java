package dev.drawbridge.agx.codec;

import java.nio.ByteBuffer;
import java.util.List;

/** One decoded command of a submit. Barriers are as {@link SubmitEncoder} describes them. */
public sealed interface KernelCommand {

    /** A stream for the compute subqueue; a timestamp handle of 0 stores none. */
    record Compute(
            int vdmBarrier, int cdmBarrier, long streamStart, long streamEnd, int timestampHandle, int timestampOffset)
            implements KernelCommand {}

    /** A pass for the render subqueue. */
    record Render(int vdmBarrier, int cdmBarrier, ByteBuffer payload) implements KernelCommand {}

    /** Tells the firmware which memory later commands write; a stage is vertex, fragment or compute. */
    record Attachments(String stage, List<Attachment> attachments) implements KernelCommand {}

    record Attachment(long address, long sizeBytes) {}
}
