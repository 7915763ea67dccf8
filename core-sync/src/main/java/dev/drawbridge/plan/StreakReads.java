package dev.drawbridge.plan;

import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Notes the reads of a draw in a streak, without listing them first. It declines a draw whose reads may conflict. */
final class StreakReads {
    private final Hazards hazards;
    private final Batches batches;
    private final boolean coarse;

    StreakReads(Hazards hazards, Batches batches, boolean coarse) {
        this.hazards = hazards;
        this.batches = batches;
        this.coarse = coarse;
    }

    /** The pass writes no buffer, so only textures can conflict with it. */
    boolean note(DrawCall call) {
        ShaderInputs inputs = call.inputs;
        Bindings bindings = inputs.bindings;
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            Image image = inputs.textures[Slots.first(rest)];
            if (image.passSlot >= 0 || image.waitingClear.aspects != 0 || !image.usage.passWrites.isEmpty()) {
                return false;
            }
        }
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            sample(inputs.textures[Slots.first(rest)], bindings.textures[Slots.first(rest)].readRects);
        }
        noteBuffers(call);
        return true;
    }

    void noteBuffers(DrawCall call) {
        read(call.streams, call.streamMask);
        read(call.inputs.uniforms, call.inputs.uniformMask);
        read(call.inputs.storage, call.inputs.bindings.storageMask);
        if (call.indexType != null) {
            read(call.indices);
        }
    }

    private void sample(Image image, LongArrayList rects) {
        hazards.listInPass(image.usage);
        for (int i = 0; i < rects.size(); i++) {
            ((Region) image.usage.passReads).add(coarse ? Rects.ALL : rects.getLong(i));
        }
    }

    private void read(Slice[] slices, int mask) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            read(slices[Slots.first(rest)]);
        }
    }

    private void read(Slice slice) {
        Buffer buffer = slice.buffer();
        Usage usage = buffer.usage;
        if (coarse
                || !buffer.writtenOnce
                || (!usage.pendingWrites.isEmpty()
                        && usage.pendingWrites.meets(slice.offset, slice.offset + slice.bytes))) {
            long first = buffer.usageOffset + (coarse ? 0 : slice.offset);
            hazards.listInPass(usage);
            ((ByteRuns) usage.passReads).add(first, first + (coarse ? buffer.bytes : slice.bytes));
        }
        buffer.markInUse(slice.offset, slice.offset + slice.bytes, batches.open());
    }
}
