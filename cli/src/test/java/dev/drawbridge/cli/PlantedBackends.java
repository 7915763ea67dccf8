package dev.drawbridge.cli;

import dev.drawbridge.Options;
import dev.drawbridge.oracle.Backends;
import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.oracle.WrappedBackend.Interceptor;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.spi.device.Encoder;

/** Variants of the Vulkan backend, for a test to put on a class path as services. */
public final class PlantedBackends {
    private PlantedBackends() {}

    private abstract static class Planted implements DeviceBackend {
        private final String name;
        private final Interceptor onDevice;

        Planted(String name, Interceptor onDevice) {
            this.name = name;
            this.onDevice = onDevice;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Device openDevice(Options options, Tally tally) {
            return WrappedBackend.intercept(
                    Device.class, Backends.named("vulkan").openDevice(options, tally), onDevice);
        }
    }

    public static final class LosesDraws extends Planted {
        public LosesDraws() {
            super("loses-draws", (method, arguments, forward) -> {
                Object result = forward.get();
                return result instanceof Encoder encoder
                        ? WrappedBackend.intercept(
                                Encoder.class,
                                encoder,
                                (name, values, call) -> name.startsWith("draw") ? null : call.get())
                        : result;
            });
        }
    }

    public static final class Dies extends Planted {
        public Dies() {
            super("dies", (method, arguments, forward) -> {
                System.err.println("last words \033[2J");
                Runtime.getRuntime().halt(134);
                return null;
            });
        }
    }
}
