package dev.drawbridge.plan;

import static dev.drawbridge.plan.OpStream.highFloat;
import static dev.drawbridge.plan.OpStream.lowFloat;
import static dev.drawbridge.spi.Pairs.high;
import static dev.drawbridge.spi.Pairs.low;

import dev.drawbridge.Counter;
import dev.drawbridge.Sampler;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.PassShape;
import org.jspecify.annotations.Nullable;

/** Reads a batch's streams back into an encoder. */
final class Replay {
    private final OpStream outer;
    private final OpStream inner;
    private final ClearValue clear = new ClearValue();
    private final Tally tally;
    private final Sampler[] samplers = new Sampler[Limits.TEXTURE_SLOTS];

    /** The pipeline of the next draws, if it is not ready and they are left out. */
    private @Nullable PendingPipeline unready;

    /** No draw that counts is left out, since the guest would act on the wrong count. */
    private boolean counting;

    Replay(OpStream outer, OpStream inner, Tally tally) {
        this.tally = tally;
        this.outer = outer;
        this.inner = inner;
    }

    void into(Encoder encoder) {
        outer.rewind();
        inner.rewind();
        while (outer.position() < outer.length()) {
            outerOp(outer.nextNumber(), encoder);
        }
        encoder.finish();
    }

    private void outerOp(long header, Encoder encoder) {
        int small = high(header);
        switch (OpStream.opOf(header)) {
            case BARRIER -> encoder.barrier(small);
            case COPY ->
                encoder.copy(outer.next(), outer.nextNumber(), outer.next(), outer.nextNumber(), outer.nextNumber());
            case FILL -> encoder.fill(outer.next(), outer.nextNumber(), outer.nextNumber(), small);
            case COPY_TO_IMAGE, COPY_FROM_IMAGE -> imageTransfer(header, encoder);
            case COPY_TO_LEVEL ->
                encoder.copyToLevel(outer.next(), outer.nextNumber(), outer.next(), small, (int) outer.nextNumber());
            case COPY_IMAGE -> {
                long origin = outer.nextNumber();
                long size = outer.nextNumber();
                encoder.copyImage(outer.next(), outer.next(), low(origin), high(origin), low(size), high(size));
            }
            case CLEAR_IMAGE -> encoder.clearImage(outer.next(), outer.nextClearValue(clear));
            case TIMESTAMP -> encoder.timestamp(small);
            case COPY_QUERIES -> encoder.copyQueries(small, (int) outer.nextNumber(), outer.next(), outer.nextNumber());
            case RESET_COUNTERS -> encoder.resetCounters(small, (int) outer.nextNumber());
            case COPY_COUNTERS -> encoder.copyCounters(small, outer.next(), outer.nextNumber());
            case PASS -> pass(outer.next(), small, encoder);
            case COMPUTE_PIPELINE -> encoder.pipeline(outer.next());
            case DISPATCH -> {
                long groups = outer.nextNumber();
                encoder.dispatch(small, low(groups), high(groups));
            }
            default -> binding(header, outer, encoder);
        }
    }

    private void imageTransfer(long header, Encoder encoder) {
        DeviceBuffer buffer = outer.next();
        DeviceImage image = outer.next();
        long offset = outer.nextNumber();
        long origin = outer.nextNumber();
        long size = outer.nextNumber();
        if (OpStream.opOf(header) == Op.COPY_TO_IMAGE) {
            encoder.copyToImage(buffer, offset, image, high(header), low(origin), high(origin), low(size), high(size));
        } else {
            encoder.copyFromImage(
                    buffer, offset, image, high(header), low(origin), high(origin), low(size), high(size));
        }
    }

    private void pass(Pass pass, int end, Encoder encoder) {
        encoder.beginPass(pass);
        PassShape shape = pass.shape();
        while (inner.position() < end) {
            long header = inner.nextNumber();
            // What most draws consist of comes first, and is small enough to be compiled into this loop.
            switch (OpStream.opOf(header)) {
                case DRAW, DRAW_INDEXED -> draw(header, encoder);
                case PUSH_CONSTANTS -> inner.nextPushConstants(high(header), encoder);
                case TEXTURE -> texture(high(header), inner, encoder);
                default -> innerOp(header, shape, encoder);
            }
        }
        encoder.endPass();
    }

    private void innerOp(long header, PassShape shape, Encoder encoder) {
        int small = high(header);
        switch (OpStream.opOf(header)) {
            case GRAPHICS_PIPELINE -> pipeline(inner.next(), shape, encoder);
            case VERTEX_BUFFER -> encoder.vertexBuffer(small, inner.next(), inner.nextNumber(), inner.nextNumber());
            case INDEX_BUFFER -> encoder.indexBuffer(inner.next(), 0, inner.next());
            case OWN_PIXEL_SNAPSHOT -> encoder.ownPixelSnapshot(small, inner.next());
            case DYNAMIC_STATE -> dynamicState(small, encoder);
            case SCISSOR -> {
                long origin = inner.nextNumber();
                long size = inner.nextNumber();
                encoder.scissor(low(origin), high(origin), low(size), high(size));
            }
            case BEGIN_COUNT -> beginCount(small, encoder);
            case END_COUNT -> {
                encoder.endCount(small);
                counting = false;
            }
            case ATTACHMENT_BARRIER -> encoder.attachmentBarrier();
            case CLEAR_ATTACHMENT -> {
                long origin = inner.nextNumber();
                long size = inner.nextNumber();
                encoder.clearAttachment(
                        small, inner.nextClearValue(clear), low(origin), high(origin), low(size), high(size));
            }
            default -> binding(header, inner, encoder);
        }
    }

    private void pipeline(PassPipelines pipelines, PassShape shape, Encoder encoder) {
        PendingPipeline pipeline = pipelines.forPass(shape);
        unready = pipelines.skippable && !counting && pipeline.isBeingBuilt() ? pipeline : null;
        if (unready == null) {
            encoder.pipeline(pipeline.await());
        }
    }

    private void beginCount(int counter, Encoder encoder) {
        if (unready != null) {
            encoder.pipeline(unready.await());
            unready = null;
        }
        encoder.beginCount(counter);
        counting = true;
    }

    private void draw(long header, Encoder encoder) {
        long range = inner.nextNumber();
        long instances = inner.nextNumber();
        if (unready != null) {
            tally.count(Counter.SKIPPED_DRAWS);
        } else if (OpStream.opOf(header) == Op.DRAW) {
            encoder.draw(low(range), high(range), low(instances), high(instances));
        } else {
            encoder.drawIndexed(low(range), high(range), high(header), low(instances), high(instances));
        }
    }

    private void dynamicState(int stencilReferences, Encoder encoder) {
        long origin = inner.nextNumber();
        long size = inner.nextNumber();
        long depths = inner.nextNumber();
        long redGreen = inner.nextNumber();
        long blueAlpha = inner.nextNumber();
        long bias = inner.nextNumber();
        encoder.viewport(
                lowFloat(origin),
                highFloat(origin),
                lowFloat(size),
                highFloat(size),
                lowFloat(depths),
                highFloat(depths));
        encoder.blendConstant(lowFloat(redGreen), highFloat(redGreen), lowFloat(blueAlpha), highFloat(blueAlpha));
        encoder.depthBias(lowFloat(bias), highFloat(bias));
        encoder.stencilReference(stencilReferences & 0xFF, stencilReferences >> Byte.SIZE);
    }

    private void binding(long header, OpStream stream, Encoder encoder) {
        int slot = high(header);
        switch (OpStream.opOf(header)) {
            case UNIFORMS -> encoder.uniforms(slot, stream.next(), stream.nextNumber(), (int) stream.nextNumber());
            case STORAGE -> encoder.storage(slot, stream.next(), stream.nextNumber(), stream.nextNumber());
            case SAMPLER -> samplers[slot] = stream.next();
            case TEXTURE -> texture(slot, stream, encoder);
            case STORAGE_IMAGE -> encoder.storageImage(slot, stream.next());
            case PUSH_CONSTANTS -> stream.nextPushConstants(slot, encoder);
            default -> throw new IllegalStateException(OpStream.opOf(header) + " is in the wrong stream");
        }
    }

    private void texture(int slot, OpStream stream, Encoder encoder) {
        encoder.texture(slot, stream.next(), samplers[slot]);
    }
}
