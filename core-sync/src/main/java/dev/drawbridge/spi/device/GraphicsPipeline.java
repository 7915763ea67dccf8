package dev.drawbridge.spi.device;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.LogicOp;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import java.util.List;

/**
 * Describes a pipeline for draws. Viewport, scissor, blend constant, stencil references and depth bias are left open.
 *
 * @param primitiveRestart only ever true for strips
 * @param attributes aligned to their format, with offsets below 2,048
 * @param streams those that the attributes name, with strides up to 2,048
 * @param blends one for each of the 8 colour slots; those that the draw must leave alone have write mask 0
 * @param logicOp {@code COPY} unless the device has {@link Feature#LOGIC_OP}
 * @param depthStencil tests only what the pass has
 * @param renderScale a specialization constant of the prelude
 * @param textureTraits a specialization constant of the prelude
 */
public record GraphicsPipeline(
        DeviceProgram program,
        PassShape pass,
        Topology topology,
        boolean primitiveRestart,
        List<VertexLayout.Attribute> attributes,
        List<VertexStream> streams,
        List<Blend> blends,
        LogicOp logicOp,
        DepthStencil depthStencil,
        boolean depthClamp,
        Cull cull,
        Winding front,
        int renderScale,
        int textureTraits) {

    public GraphicsPipeline with(DeviceProgram other) {
        return new GraphicsPipeline(
                other,
                pass,
                topology,
                primitiveRestart,
                attributes,
                streams,
                blends,
                logicOp,
                depthStencil,
                depthClamp,
                cull,
                front,
                renderScale,
                textureTraits);
    }

    /** One vertex buffer binding. */
    public record VertexStream(int stream, int strideBytes, boolean perInstance) {}
}
