package dev.drawbridge.metal;

import dev.drawbridge.Backend;
import dev.drawbridge.metal.internal.MetalOnVulkan;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The backend named {@code metal}, which runs commands on Metal through MoltenVK on macOS. Elsewhere it runs them on any
 * Vulkan device within MoltenVK's limits, and {@link dev.drawbridge.DeviceInfo#driver} says that this is not Metal. An
 * immutable value; not for implementing.
 */
public interface MetalBackend extends Backend {
    /** Returns the backend as it is found by name. It loads nothing yet. */
    static MetalBackend create() {
        return new MetalOnVulkan();
    }

    /**
     * Returns a backend that also writes every shader that it compiles to a directory, as Metal Shading Language. Each
     * device numbers its files from 1 and replaces those of the same name; a failure to write is an {@link
     * java.io.UncheckedIOException}.
     */
    static MetalBackend exportingMslTo(Path directory) {
        return new MetalOnVulkan(new VulkanProvider(), Objects.requireNonNull(directory, "directory"));
    }
}
