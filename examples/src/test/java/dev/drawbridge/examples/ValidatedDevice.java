package dev.drawbridge.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.GuestMemory;

/** A device on a memory of its own. Closing it fails the test if validation had anything to say. */
public record ValidatedDevice(GuestMemory memory, Drawbridge bridge) implements AutoCloseable {

    public static ValidatedDevice open(Options options) {
        GuestMemory memory = GuestMemory.create();
        return new ValidatedDevice(
                memory,
                Drawbridge.builder(memory)
                        .options(options.with(Option.VALIDATION, true))
                        .open());
    }

    @Override
    public void close() {
        bridge.close();
        assertThat(bridge.totals().get(Counter.VALIDATION_ERRORS))
                .as("validation messages")
                .isZero();
    }
}
