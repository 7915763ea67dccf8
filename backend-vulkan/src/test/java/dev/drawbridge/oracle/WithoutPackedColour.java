package dev.drawbridge.oracle;

import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import java.util.List;
import java.util.function.Supplier;

/** The Vulkan backend with no 565 and no 5551, which Metal lacks on Intel's GPUs. */
public final class WithoutPackedColour implements DeviceBackend {
    static final List<Format> LACKING = List.of(Format.B5G6R5_UNORM, Format.B5G5R5A1_UNORM);

    @Override
    public String name() {
        return "without-packed-colour";
    }

    @Override
    public Device openDevice(Options options, Tally tally) {
        Device device = Backends.named("vulkan").openDevice(options, tally);
        return WrappedBackend.intercept(Device.class, device, WithoutPackedColour::hide);
    }

    private static Object hide(String method, Object[] arguments, Supplier<Object> forward) {
        if (method.equals("info")) {
            return WrappedBackend.intercept(DeviceInfo.class, (DeviceInfo) forward.get(), WithoutPackedColour::hide);
        }
        boolean asks = method.startsWith("can") || method.equals("supports");
        boolean hidden = asks && arguments[0] instanceof Format format && LACKING.contains(format);
        return hidden ? false : forward.get();
    }
}
