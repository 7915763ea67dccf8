package dev.drawbridge.vulkan.internal;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.Topology;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** A pipeline's description with plain defaults, for a test to change. */
final class PipelineRecipe {
    private static final Map<DevicePipeline, PipelineKey> KEYS = new WeakHashMap<>();

    Topology topology = Topology.TRIANGLES;
    boolean primitiveRestart;
    VertexLayout layout = VertexLayout.EMPTY;
    List<GraphicsPipeline.VertexStream> streams = List.of();
    Blend blend = Blend.OFF;
    DepthStencil depthStencil = DepthStencil.OFF;
    boolean depthClamp;
    Cull cull = Cull.NONE;
    Winding front = Winding.COUNTER_CLOCKWISE;

    private final DeviceProgram program;
    private final PassShape shape;

    PipelineRecipe(DeviceProgram program, TestPass pass) {
        this.program = program;
        this.shape = pass.shape();
    }

    /** Takes location 0 from a stream 0 that holds nothing else. */
    PipelineRecipe fetching(VertexFormat format) {
        layout = VertexLayout.of(format);
        streams = List.of(new GraphicsPipeline.VertexStream(0, format.sizeBytes(), false));
        return this;
    }

    PipelineKey key() {
        PipelineKey key = new PipelineKey();
        for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
            key.blend(slot, blend);
        }
        key.depthStencil(depthStencil);
        key.depthClamp(depthClamp);
        key.cull(cull, front);
        return key;
    }

    /** Binds a pipeline that {@link #built} was told of, with its tests. */
    static void bind(Encoder encoder, DevicePipeline pipeline) {
        encoder.pipeline(pipeline);
        encoder.tests(KEYS.get(pipeline));
    }

    DevicePipeline built(DevicePipeline pipeline) {
        KEYS.put(pipeline, key());
        return pipeline;
    }

    GraphicsPipeline description() {
        return new GraphicsPipeline(
                program, shape, topology, primitiveRestart, layout.attributes(), streams, key(), 1, 0);
    }
}
