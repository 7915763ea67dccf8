package dev.drawbridge.spi.device;

import dev.drawbridge.Options;
import dev.drawbridge.spi.BackendProvider;
import dev.drawbridge.spi.Tally;

/** A backend that runs the planner's output on a {@link Device}. */
public interface DeviceBackend extends BackendProvider {

    Device openDevice(Options options, Tally tally);
}
