package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.Sampler;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.DeviceImage;
import org.jspecify.annotations.Nullable;

/**
 * Adds a draw to the open pass piece by piece, where it has the targets, scissor and query of the last and writes nothing
 * else. Such a draw can conflict with the pass only by what it reads. A piece that is written for a draw which then goes
 * another way does no harm.
 */
public final class StreakWriter {
    private final Passes passes;
    private final StateWriter state;
    private final Hazards hazards;
    private final Batches batches;
    private final Tally tally;
    private final boolean coarse;
    private final OpStream inner;
    private final DrawWriter draws;

    private boolean widened;

    /** Where the last draw's read of vertices was noted. */
    private ByteRuns readInPass = new ByteRuns();

    private @Nullable ByteRuns readInBatch;
    private boolean repeatsList;

    StreakWriter(Passes passes, OpStream inner, Hazards hazards, Batches batches, Paths paths, Tally tally) {
        this.passes = passes;
        this.hazards = hazards;
        this.batches = batches;
        this.tally = tally;
        this.inner = inner;
        state = passes.state;
        draws = state.draws;
        coarse = paths.coarseReads;
    }

    /** Comes after the first draw, and says whether others can follow: in a pass that writes no buffer, any can be read. */
    public boolean start(DrawCall first) {
        widened = passes.attachmentMask() != first.targetMask;
        return !passes.writesBuffers();
    }

    /** Notes that the pass reads all of an image, unless that needs more than a note. */
    public boolean sample(Image image) {
        if (image.passSlot >= 0 || image.waitingClear.aspects != 0 || !image.usage.passWrites.isEmpty()) {
            return false;
        }
        hazards.listInPass(image.usage);
        image.usage.passReads.add(Rects.ALL, 0);
        return true;
    }

    /** Binds an image that has been {@linkplain #sample sampled}. */
    public void texture(int slot, long imageId, DeviceImage image, Sampler sampler) {
        state.texture(slot, imageId, image, sampler);
    }

    public void uniforms(int slot, Slice slice) {
        read(slice);
        state.uniforms(slot, slice);
    }

    public void storage(int slot, Slice slice) {
        read(slice);
        state.storage(slot, slice);
    }

    public void pushUniforms(BufferBinding uniforms, int blockBytes) {
        state.pushUniforms(uniforms, blockBytes);
    }

    public void pushConstants(Bindings bindings, int pairs) {
        state.pushConstants(bindings, pairs);
    }

    public boolean has(DynamicState dynamic) {
        return state.has(dynamic);
    }

    public void dynamicState(DynamicState dynamic, long area) {
        state.dynamicState(dynamic, area);
    }

    public void pipelines(PassPipelines pipelines) {
        state.pipelines(pipelines);
        passes.list(pipelines);
    }

    /** Ends the draw with the streams, indices and counts of a call. */
    public void draw(DrawCall call) {
        for (int rest = call.streamMask; rest != 0; rest = Slots.rest(rest)) {
            read(call.streams[Slots.first(rest)]);
        }
        if (call.indexType != null) {
            read(call.indices);
        }
        state.geometry(call);
        count(Counter.STREAK_DRAWS);
    }

    /** Comes after a draw with no indices and one renumberable stream, in a mirror. Returns the first vertex that the device was given. */
    public int prepareRepeats(DrawCall call, Buffer vertices) {
        ByteRuns unfinished = vertices.unfinishedUsesOfBatch();
        if (readInPass != vertices.usage.passReads || readInBatch != unfinished) {
            readInPass = (ByteRuns) vertices.usage.passReads;
            readInBatch = unfinished;
        }
        repeatsList = call.isList;
        return draws.firstOfLast();
    }

    /** Leaves a long batch to be noticed by an ordinary draw. */
    public boolean canRepeat(DynamicState dynamic) {
        return state.has(dynamic) && inner.sizeBytes() < Plan.MAX_BYTES;
    }

    /** Ends the draw with other vertices of the buffer that is bound. */
    public void repeat(int first, int count, long offset, long bytes) {
        readInPass.add(offset, offset + bytes);
        if (readInBatch != null) {
            readInBatch.add(offset, offset + bytes);
        }
        draws.write(repeatsList, first, count);
        count(Counter.REPEATED_DRAWS);
    }

    /** Counts state that was not even looked at. */
    public void dropped(int items) {
        tally.add(Counter.DROPPED_STATE, items);
    }

    private void count(Counter kind) {
        tally.count(kind);
        if (widened) {
            tally.count(Counter.WIDENED_DRAWS);
        }
    }

    private void read(Slice slice) {
        read(slice.buffer(), slice.offset, slice.offset + slice.bytes);
    }

    private void read(Buffer buffer, long start, long end) {
        if (coarse) {
            hazards.noteRead(buffer.usage, false, buffer.usageOffset, buffer.usageOffset + buffer.bytes);
        } else {
            hazards.noteRead(buffer.usage, buffer.writtenOnce, buffer.usageOffset + start, buffer.usageOffset + end);
        }
        buffer.markInUse(start, end, batches.open());
    }
}
