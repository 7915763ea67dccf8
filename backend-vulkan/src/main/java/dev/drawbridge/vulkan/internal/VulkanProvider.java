package dev.drawbridge.vulkan.internal;

import dev.drawbridge.Options;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.vulkan.VulkanBackend;
import org.jspecify.annotations.Nullable;

/** The backend's settings, and the way in for {@code ServiceLoader}. */
@SuppressWarnings("exports") // This package and the device interface are both exported to other backends only.
public final class VulkanProvider implements VulkanBackend, DeviceBackend {
    private final @Nullable Adoption adoption;

    public VulkanProvider() {
        this(null);
    }

    public VulkanProvider(@Nullable Adoption adoption) {
        this.adoption = adoption;
    }

    @Override
    public String name() {
        return "vulkan";
    }

    @Override
    public Device openDevice(Options options, Tally tally) {
        return adoption == null ? VulkanDevice.open(options, tally) : VulkanDevice.adopt(adoption, options, tally);
    }
}
