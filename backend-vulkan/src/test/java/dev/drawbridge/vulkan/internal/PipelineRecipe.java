package dev.drawbridge.vulkan.internal;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.LogicOp;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.Topology;
import java.util.Collections;
import java.util.List;

/** A pipeline's description with plain defaults, for a test to change. */
final class PipelineRecipe {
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

    GraphicsPipeline description() {
        return new GraphicsPipeline(
                program,
                shape,
                topology,
                primitiveRestart,
                layout.attributes(),
                streams,
                Collections.nCopies(Limits.COLOR_SLOTS, blend),
                LogicOp.COPY,
                depthStencil,
                depthClamp,
                cull,
                front,
                1,
                0);
    }
}
