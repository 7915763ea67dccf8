package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.vulkan.KHRSwapchain.VK_SUBOPTIMAL_KHR;

import dev.drawbridge.Backend;
import dev.drawbridge.Window;
import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.spi.device.Device;
import java.util.ArrayDeque;
import java.util.Deque;

/** Gives a screen the results that drivers for real windows give, and lavapipe does not. */
public final class PlantedSwapchainResults {
    public final Deque<Integer> acquires = new ArrayDeque<>();
    public final Deque<Integer> presents = new ArrayDeque<>();

    /** How many swapchains an image has been asked of. */
    public int swapchains;

    public Backend backend() {
        return new WrappedBackend(
                new VulkanProvider(),
                device -> WrappedBackend.intercept(
                        Device.class,
                        device,
                        (method, arguments, forward) -> method.equals("openScreen")
                                ? new PlantedScreen((VulkanDevice) device, (Window) arguments[0])
                                : forward.get()));
    }

    private final class PlantedScreen extends VulkanScreen {
        private long last;

        PlantedScreen(VulkanDevice device, Window window) {
            super(device.gpu, device.images, window);
        }

        @Override
        int acquireImage(long from) {
            swapchains += from == last ? 0 : 1;
            last = from;
            if (acquires.isEmpty()) {
                return super.acquireImage(from);
            }
            if (acquires.element() == VK_SUBOPTIMAL_KHR) {
                assertThat(super.acquireImage(from)).isZero();
            }
            return acquires.remove();
        }

        @Override
        int presentImage() {
            int real = super.presentImage();
            return presents.isEmpty() ? real : presents.remove();
        }
    }
}
