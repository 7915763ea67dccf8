package dev.drawbridge.metal.internal;

import dev.drawbridge.oracle.Backends;
import dev.drawbridge.oracle.OracleProperty;
import dev.drawbridge.spi.device.DeviceBackend;

class MetalOracleTest extends OracleProperty {
    @Override
    protected DeviceBackend backend() {
        return Backends.named("metal");
    }
}
