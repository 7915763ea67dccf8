package dev.drawbridge.vulkan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.vkCreateFence;
import static org.lwjgl.vulkan.VK10.vkDestroyFence;

import dev.drawbridge.Backend;
import dev.drawbridge.Counter;
import dev.drawbridge.DeviceException;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceTimelineSemaphoreFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;

class AdoptionTest {
    private static final Options VALIDATED = Options.DEFAULTS.with(Option.VALIDATION, true);
    private static final String DEBUG_UTILS = "VK_EXT_debug_utils";
    private static final String DEVICE = VulkanBackend.devices().get(0).name();
    private static final Surface TARGET = Surface.of(0x1000, Format.R32_UINT, 4, 4);

    private final ReentrantLock queueLock = new ReentrantLock();

    @Test
    void theSuggestedDeviceTakesThePathsOfTheLibrarysOwnAndOutlivesIt() {
        try (EmulatorDevice emulator = new EmulatorDevice(DEVICE, DEBUG_UTILS)) {
            VulkanBackend backend = emulator.adopt(queueLock, info -> {});
            for (int round = 0; round < 2; round++) {
                assertThat(drawOn(backend, 3))
                        .isEqualTo(VulkanBackend.devices().get(0).paths());
                emulator.useQueue();
            }
        }
    }

    /** Its features are chained in the other way that Vulkan allows, too. */
    @Test
    void aBareDeviceTakesTheFallbacks() {
        var timeline = VkPhysicalDeviceTimelineSemaphoreFeatures.create()
                .sType$Default()
                .timelineSemaphore(true);
        var features = VkPhysicalDeviceFeatures2.create().sType$Default().pNext(timeline.address());
        features.features().robustBufferAccess(true);
        try (EmulatorDevice emulator = new EmulatorDevice(DEVICE, DEBUG_UTILS)) {
            VulkanBackend backend = emulator.adopt(
                    queueLock,
                    info -> info.pNext(features.address())
                            .pEnabledFeatures(null)
                            .ppEnabledExtensionNames(null));
            timeline.clear();
            features.clear();

            assertThat(drawOn(backend, 3))
                    .containsEntry("robustness", "ranges bounded by the library")
                    .containsEntry("imports", "none, guest memory is copied")
                    .containsEntry("own-pixel reads", "barriers inside the pass")
                    .containsEntry("sampling a target", "snapshots");
            try (Drawbridge gpu =
                    Drawbridge.builder(GuestMemory.create()).backend(backend).open()) {
                VulkanWindow window = instance -> VK_NULL_HANDLE;
                assertThatThrownBy(() -> gpu.display(window, 1, 1))
                        .isInstanceOf(DeviceException.class)
                        .hasMessageContaining("VK_KHR_swapchain");
            }
        }
    }

    @Test
    void anExtensionWhoseFeatureIsOffIsNotUsed() {
        var core12 = VkPhysicalDeviceVulkan12Features.create().sType$Default().timelineSemaphore(true);
        try (EmulatorDevice emulator = new EmulatorDevice(DEVICE, DEBUG_UTILS)) {
            assertThat(drawOn(emulator.adopt(queueLock, info -> info.pNext(core12.address())), 3))
                    .containsEntry("robustness", "ranges bounded by the library")
                    .containsEntry("own-pixel reads", "barriers inside the pass")
                    .containsEntry("sampling a target", "snapshots");
            core12.clear();
        }
    }

    @Test
    void aSubmitWaitsWhileTheEmulatorHoldsTheQueue() {
        GuestMemory memory = GuestMemory.create();
        memory.map(0, Backing.of(new int[16]));
        try (EmulatorDevice emulator = new EmulatorDevice(DEVICE);
                Drawbridge gpu = Drawbridge.builder(memory)
                        .backend(emulator.adopt(queueLock, info -> {}))
                        .open()) {
            gpu.recorder().fill(0, 64, 1);
            gpu.recorder().handOver();
            CompletableFuture<Long> submit;
            queueLock.lock();
            try {
                submit = CompletableFuture.supplyAsync(gpu.recorder()::submit);
                while (!queueLock.hasQueuedThreads() && !submit.isDone()) {
                    LockSupport.parkNanos(1_000_000);
                }
                assertThat(submit).isNotDone();
            } finally {
                queueLock.unlock();
            }
            gpu.await(submit.join());
        }
    }

    @Test
    void theEmulatorSharesTheQueueFromAnotherThread() {
        try (EmulatorDevice emulator = new EmulatorDevice(DEVICE, DEBUG_UTILS)) {
            VulkanBackend backend = emulator.adopt(new ReentrantLock(true), info -> {});
            var library = CompletableFuture.supplyAsync(() -> drawOn(backend, 50));
            while (!library.isDone()) {
                emulator.useQueue();
                LockSupport.parkNanos(200_000);
            }
            assertThat(library.join()).isNotEmpty();
        }
    }

    @Test
    void theLayersMessagesAreCounted() {
        try (EmulatorDevice emulator = new EmulatorDevice(DEVICE, DEBUG_UTILS);
                Drawbridge gpu = open(GuestMemory.create(), emulator.adopt(queueLock, info -> {}))) {
            var unknownFlag = VkFenceCreateInfo.create().sType$Default().flags(1 << 8);
            long[] fence = {0};
            vkCreateFence(emulator.device, unknownFlag, null, fence);
            vkDestroyFence(emulator.device, fence[0], null);

            assertThat(gpu.totals().get(Counter.VALIDATION_ERRORS)).isPositive();
        }
    }

    @Test
    void whatWillNotDoIsRefusedByName() {
        try (EmulatorDevice emulator = new EmulatorDevice(DEVICE)) {
            VulkanBackend backend = emulator.adopt(queueLock, info -> {});
            long instance = emulator.instance.address();
            long physical = emulator.physical.address();
            long device = emulator.device.address();

            assertThatThrownBy(() -> open(GuestMemory.create(), backend)).hasMessageContaining(DEBUG_UTILS);
            assertThatThrownBy(() -> VulkanBackend.withSuggestedDevice(instance, device, address -> address))
                    .hasMessageContaining("not one of the instance's");
            assertThatThrownBy(() -> VulkanBackend.adopting(instance, physical, device, 0, 0, 0, queueLock))
                    .hasMessage("deviceCreateInfo is null");
            assertThatThrownBy(() -> VulkanBackend.withSuggestedDevice(
                            instance,
                            physical,
                            address -> VulkanBackend.adopting(
                                    instance, physical, device, address, emulator.family, 1, queueLock)))
                    .hasMessageContaining("no plain queue 1");
            assertThatThrownBy(() -> VulkanBackend.withSuggestedDevice(instance, physical, address -> {
                        VkDeviceCreateInfo.create(address).pNext(0).pEnabledFeatures(null);
                        return VulkanBackend.adopting(
                                instance, physical, device, address, emulator.family, 0, queueLock);
                    }))
                    .hasMessageContaining("robustBufferAccess and timelineSemaphore");
        }
    }

    private static Drawbridge open(GuestMemory memory, Backend backend) {
        return Drawbridge.builder(memory).backend(backend).options(VALIDATED).open();
    }

    /** Adds a vertex's word to each pixel once a frame, checks the sum and validation, and returns the paths taken. */
    private static Map<String, String> drawOn(Backend backend, int frames) {
        int[] ram = new int[0x1000];
        Arrays.fill(ram, 0, 4, 7);
        GuestMemory memory = GuestMemory.create();
        memory.map(0, Backing.of(ram));
        Drawbridge gpu = open(memory, backend);
        try (gpu) {
            Recorder recorder = gpu.recorder();
            recorder.program(gpu.program("""
                    layout(location = 0) in uint word;
                    layout(location = 0) flat out uint value;
                    void main() {
                        gl_Position = vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0, 1);
                        value = word;
                    }
                    """, """
                    layout(location = 0) flat in uint value;
                    DB_COLOR(0, uvec4, color);
                    void main() { color = dbOwnPixel(color) + value; }
                    """));
            recorder.vertexLayout(VertexLayout.EMPTY.with(0, 0, 0, VertexFormat.UINT32));
            recorder.vertices(0, 0, Integer.BYTES);
            recorder.colorTarget(0, TARGET);
            for (int frame = 0; frame < frames; frame++) {
                recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
                recorder.endFrame();
            }
            memory.acquire(TARGET.address(), TARGET.sizeBytes());
        }
        assertThat(Arrays.copyOfRange(ram, 0x400, 0x410)).containsOnly(7 * frames);
        assertThat(gpu.totals().get(Counter.VALIDATION_ERRORS))
                .as("validation messages; see the log")
                .isZero();
        return gpu.device().paths();
    }
}
