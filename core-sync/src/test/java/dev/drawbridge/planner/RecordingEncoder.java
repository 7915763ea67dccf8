package dev.drawbridge.planner;

import dev.drawbridge.IndexType;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.planner.Touch.Way;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.ImageShape;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.RenderPass;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes down one batch, and judges nothing. */
final class RecordingEncoder implements Encoder {
    private final List<Op> ops = new ArrayList<>();
    private Bound bound = new Bound();
    private boolean finished;

    List<Op> ops() {
        return ops;
    }

    boolean isFinished() {
        return finished;
    }

    private void transfer(String name, Touch... touches) {
        ops.add(new Op.Transfer(name, List.of(touches)));
    }

    private static Touch rows(DeviceBuffer buffer, Way way, long offset, DeviceImage image, int aspect, int texels) {
        long texelBytes = aspect == ClearValue.STENCIL
                ? 1
                : ((Fakes.Image) image).shape.format().texelBytes();
        return Touch.of((Fakes.Buffer) buffer, way, offset, texels * texelBytes);
    }

    @Override
    public void barrier(int earlierWork) {
        ops.add(new Op.Barrier(earlierWork));
    }

    @Override
    public void copy(
            DeviceBuffer source, long sourceOffset, DeviceBuffer destination, long destinationOffset, long bytes) {
        ops.add(new Op.Copy(
                (Fakes.Buffer) source, sourceOffset, (Fakes.Buffer) destination, destinationOffset, (int) bytes));
    }

    @Override
    public void fill(DeviceBuffer buffer, long offset, long bytes, int pattern) {
        ops.add(new Op.Fill((Fakes.Buffer) buffer, offset, (int) bytes, pattern));
    }

    @Override
    public void copyToImage(
            DeviceBuffer source, long offset, DeviceImage image, int aspect, int x, int y, int width, int height) {
        transfer(
                "copyToImage",
                rows(source, Way.READ, offset, image, aspect, width * height),
                Touch.of((Fakes.Image) image, Way.WRITE, new Rect(x, y, width, height), aspect));
    }

    @Override
    public void copyToLevel(
            DeviceBuffer source,
            long offset,
            DeviceImage image,
            int level,
            int layer,
            int x,
            int y,
            int width,
            int height) {
        ImageShape shape = ((Fakes.Image) image).shape;
        transfer(
                "copyToLevel",
                rows(source, Way.READ, offset, image, ClearValue.COLOR, width * height),
                Touch.of(
                        (Fakes.Image) image,
                        Way.WRITE,
                        new Rect(x, y, width, height),
                        1 << (layer * shape.levels() + level)));
    }

    @Override
    public void copyFromImage(
            DeviceBuffer destination, long offset, DeviceImage image, int aspect, int x, int y, int width, int height) {
        transfer(
                "copyFromImage",
                Touch.of((Fakes.Image) image, Way.READ, new Rect(x, y, width, height), aspect),
                rows(destination, Way.WRITE, offset, image, aspect, width * height));
    }

    @Override
    public void copyImage(DeviceImage source, DeviceImage destination, int x, int y, int width, int height) {
        Rect rect = new Rect(x, y, width, height);
        transfer(
                "copyImage",
                Touch.of((Fakes.Image) source, Way.READ, rect, Touch.ALL_PLANES),
                Touch.of((Fakes.Image) destination, Way.WRITE, rect, Touch.ALL_PLANES));
    }

    @Override
    public void clearImage(DeviceImage image, ClearValue value) {
        transfer("clearImage", Touch.whole((Fakes.Image) image, Way.WRITE, value.aspects));
    }

    @Override
    public void copyQueries(int firstQuery, int queryCount, DeviceBuffer destination, long offset) {
        transfer(
                "copyQueries", Touch.of((Fakes.Buffer) destination, Way.WRITE, offset, (long) queryCount * Long.BYTES));
    }

    @Override
    public void copyCounters(int firstCounter, int counterCount, DeviceBuffer destination, long offset) {
        copyQueries(firstCounter, counterCount, destination, offset);
    }

    @Override
    public void timestamp(int query) {
        transfer("timestamp");
    }

    @Override
    public void resetCounters(int firstCounter, int counterCount) {
        transfer("resetCounters");
    }

    @Override
    public void beginPass(RenderPass pass) {
        Map<Integer, Fakes.Image> attachments = new TreeMap<>();
        int clearedMask = 0;
        PassShape shape = pass.shape();
        for (int slot : shape.formats().keySet()) {
            attachments.put(slot, (Fakes.Image) pass.attachment(slot));
            clearedMask |= pass.loadClear(slot).aspects == 0 ? 0 : 1 << slot;
        }
        ops.add(new Op.BeginPass(
                attachments,
                new Rect(0, 0, pass.width(), pass.height()),
                clearedMask,
                shape.ownPixelMask(),
                shape.ordered(),
                shape.sampledMask()));
        bound = new Bound();
    }

    @Override
    public void attachmentBarrier() {
        ops.add(new Op.AttachmentBarrier());
    }

    @Override
    public void clearAttachment(int slot, ClearValue value, int x, int y, int width, int height) {
        ops.add(new Op.ClearAttachment(slot, new Rect(x, y, width, height)));
    }

    @Override
    public void endPass() {
        ops.add(new Op.EndPass());
        bound = new Bound();
    }

    @Override
    public void pipeline(DevicePipeline pipeline) {
        bound.set(Bound.PIPELINE, 0, (Fakes.Pipeline) pipeline);
    }

    @Override
    public void vertexBuffer(int stream, DeviceBuffer buffer, long offset, long bytes) {
        bound.set(Bound.VERTICES, stream, new Bound.Range((Fakes.Buffer) buffer, offset, bytes));
    }

    @Override
    public void indexBuffer(DeviceBuffer buffer, long offset, IndexType type) {
        bound.set(Bound.INDICES, 0, new Bound.Range((Fakes.Buffer) buffer, offset, UNBOUNDED));
        bound.set(Bound.INDEX_BYTES, 0, type.sizeBytes());
    }

    @Override
    public void uniforms(int slot, DeviceBuffer buffer, long offset, int bytes) {
        bound.set(Bound.UNIFORMS, slot, new Bound.Range((Fakes.Buffer) buffer, offset, bytes));
    }

    @Override
    public void storage(int slot, DeviceBuffer buffer, long offset, long bytes) {
        bound.set(Bound.STORAGE, slot, new Bound.Range((Fakes.Buffer) buffer, offset, bytes));
    }

    @Override
    public void texture(int slot, DeviceImage image, Sampler sampler) {
        bound.set(Bound.TEXTURE, slot, (Fakes.Image) image);
    }

    @Override
    public void storageImage(int slot, DeviceImage image) {
        bound.set(Bound.IMAGE, slot, (Fakes.Image) image);
    }

    @Override
    public void ownPixelSnapshot(int slot, DeviceImage image) {
        bound.set(Bound.OWN_PIXELS, slot, (Fakes.Image) image);
    }

    @Override
    public void pushConstants(ByteBuffer data, int offset, int sizeBytes) {
        byte[] constants = new byte[sizeBytes];
        data.get(offset, constants);
        bound.set(Bound.CONSTANTS, 0, constants);
    }

    @Override
    public void scissor(int x, int y, int width, int height) {
        bound.set(Bound.SCISSOR, 0, new Rect(x, y, width, height));
    }

    @Override
    public void draw(int firstVertex, int vertexCount, int firstInstance, int instanceCount) {
        ops.add(new Op.Draw(bound.copy(), false, firstVertex, vertexCount, 0, firstInstance, instanceCount));
    }

    @Override
    public void drawIndexed(int firstIndex, int indexCount, int baseVertex, int firstInstance, int instanceCount) {
        ops.add(new Op.Draw(bound.copy(), true, firstIndex, indexCount, baseVertex, firstInstance, instanceCount));
    }

    @Override
    public void dispatch(int groupsX, int groupsY, int groupsZ) {
        ops.add(new Op.Dispatch(bound, groupsX));
        bound = new Bound();
    }

    /** What such a command touches depends on bytes, and this device has none. */
    @Override
    public void drawIndirect(boolean indexed, DeviceBuffer arguments, long offset, int drawCount) {
        throw new UnsupportedOperationException("the checker follows no indirect draw");
    }

    @Override
    public void dispatchIndirect(DeviceBuffer arguments, long offset) {
        throw new UnsupportedOperationException("the checker follows no indirect dispatch");
    }

    @Override
    public void finish() {
        finished = true;
    }

    // The rest changes nothing about which bytes or pixels are touched.

    @Override
    public void tests(PipelineKey key) {}

    @Override
    public void beginCount(int counter) {}

    @Override
    public void endCount(int counter) {}

    @Override
    public void viewport(float x, float y, float width, float height, float minDepth, float maxDepth) {}

    @Override
    public void blendConstant(float red, float green, float blue, float alpha) {}

    @Override
    public void stencilReference(int front, int back) {}

    @Override
    public void depthBias(float constantFactor, float slopeFactor) {}
}
