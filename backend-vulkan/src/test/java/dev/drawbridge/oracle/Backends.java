package dev.drawbridge.oracle;

import dev.drawbridge.spi.BackendProvider;
import dev.drawbridge.spi.device.DeviceBackend;
import java.util.ServiceLoader;

/** Finds the backends that run on a device. */
public final class Backends {
    private Backends() {}

    public static DeviceBackend named(String name) {
        for (BackendProvider provider : ServiceLoader.load(BackendProvider.class)) {
            if (provider instanceof DeviceBackend backend && backend.name().equals(name)) {
                return backend;
            }
        }
        throw new IllegalArgumentException(
                "no backend named '" + name + "' that runs on a device is on the class path");
    }
}
