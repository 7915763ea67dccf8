package dev.drawbridge.vulkan.internal;

import dev.drawbridge.Format;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.RenderPass;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A pass that a test puts together. */
final class TestPass implements RenderPass {
    private final int width;
    private final int height;
    private final DeviceImage[] images = new DeviceImage[Limits.TARGET_SLOTS];
    private final ClearValue[] clears = new ClearValue[Limits.TARGET_SLOTS];
    private PassShape shape = new PassShape(Map.of(), 0, false, 0);

    TestPass(int width, int height) {
        this.width = width;
        this.height = height;
        Arrays.fill(clears, new ClearValue());
    }

    TestPass with(int slot, Format format, DeviceImage image) {
        Map<Integer, Format> formats = new HashMap<>(shape.formats());
        formats.put(slot, format);
        images[slot] = image;
        shape = new PassShape(formats, shape.ownPixelMask(), shape.ordered(), shape.sampledMask());
        return this;
    }

    TestPass clearing(int slot, int aspects, int... words) {
        clears[slot] = Rig.clear(aspects, words);
        return this;
    }

    TestPass readingOwnPixels(int mask, boolean ordered) {
        shape = new PassShape(shape.formats(), mask, ordered, shape.sampledMask());
        return this;
    }

    TestPass sampling(int mask) {
        shape = new PassShape(shape.formats(), shape.ownPixelMask(), shape.ordered(), mask);
        return this;
    }

    /** Begins it with a pipeline, and with viewport and scissor on all of it. */
    void begin(Encoder encoder, DevicePipeline pipeline) {
        encoder.beginPass(this);
        PipelineRecipe.bind(encoder, pipeline);
        encoder.viewport(0, 0, width, height, 0, 1);
        encoder.scissor(0, 0, width, height);
    }

    @Override
    public PassShape shape() {
        return shape;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public DeviceImage attachment(int slot) {
        return images[slot];
    }

    @Override
    public ClearValue loadClear(int slot) {
        return clears[slot];
    }
}
