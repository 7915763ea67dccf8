package dev.drawbridge.metal.internal;

import dev.drawbridge.DeviceFeature;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.FormatUse;
import dev.drawbridge.spi.device.Device;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What people are told about a device: above all, whether it is Metal. */
record MetalInfo(
        String name,
        String driver,
        boolean isHardware,
        double timestampTickNanos,
        int timestampBits,
        Map<String, String> paths,
        DeviceInfo host)
        implements DeviceInfo {
    private static final String OWN_PIXEL_READS = "own-pixel reads";

    static MetalInfo of(Device host, HandOff handOff) {
        DeviceInfo info = host.info();
        boolean metal = isMetal(info);
        Map<String, String> paths = new LinkedHashMap<>();
        paths.put("Metal", metal ? "yes" : "no, a Vulkan device with MoltenVK's limits imposed");
        paths.putAll(info.paths());
        if (handOff.inUse()) {
            paths.put(OWN_PIXEL_READS, "framebuffer fetch");
        } else if (host.capabilities().orderedAttachmentReads()) {
            paths.put(OWN_PIXEL_READS, "ordered by the device, standing in for framebuffer fetch");
        }
        paths.put("MSL hand-off", handOff.description());
        String driver = metal
                ? info.driver() + ", MSL hand-off " + handOff.description()
                : "not Metal: MoltenVK's limits on " + info.driver();
        return new MetalInfo(
                info.name(),
                driver,
                info.isHardware(),
                info.timestampTickNanos(),
                info.timestampBits(),
                Collections.unmodifiableMap(paths),
                info);
    }

    @Override
    public boolean supports(DeviceFeature feature) {
        return !MoltenVkLimits.LACKING.contains(feature) && host.supports(feature);
    }

    @Override
    public boolean supports(Format format, FormatUse use) {
        return host.supports(format, use);
    }

    static boolean isMoltenVk(DeviceInfo host) {
        return host.driver().startsWith("MoltenVK");
    }

    static boolean isMetal(DeviceInfo host) {
        return isMoltenVk(host) || host.driver().startsWith("KosmicKrisp");
    }
}
