package dev.drawbridge.spi;

import dev.drawbridge.Backend;

/** The side of a {@link Backend} that the library uses: an {@link EngineBackend} or a {@code DeviceBackend}. Found with {@code ServiceLoader}. */
public interface BackendProvider extends Backend {}
