package dev.drawbridge.spi;

import dev.drawbridge.Backend;
import dev.drawbridge.Options;
import dev.drawbridge.memory.internal.AddressSpace;

/** The side of a {@link Backend} that the library uses; found with {@code ServiceLoader}. */
public interface BackendProvider extends Backend {

    Engine open(AddressSpace memory, Options options, Tally tally);
}
