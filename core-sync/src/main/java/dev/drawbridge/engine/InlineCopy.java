package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.coherence.Staging;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Tally;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The staged copy of one binding's inline data, which serves every command of the batch that consumes the same. */
final class InlineCopy {
    private static final byte[] ZEROS = new byte[1024];

    private final Staging staging;
    private final Batches batches;
    private final boolean reuses;
    private final Tally tally;

    private long version = -1;
    private long ticket;
    private long consumedOffset;
    private long bytes;
    private long leadBytes;
    private int strideBytes;
    private int alignment;

    private InlineCopy(Staging staging, Batches batches, Paths paths, Tally tally) {
        this.reuses = paths.dropsRedundantState;
        this.staging = staging;
        this.batches = batches;
        this.tally = tally;
    }

    static InlineCopy[] array(int length, Staging staging, Batches batches, Paths paths, Tally tally) {
        InlineCopy[] copies = new InlineCopy[length];
        Arrays.setAll(copies, slot -> new InlineCopy(staging, batches, paths, tally));
        return copies;
    }

    /** Points the slot's slice at the consumed data, followed by zeros up to a size. */
    void place(BufferBinding binding, ByteBuffer data, int sizeBytes, int neededAlignment, Slice slice) {
        if (version == binding.inlineVersion
                && reuses
                && ticket == batches.open()
                && consumedOffset == binding.consumedOffset
                && bytes == sizeBytes
                && leadBytes == slice.leadBytes
                && strideBytes == slice.strideBytes
                && alignment == neededAlignment) {
            return;
        }
        staging.reserve(sizeBytes, neededAlignment, slice);
        slice.buffer().mapped().put((int) slice.offset, data, (int) binding.consumedOffset, binding.consumedBytes);
        zeroFrom(binding.consumedBytes, slice);
        tally.add(Counter.UPLOADED_BYTES, binding.consumedBytes);
        version = binding.inlineVersion;
        ticket = batches.open();
        consumedOffset = binding.consumedOffset;
        bytes = sizeBytes;
        leadBytes = slice.leadBytes;
        strideBytes = slice.strideBytes;
        alignment = neededAlignment;
    }

    /** The slot's slice has been pointed elsewhere. */
    void forget() {
        version = -1;
    }

    private static void zeroFrom(int start, Slice slice) {
        for (int at = start; at < slice.bytes; at += ZEROS.length) {
            slice.buffer().mapped().put((int) slice.offset + at, ZEROS, 0, (int)
                    Math.min(ZEROS.length, slice.bytes - at));
        }
    }
}
