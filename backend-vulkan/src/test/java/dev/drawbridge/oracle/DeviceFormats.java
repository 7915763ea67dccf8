package dev.drawbridge.oracle;

import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.FormatUse;
import dev.drawbridge.Options;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.spi.device.DeviceBackend;
import java.util.List;

/** Which of the oracle's colour formats a device lacks. Programs both draw to and sample each format that they use. */
record DeviceFormats(List<Format> lacking) {
    static final DeviceFormats ALL = new DeviceFormats(List.of());

    static DeviceFormats of(DeviceInfo device) {
        return new DeviceFormats(Channels.TEXELS.keySet().stream()
                .filter(format -> !format.hasDepth())
                .filter(format ->
                        !device.supports(format, FormatUse.TARGET) || !device.supports(format, FormatUse.TEXTURE))
                .toList());
    }

    static DeviceFormats of(DeviceBackend backend, Options options) {
        try (Drawbridge bridge = Drawbridge.builder(GuestMemory.create())
                .backend(backend)
                .options(options)
                .open()) {
            return of(bridge.device());
        }
    }

    List<Format> among(List<Format> formats) {
        return formats.stream().filter(format -> !lacking.contains(format)).toList();
    }
}
