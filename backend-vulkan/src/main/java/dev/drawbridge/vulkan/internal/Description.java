package dev.drawbridge.vulkan.internal;

import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.spi.device.Capabilities;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What people are told about a device. */
record Description(
        String name,
        String driver,
        boolean isHardware,
        double timestampTickNanos,
        int timestampBits,
        Map<String, String> paths)
        implements DeviceInfo {

    static Map<String, String> pathsOf(Capabilities device, Options options) {
        String unorderedReads = options.get(Option.IN_PASS_BARRIERS) ? "barriers inside the pass" : "snapshots";
        Map<String, String> paths = new LinkedHashMap<>();
        paths.put(
                "robustness", device.robustAccess() ? "ranges bounded by the device" : "ranges bounded by the library");
        paths.put(
                "imports",
                device.importAlignmentBytes() == 0
                        ? "none, guest memory is copied"
                        : "in place, aligned to " + device.importAlignmentBytes() + " bytes");
        paths.put("own-pixel reads", device.orderedAttachmentReads() ? "ordered by the device" : unorderedReads);
        paths.put(
                "sampling a target", device.feedbackLoops() ? "in place where unwritten, else snapshots" : "snapshots");
        paths.put("24-bit depth", device.depth24() ? "native" : "kept in 32-bit floats");
        return Collections.unmodifiableMap(paths);
    }
}
