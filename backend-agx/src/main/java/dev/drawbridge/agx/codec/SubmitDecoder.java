package dev.drawbridge.agx.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads a submit's command buffer, and refuses what the kernel would. */
public final class SubmitDecoder {
    private final ByteBuffer bytes;
    private int commandOffset;
    private int renders;
    private int computes;

    private SubmitDecoder(ByteBuffer commands) {
        bytes = commands.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * Decodes from the buffer's position to its limit, which stay as they are.
     *
     * @throws DamagedStreamException naming the offset and the fault
     */
    public static List<KernelCommand> decode(ByteBuffer commands, int commandLimit) {
        return new SubmitDecoder(commands).readAll(commandLimit);
    }

    private List<KernelCommand> readAll(int commandLimit) {
        List<KernelCommand> commands = new ArrayList<>();
        while (bytes.hasRemaining()) {
            commandOffset = bytes.position();
            commands.add(read());
        }
        if (renders + computes == 0 || renders + computes > commandLimit) {
            throw damage("it has %d render and compute commands, outside the limit of 1 to %d"
                    .formatted(renders + computes, commandLimit));
        }
        return commands;
    }

    private KernelCommand read() {
        ByteBuffer header = take("header", SubmitEncoder.HEADER_BYTES);
        int type = header.getChar(0);
        int vdmBarrier = header.getChar(4);
        int cdmBarrier = header.getChar(6);
        ByteBuffer payload = take("payload", header.getChar(2));
        if (type > SubmitEncoder.COMPUTE) {
            return attachments(type, vdmBarrier & cdmBarrier, payload);
        }
        checkBarrier("vdm_barrier", vdmBarrier, renders);
        checkBarrier("cdm_barrier", cdmBarrier, computes);
        if (type == SubmitEncoder.RENDER) {
            renders++;
            return new KernelCommand.Render(vdmBarrier, cdmBarrier, payload);
        }
        computes++;
        return compute(vdmBarrier, cdmBarrier, payload);
    }

    private KernelCommand compute(int vdmBarrier, int cdmBarrier, ByteBuffer payload) {
        if (payload.remaining() > SubmitEncoder.COMPUTE_BYTES) {
            throw damage("a compute payload has %d bytes, more than %d"
                    .formatted(payload.remaining(), SubmitEncoder.COMPUTE_BYTES));
        }
        // The kernel fills a short payload with zeros.
        ByteBuffer whole = ByteBuffer.allocate(SubmitEncoder.COMPUTE_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(payload);
        if (whole.getInt(0) != 0) {
            throw damage("a compute command has the flags 0x%x, not 0".formatted(whole.getInt(0)));
        }
        return new KernelCommand.Compute(
                vdmBarrier, cdmBarrier, whole.getLong(8), whole.getLong(16), whole.getInt(56), whole.getInt(60));
    }

    private KernelCommand attachments(int type, int bothBarriers, ByteBuffer payload) {
        String stage =
                switch (type) {
                    case SubmitEncoder.VERTEX_ATTACHMENTS -> "vertex";
                    case SubmitEncoder.FRAGMENT_ATTACHMENTS -> "fragment";
                    case SubmitEncoder.COMPUTE_ATTACHMENTS -> "compute";
                    default -> throw damage("there is no command of type " + type);
                };
        if (bothBarriers != SubmitEncoder.NO_BARRIER) {
            throw damage("a list of attachments cannot wait");
        }
        if (payload.remaining() % SubmitEncoder.ATTACHMENT_BYTES != 0) {
            throw damage("%d bytes are no whole number of attachments".formatted(payload.remaining()));
        }
        List<KernelCommand.Attachment> attachments = new ArrayList<>();
        for (int at = 0; at < payload.limit(); at += SubmitEncoder.ATTACHMENT_BYTES) {
            attachments.add(new KernelCommand.Attachment(payload.getLong(at), payload.getLong(at + Long.BYTES)));
        }
        return new KernelCommand.Attachments(stage, attachments);
    }

    private void checkBarrier(String name, int barrier, int earlierCommands) {
        if (barrier != SubmitEncoder.NO_BARRIER && barrier > earlierCommands) {
            throw damage("%s waits for %d commands, but only %d come before".formatted(name, barrier, earlierCommands));
        }
    }

    private ByteBuffer take(String what, int sizeBytes) {
        if (sizeBytes > bytes.remaining()) {
            throw damage("a %s needs %d bytes, but %d are left".formatted(what, sizeBytes, bytes.remaining()));
        }
        byte[] taken = new byte[sizeBytes];
        bytes.get(taken);
        return ByteBuffer.wrap(taken).order(ByteOrder.LITTLE_ENDIAN);
    }

    private DamagedStreamException damage(String fault) {
        return new DamagedStreamException("damaged submit at byte %d: %s".formatted(commandOffset, fault));
    }
}
