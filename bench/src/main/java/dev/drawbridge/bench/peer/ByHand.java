package dev.drawbridge.bench.peer;

import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;
import static org.lwjgl.vulkan.VK10.vkDeviceWaitIdle;

import dev.drawbridge.Counter;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.DrawScript;
import dev.drawbridge.bench.scene.Picture;
import java.util.Arrays;
import java.util.Map;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A Vulkan program written for one draw list, with all that can be made ahead of time made so. */
public final class ByHand implements Contestant {
    private final Closer closer;
    private final HandDevice gpu;
    private final HandPass pass;
    private final HandTransfers transfers;
    private final HandLoop loop;
    private final HandBatch[] batches = new HandBatch[FRAMES_IN_FLIGHT];
    private int slot;

    public static Contestant open(DrawList list, String deviceName, boolean validate) {
        return Closer.opening(closer -> new ByHand(list, deviceName, validate, closer));
    }

    private ByHand(DrawList list, String deviceName, boolean validate, Closer closer) {
        this.closer = closer;
        gpu = new HandDevice(new PeerInstance(deviceName, validate, closer), closer);
        pass = new HandPass(gpu);
        Arrays.setAll(batches, unused -> new HandBatch(gpu));
        transfers =
                new HandTransfers(gpu, Math.max(list.geometryBytes(), DrawList.SIDE * DrawList.SIDE * Integer.BYTES));
        loop = new HandLoop(list, gpu, pass, transfers, closer);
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
    public void draw(DrawScript script, int frame) {
        VkCommandBuffer commands = batches[slot].begin();
        pass.begin(commands, script.shape.hasDepthTarget());
        loop.record(commands, script, frame, slot);
        vkCmdEndRenderPass(commands);
        batches[slot].submit();
        slot = (slot + 1) % FRAMES_IN_FLIGHT;
    }

    @Override
    public boolean hasSettled() {
        return batches[(slot + FRAMES_IN_FLIGHT - 1) % FRAMES_IN_FLIGHT].isDone();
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
}
