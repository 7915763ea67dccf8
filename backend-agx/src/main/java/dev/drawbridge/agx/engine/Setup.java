package dev.drawbridge.agx.engine;

import dev.drawbridge.DeviceException;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.agx.AgxDriver;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.agx.model.DryRun;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.spi.Tally;
import org.jspecify.annotations.Nullable;

/** What an open device is made from. */
record Setup(Chip chip, AgxDriver driver, AgxDriver.Queue queue, AddressSpace memory, Options options, Tally tally) {

    Setup {
        if (options.get(Option.RENDER_SCALE) != 1) {
            throw new DeviceException("the agx backend draws in guest memory itself, so renderScale must be 1");
        }
        if (queue.commandsPerSubmit() < 1 || queue.timestampHandle() == 0) {
            throw new DeviceException("the driver's queue needs room for a command, and a timestamp handle: " + queue);
        }
    }

    @Nullable
    DryRun dryRun() {
        return driver instanceof DryRun dryRun ? dryRun : null;
    }

    boolean isDryRun() {
        return driver instanceof DryRun;
    }
}
