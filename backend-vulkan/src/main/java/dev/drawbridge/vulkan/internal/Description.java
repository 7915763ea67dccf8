package dev.drawbridge.vulkan.internal;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.drawbridge.DeviceFeature;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.FormatUse;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.spi.device.Capabilities;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What people are told about a device. */
record Description(
        String name,
        String driver,
        boolean isHardware,
        double timestampTickNanos,
        int timestampBits,
        Map<String, String> paths,
        Set<DeviceFeature> features,
        Map<FormatUse, Set<Format>> formats)
        implements DeviceInfo {

    @Override
    public boolean supports(DeviceFeature feature) {
        return features.contains(feature);
    }

    @Override
    public boolean supports(Format format, FormatUse use) {
        return formats.getOrDefault(use, Set.of()).contains(format);
    }

    /** Asks about everything now, since a description outlives its instance. */
    static Set<DeviceFeature> featuresOf(Predicate<DeviceFeature> supported) {
        return Stream.of(DeviceFeature.values()).filter(supported).collect(toUnmodifiableSet());
    }

    static Map<FormatUse, Set<Format>> formatsOf(Formats device) {
        return Stream.of(FormatUse.values())
                .collect(toUnmodifiableMap(
                        use -> use,
                        use -> Stream.of(Format.values())
                                .filter(format -> device.supports(format, use))
                                .collect(toUnmodifiableSet())));
    }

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
