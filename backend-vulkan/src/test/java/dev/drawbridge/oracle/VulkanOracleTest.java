package dev.drawbridge.oracle;

import dev.drawbridge.spi.device.DeviceBackend;

class VulkanOracleTest extends OracleProperty {
    @Override
    protected DeviceBackend backend() {
        return Backends.named("vulkan");
    }
}
