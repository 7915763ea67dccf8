package dev.drawbridge.bench.peer;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.nvkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdBindVertexBuffers;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;
import static org.lwjgl.vulkan.VK10.vkDeviceWaitIdle;

import dev.drawbridge.Counter;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.bench.scene.Shape;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * The least that a Vulkan program can do for each draw while still making it: no tracking, no look-up, no allocation and no
 * call that changes nothing. Uniforms go into a mapped ring, and a vertex range is only a first vertex.
 */
public final class ByHand implements Contestant {
    private final Closer closer;
    private final DrawList list;
    private final HandDevice gpu;
    private final HandPass pass;
    private final HandTransfers transfers;
    private final HandBatch[] batches = new HandBatch[FRAMES_IN_FLIGHT];
    private final long vertexBuffer;
    private final int uniformStride;
    private final long ringAddress;
    private final ByteBuffer uniforms = DrawList.newUniforms();

    /** Native arrays, so that a call needs nothing built: the set of each texture, and one dynamic offset. */
    private final long setsAddress;

    private final long offsetAddress;

    private int slot;

    public static Contestant open(DrawList list, String deviceName, boolean validate) {
        return Closer.opening(closer -> new ByHand(list, deviceName, validate, closer));
    }

    private ByHand(DrawList list, String deviceName, boolean validate, Closer closer) {
        this.closer = closer;
        this.list = list;
        gpu = new HandDevice(new PeerInstance(deviceName, validate, closer), closer);
        pass = new HandPass(gpu);
        Arrays.setAll(batches, unused -> new HandBatch(gpu));
        transfers =
                new HandTransfers(gpu, Math.max(list.verticesBytes(), DrawList.SIDE * DrawList.SIDE * Integer.BYTES));
        vertexBuffer = transfers.vertexBuffer(list.vertices());

        uniformStride = (int) Math.max(
                DrawList.UNIFORM_BYTES, gpu.instance.properties.limits().minUniformBufferOffsetAlignment());
        HandDevice.Mapped ring = gpu.mappedBuffer(
                FRAMES_IN_FLIGHT * list.draws() * uniformStride,
                VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        ringAddress = MemoryUtil.memAddress(ring.bytes());

        long[] views = new long[list.textures()];
        Arrays.setAll(views, texture -> transfers.texture(DrawList.texels(texture), DrawList.TEXTURE_SIDE));
        long arrays = MemoryUtil.nmemCallocChecked(views.length + 1L, Long.BYTES);
        closer.add(() -> MemoryUtil.nmemFree(arrays));
        offsetAddress = arrays;
        setsAddress = arrays + Long.BYTES;
        MemoryUtil.memLongBuffer(setsAddress, views.length).put(pass.descriptorSets(ring.handle(), views));
        closer.add(() -> vkDeviceWaitIdle(gpu.device));
    }

    @Override
    public boolean hasRoom() {
        return batches[slot].isDone();
    }

    @Override
    public void awaitRoom() {
        batches[slot].await();
    }

    @Override
    public void draw(Shape shape, int frame) {
        VkCommandBuffer commands = batches[slot].begin();
        pass.begin(commands);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass.pipelines[DrawList.program(shape, 0)]);
        try (MemoryStack stack = stackPush()) {
            vkCmdBindVertexBuffers(commands, 0, stack.longs(vertexBuffer), stack.longs(0));
        }
        switch (shape) {
            case SAME_STATE -> sameState(commands);
            case NEW_UNIFORMS -> newUniforms(commands, frame);
            case NEW_TEXTURES -> newTextures(commands, frame);
        }
        vkCmdEndRenderPass(commands);
        batches[slot].submit();
        slot = (slot + 1) % FRAMES_IN_FLIGHT;
    }

    @Override
    public void finish() {
        for (HandBatch batch : batches) {
            batch.await();
        }
    }

    @Override
    public Picture picture() {
        return DrawList.picture(transfers.read(pass.target, DrawList.SIDE));
    }

    @Override
    public Map<String, Long> counters() {
        return Map.of(Counter.VALIDATION_ERRORS.key(), gpu.instance.validationMessages.get());
    }

    @Override
    public void close() {
        closer.close();
    }

    private void sameState(VkCommandBuffer commands) {
        bind(commands, 0, 0);
        for (int draw = 0; draw < list.draws(); draw++) {
            vkCmdDraw(commands, 3, 1, 3 * draw, 0);
        }
    }

    private void newUniforms(VkCommandBuffer commands, int frame) {
        for (int draw = 0, triangle = 0; draw < list.draws(); draw++) {
            bind(commands, 0, writeUniforms(frame, draw));
            vkCmdDraw(commands, 3, 1, 3 * triangle, 0);
            triangle = list.nextTriangle(triangle);
        }
    }

    private void newTextures(VkCommandBuffer commands, int frame) {
        int boundProgram = DrawList.program(Shape.NEW_TEXTURES, 0);
        for (int draw = 0, triangle = 0, texture = 0; draw < list.draws(); draw++) {
            int program = DrawList.program(Shape.NEW_TEXTURES, draw);
            if (program != boundProgram) {
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass.pipelines[program]);
                boundProgram = program;
            }
            bind(commands, texture, writeUniforms(frame, draw));
            vkCmdDraw(commands, 3, 1, 3 * triangle, 0);
            triangle = list.nextTriangle(triangle);
            texture = list.nextTexture(texture);
        }
    }

    /** Returns the offset in the ring. Writes each word once and in order, as write-combined memory wants. */
    private int writeUniforms(int frame, int draw) {
        int offset = (slot * list.draws() + draw) * uniformStride;
        DrawList.setUniforms(uniforms, frame, draw);
        for (int at = 0; at < DrawList.UNIFORM_BYTES; at += Long.BYTES) {
            MemoryUtil.memPutLong(ringAddress + offset + at, uniforms.getLong(at));
        }
        return offset;
    }

    private void bind(VkCommandBuffer commands, int texture, int uniformOffset) {
        MemoryUtil.memPutInt(offsetAddress, uniformOffset);
        nvkCmdBindDescriptorSets(
                commands,
                VK_PIPELINE_BIND_POINT_GRAPHICS,
                pass.layout,
                0,
                1,
                setsAddress + (long) texture * Long.BYTES,
                1,
                offsetAddress);
    }
}
