package dev.drawbridge.shader;

import dev.drawbridge.plan.PassPipelines;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.Topology;
import java.util.List;

/** The pipelines of one of the library's own draws of a triangle with no vertices. It is never skipped. */
public final class CoverPipelines extends PassPipelines {
    private final GpuProgram program;
    private final PipelineKey key;
    private final PipelineKey builtKey;
    private final int renderScale;

    public CoverPipelines(GpuProgram program, PipelineKey key, Device device, int renderScale) {
        this.program = program;
        this.key = key;
        this.renderScale = renderScale;
        builtKey = GraphicsPipeline.builtKey(key, device);
    }

    @Override
    protected Choice create(PassShape shape) {
        GraphicsPipeline description = new GraphicsPipeline(
                program.program, shape, Topology.TRIANGLES, false, List.of(), List.of(), builtKey, renderScale, 0);
        return new Choice(program.pipeline(description), key, false);
    }
}
