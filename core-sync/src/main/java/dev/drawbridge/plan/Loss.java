package dev.drawbridge.plan;

import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceLostException;
import dev.drawbridge.spi.device.Device;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether the device has been given up, and what was lost with it. */
public final class Loss {
    private static final Logger LOG = LoggerFactory.getLogger(Loss.class);
    private static final int RANGES_IN_MESSAGE = 4;

    private final Device device;
    private final Supplier<List<DeviceLostException.Range>> unsaved;
    private @Nullable DeviceLostException first;

    public Loss(Device device, Supplier<List<DeviceLostException.Range>> unsaved) {
        this.device = device;
        this.unsaved = unsaved;
    }

    public void check() {
        if (first != null) {
            throw again(first);
        }
    }

    /** Gives the device up, unless that has been done, and returns what to throw. */
    DeviceLostException declare(RuntimeException cause) {
        if (first != null) {
            return again(first);
        }
        // A device that still runs must be done with guest memory before the emulator hears that it is gone.
        try {
            device.drain();
        } catch (DeviceException gone) {
            LOG.debug("the lost device cannot be waited for", gone);
        }
        List<DeviceLostException.Range> ranges = unsaved.get();
        first = new DeviceLostException(
                "the device is lost (%s); close it and open another. %s"
                        .formatted(cause.getMessage(), describe(ranges)),
                cause,
                ranges);
        return first;
    }

    private static DeviceLostException again(DeviceLostException first) {
        return new DeviceLostException(String.valueOf(first.getMessage()), first, first.lostRanges());
    }

    private static String describe(List<DeviceLostException.Range> ranges) {
        if (ranges.isEmpty()) {
            return "Guest memory holds all that the GPU wrote";
        }
        String more =
                ranges.size() > RANGES_IN_MESSAGE ? " and " + (ranges.size() - RANGES_IN_MESSAGE) + " more ranges" : "";
        return ranges.stream()
                .limit(RANGES_IN_MESSAGE)
                .map(range -> "[0x%x, 0x%x)".formatted(range.address(), range.address() + range.sizeBytes()))
                .collect(Collectors.joining(", ", "What the GPU wrote to ", more + " never reached guest memory"));
    }
}
