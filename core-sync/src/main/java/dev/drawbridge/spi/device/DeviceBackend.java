package dev.drawbridge.spi.device;

import dev.drawbridge.Options;
import dev.drawbridge.engine.DeviceEngine;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.spi.BackendProvider;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.Tally;

/** A backend that runs the planner's output on a {@link Device}. */
public interface DeviceBackend extends BackendProvider {

    Device openDevice(Options options, Tally tally);

    @Override
    default Engine open(AddressSpace memory, Options options, Tally tally) {
        Device device = openDevice(options, tally);
        try {
            return new DeviceEngine(device, memory, options, tally);
        } catch (RuntimeException failure) {
            device.close();
            throw failure;
        }
    }
}
