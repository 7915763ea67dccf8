package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memAddress0;
import static org.lwjgl.system.MemoryUtil.memPutFloat;
import static org.lwjgl.system.MemoryUtil.memPutLong;
import static org.lwjgl.vulkan.EXTExtendedDynamicState.nvkCmdBindVertexBuffers2EXT;
import static org.lwjgl.vulkan.VK10.VK_STENCIL_FACE_BACK_BIT;
import static org.lwjgl.vulkan.VK10.VK_STENCIL_FACE_FRONT_AND_BACK;
import static org.lwjgl.vulkan.VK10.VK_STENCIL_FACE_FRONT_BIT;
import static org.lwjgl.vulkan.VK10.nvkCmdBindVertexBuffers;
import static org.lwjgl.vulkan.VK10.nvkCmdPushConstants;
import static org.lwjgl.vulkan.VK10.nvkCmdSetBlendConstants;
import static org.lwjgl.vulkan.VK10.nvkCmdSetScissor;
import static org.lwjgl.vulkan.VK10.nvkCmdSetViewport;
import static org.lwjgl.vulkan.VK10.vkCmdSetDepthBias;
import static org.lwjgl.vulkan.VK10.vkCmdSetStencilReference;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.device.Encoder;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkViewport;

/** Encodes the state of a draw that is not in a descriptor set. */
final class StateEncoder {
    /** Holds a viewport, or anything as small. */
    private final long scratch;

    /** Any layout of the right kind would do for push constants, and they may be set before the pipeline is. */
    private final long drawLayout;

    private final long dispatchLayout;

    StateEncoder(Layouts layouts, Teardown teardown) {
        scratch = teardown.allocate(VkViewport.SIZEOF);
        drawLayout = layouts.get(new Signature(false, 0, 0, 0, 0, 0, 0, 0, 0)).pipelineLayout;
        dispatchLayout = layouts.get(new Signature(true, 0, 0, 0, 0, 0, 0, 0, 0)).pipelineLayout;
    }

    /** Every pipeline leaves these open, so they need a value even where no draw cares. */
    void setDefaults(VkCommandBuffer commands) {
        blendConstant(commands, 0, 0, 0, 0);
        stencilReference(commands, 0, 0);
        vkCmdSetDepthBias(commands, 0, 0, 0);
    }

    void vertexBuffer(VkCommandBuffer commands, int stream, VulkanBuffer buffer, long offset, long bytes) {
        long offsetPointer = scratch + Long.BYTES;
        long sizePointer = offsetPointer + Long.BYTES;
        memPutLong(scratch, buffer.handle);
        memPutLong(offsetPointer, offset);
        if (bytes == Encoder.UNBOUNDED) {
            nvkCmdBindVertexBuffers(commands, stream, 1, scratch, offsetPointer);
        } else {
            memPutLong(sizePointer, bytes);
            nvkCmdBindVertexBuffers2EXT(commands, stream, 1, scratch, offsetPointer, sizePointer, NULL);
        }
    }

    void pushConstants(VkCommandBuffer commands, boolean compute, ByteBuffer data, int offset, int sizeBytes) {
        if (!data.isDirect() || sizeBytes > Limits.PUSH_CONSTANT_BYTES) {
            throw new IllegalArgumentException(sizeBytes + " bytes of " + data + " cannot be push constants");
        }
        long address = memAddress0(data) + Objects.checkFromIndexSize(offset, sizeBytes, data.capacity());
        try {
            if (sizeBytes != 0) {
                nvkCmdPushConstants(
                        commands,
                        compute ? dispatchLayout : drawLayout,
                        Layouts.stages(compute),
                        0,
                        sizeBytes,
                        address);
            }
        } finally {
            Reference.reachabilityFence(data);
        }
    }

    void viewport(
            VkCommandBuffer commands, float x, float y, float width, float height, float minDepth, float maxDepth) {
        VkViewport.nx(scratch, x);
        VkViewport.ny(scratch, y);
        VkViewport.nwidth(scratch, width);
        VkViewport.nheight(scratch, height);
        VkViewport.nminDepth(scratch, minDepth);
        VkViewport.nmaxDepth(scratch, maxDepth);
        nvkCmdSetViewport(commands, 0, 1, scratch);
    }

    void scissor(VkCommandBuffer commands, int x, int y, int width, int height) {
        Structs.putRect(scratch, x, y, width, height);
        nvkCmdSetScissor(commands, 0, 1, scratch);
    }

    void blendConstant(VkCommandBuffer commands, float red, float green, float blue, float alpha) {
        memPutFloat(scratch, red);
        memPutFloat(scratch + Float.BYTES, green);
        memPutFloat(scratch + 2 * Float.BYTES, blue);
        memPutFloat(scratch + 3 * Float.BYTES, alpha);
        nvkCmdSetBlendConstants(commands, scratch);
    }

    void stencilReference(VkCommandBuffer commands, int front, int back) {
        if (front == back) {
            vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, front);
        } else {
            vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_BIT, front);
            vkCmdSetStencilReference(commands, VK_STENCIL_FACE_BACK_BIT, back);
        }
    }
}
