package dev.drawbridge.metal;

import dev.drawbridge.Options;
import dev.drawbridge.metal.internal.MetalOnVulkan;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.vulkan.VulkanBackend;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands on Metal through MoltenVK on macOS. Elsewhere it runs them on any Vulkan device within MoltenVK's limits,
 * and {@link dev.drawbridge.DeviceInfo#driver} says that this is not Metal.
 */
@SuppressWarnings("exports") // The interface that it implements is for the library alone.
public final class MetalBackend implements DeviceBackend {
    private final DeviceBackend backend;

    /** Loads nothing yet. */
    public MetalBackend() {
        this(null);
    }

    private MetalBackend(@Nullable Path mslDirectory) {
        backend = new MetalOnVulkan(new VulkanBackend(), mslDirectory);
    }

    /**
     * Returns a backend that also writes every shader that it compiles to a directory, as Metal Shading Language. Each
     * device numbers its files from 1 and replaces those of the same name; a failure to write is an {@link
     * java.io.UncheckedIOException}.
     */
    public static MetalBackend exportingMslTo(Path directory) {
        return new MetalBackend(Objects.requireNonNull(directory, "directory"));
    }

    @Override
    public String name() {
        return backend.name();
    }

    /** Is for the library alone, and no part of the API. */
    @Override
    public Device openDevice(Options options, Tally tally) {
        return backend.openDevice(options, tally);
    }
}
