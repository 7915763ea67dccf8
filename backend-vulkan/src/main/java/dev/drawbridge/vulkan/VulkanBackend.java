package dev.drawbridge.vulkan;

import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Options;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.vulkan.internal.VulkanDevice;
import java.util.List;

/** Runs commands on a device with Vulkan 1.2 or later. */
@SuppressWarnings("exports") // The interface that it implements is for the library alone.
public final class VulkanBackend implements DeviceBackend {

    /** Loads nothing yet. */
    public VulkanBackend() {}

    /**
     * Lists the usable devices, the default one first, with the paths that they take under the default options.
     *
     * @throws dev.drawbridge.DeviceException if there is none; the message says what to install
     */
    public static List<DeviceInfo> devices() {
        return VulkanDevice.list();
    }

    @Override
    public String name() {
        return "vulkan";
    }

    @Override
    public Device openDevice(Options options, Tally tally) {
        return VulkanDevice.open(options, tally);
    }
}
