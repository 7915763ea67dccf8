package dev.drawbridge.spi;

import dev.drawbridge.Options;
import dev.drawbridge.memory.internal.AddressSpace;

/** A backend that takes the guest's commands itself. */
public interface EngineBackend extends BackendProvider {
    Engine open(AddressSpace memory, Options options, Tally tally);
}
