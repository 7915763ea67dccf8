package dev.drawbridge.plan;

import static dev.drawbridge.plan.OpStream.high;
import static dev.drawbridge.plan.OpStream.highFloat;
import static dev.drawbridge.plan.OpStream.low;
import static dev.drawbridge.plan.OpStream.lowFloat;

import dev.drawbridge.Counter;
import dev.drawbridge.IndexType;
import dev.drawbridge.Sampler;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.PassShape;
import org.jspecify.annotations.Nullable;

/** Reads a batch's streams back into an encoder. */
final class Replay {
    private final OpStream outer;
    private final OpStream inner;
    private final ClearValue clear = new ClearValue();
    private final Tally tally;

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
                encoder.copy(
                        outer.next(DeviceBuffer.class),
                        outer.nextNumber(),
                        outer.next(DeviceBuffer.class),
                        outer.nextNumber(),
                        outer.nextNumber());
            case FILL -> encoder.fill(outer.next(DeviceBuffer.class), outer.nextNumber(), outer.nextNumber(), small);
            case COPY_TO_IMAGE, COPY_FROM_IMAGE -> imageTransfer(header, encoder);
            case COPY_TO_LEVEL ->
                encoder.copyToLevel(
                        outer.next(DeviceBuffer.class), outer.nextNumber(), outer.next(DeviceImage.class), small, (int)
                                outer.nextNumber());
            case COPY_IMAGE -> {
                long origin = outer.nextNumber();
                long size = outer.nextNumber();
                encoder.copyImage(
                        outer.next(DeviceImage.class),
                        outer.next(DeviceImage.class),
                        low(origin),
                        high(origin),
                        low(size),
                        high(size));
            }
            case CLEAR_IMAGE -> encoder.clearImage(outer.next(DeviceImage.class), outer.nextClearValue(clear));
            case TIMESTAMP -> encoder.timestamp(small);
            case COPY_QUERIES ->
                encoder.copyQueries(
                        small, (int) outer.nextNumber(), outer.next(DeviceBuffer.class), outer.nextNumber());
            case RESET_COUNTERS -> encoder.resetCounters(small, (int) outer.nextNumber());
            case COPY_COUNTERS -> encoder.copyCounters(small, outer.next(DeviceBuffer.class), outer.nextNumber());
            case PASS -> pass(outer.next(Pass.class), small, encoder);
            case COMPUTE_PIPELINE -> encoder.pipeline(outer.next(DevicePipeline.class));
            case DISPATCH -> {
                long groups = outer.nextNumber();
                encoder.dispatch(small, low(groups), high(groups));
            }
            default -> binding(header, outer, encoder);
        }
    }

    private void imageTransfer(long header, Encoder encoder) {
        DeviceBuffer buffer = outer.next(DeviceBuffer.class);
        DeviceImage image = outer.next(DeviceImage.class);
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
            innerOp(inner.nextNumber(), shape, encoder);
        }
        encoder.endPass();
    }

    private void innerOp(long header, PassShape shape, Encoder encoder) {
        int small = high(header);
        switch (OpStream.opOf(header)) {
            case DRAW, DRAW_INDEXED -> draw(header, encoder);
            case GRAPHICS_PIPELINE -> pipeline(inner.next(PassPipelines.class), shape, encoder);
            case VERTEX_BUFFER ->
                encoder.vertexBuffer(small, inner.next(DeviceBuffer.class), inner.nextNumber(), inner.nextNumber());
            case INDEX_BUFFER -> encoder.indexBuffer(inner.next(DeviceBuffer.class), 0, inner.next(IndexType.class));
            case OWN_PIXEL_SNAPSHOT -> encoder.ownPixelSnapshot(small, inner.next(DeviceImage.class));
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

    private static void binding(long header, OpStream stream, Encoder encoder) {
        int slot = high(header);
        switch (OpStream.opOf(header)) {
            case UNIFORMS ->
                encoder.uniforms(slot, stream.next(DeviceBuffer.class), stream.nextNumber(), (int) stream.nextNumber());
            case STORAGE ->
                encoder.storage(slot, stream.next(DeviceBuffer.class), stream.nextNumber(), stream.nextNumber());
            case TEXTURE -> encoder.texture(slot, stream.next(DeviceImage.class), stream.next(Sampler.class));
            case STORAGE_IMAGE -> encoder.storageImage(slot, stream.next(DeviceImage.class));
            case PUSH_CONSTANTS -> stream.nextPushConstants(slot, encoder);
            default -> throw new IllegalStateException(OpStream.opOf(header) + " is in the wrong stream");
        }
    }
}
