package dev.drawbridge.metal.internal;

import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.metal.MetalBackend;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the host, and decides whether shaders are handed off to it. */
@SuppressWarnings("exports") // The device interface is exported to backends only.
public final class MetalOnVulkan implements MetalBackend, DeviceBackend {
    static final String NAME = "metal";

    private static final Logger LOG = LoggerFactory.getLogger(MetalOnVulkan.class);

    private final DeviceBackend host;
    private final @Nullable Path mslDirectory;

    /** Is the way in for {@code ServiceLoader}. */
    public MetalOnVulkan() {
        this(new VulkanProvider(), null);
    }

    public MetalOnVulkan(DeviceBackend host, @Nullable Path mslDirectory) {
        this.host = host;
        this.mslDirectory = mslDirectory;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Device openDevice(Options options, Tally tally) {
        HandOff handOff = options.get(Option.MSL_HAND_OFF) ? tryHandOff(options) : HandOff.NOT_ASKED;
        return open(options, tally, handOff, mslDirectory == null ? null : new MslFiles(mslDirectory));
    }

    private Device open(Options options, Tally tally, HandOff handOff, @Nullable MslFiles files) {
        // The option also configures MoltenVK, which is left as it comes unless shaders are handed off.
        Options hostOptions = MoltenVkLimits.narrow(options).with(Option.MSL_HAND_OFF, handOff.inUse());
        return new MetalDevice(host.openDevice(hostOptions, tally), handOff, files, tally);
    }

    private HandOff tryHandOff(Options options) {
        String obstacle = obstacleToHandOff(options);
        if (obstacle == null) {
            return HandOff.IN_USE;
        }
        LOG.warn("option {} has no effect: {}", Option.MSL_HAND_OFF, obstacle);
        return HandOff.declined(obstacle);
    }

    private @Nullable String obstacleToHandOff(Options options) {
        if (!options.get(Option.TILE_READS)) {
            return "option " + Option.TILE_READS + " is off";
        }
        if (options.get(Option.VALIDATION)) {
            return "the validation layer takes only SPIR-V";
        }
        Options trial = Options.DEFAULTS.with(Option.DEVICE, options.get(Option.DEVICE));
        // No other driver may be given MSL, even on trial: it could crash on a module that is not SPIR-V.
        if (!MetalInfo.isMoltenVk(describeHost(trial))) {
            return "the driver is not MoltenVK";
        }
        return HandOffProof.failureOf(new Unproved(), trial);
    }

    private DeviceInfo describeHost(Options options) {
        try (Device device = host.openDevice(options, new Tally())) {
            return device.info();
        }
    }

    /** Hands off with no proof, for the proof itself. */
    private final class Unproved implements DeviceBackend {
        @Override
        public String name() {
            return NAME;
        }

        @Override
        public Device openDevice(Options options, Tally tally) {
            return MetalOnVulkan.this.open(options, tally, HandOff.IN_USE, null);
        }
    }
}
