package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.DeviceFeature;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInstance;

/** Shares a device for each set of options among the tests of a class, and fails a test on any validation message. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class PixelSuite {
    static final Options PLAIN_PATHS = Options.DEFAULTS.withShortcuts(false);

    private final Map<Options, Console> consoles = new HashMap<>();

    /** Another module runs a class on its own backend by overriding this. */
    protected String backend() {
        return System.getProperty("drawbridge.backend", "vulkan");
    }

    Console console() {
        return console(Options.DEFAULTS);
    }

    /** Returns a console in its first state, whose random numbers do not depend on earlier tests. */
    Console console(Options options) {
        Console console = consoles.computeIfAbsent(options, unused -> new Console(backend(), options));
        console.recorder.resetState();
        console.random.setSeed(1);
        return console;
    }

    static Options with(Option<Boolean> option, boolean on) {
        return Options.DEFAULTS.with(option, on);
    }

    static Options scaled(int renderScale) {
        return Options.DEFAULTS.with(Option.RENDER_SCALE, renderScale);
    }

    static void refused(String reason, Runnable command) {
        assertThatThrownBy(command::run).isInstanceOf(BadCommandException.class).hasMessageContaining(reason);
    }

    /** Checks every case before it fails, so that one run on a rare GPU shows all that is wrong. */
    static <T> void each(Collection<T> cases, Consumer<T> check) {
        org.junit.jupiter.api.Assertions.assertAll(cases.stream().map(one -> () -> check.accept(one)));
    }

    /** Runs a check that a device may refuse, with the given words, if Vulkan does not require the format. */
    static void unlessLacking(boolean optional, String reason, Runnable check) {
        try {
            check.run();
        } catch (BadCommandException refusal) {
            if (!optional || !refusal.getMessage().contains(reason)) {
                throw refusal;
            }
            System.out.println("Not tested on this device: " + refusal.getMessage());
        }
    }

    /** Runs a check, or where the device says that it lacks the feature, expects it to be refused by that name. */
    static void withFeature(Console console, DeviceFeature feature, Runnable check) {
        if (console.gpu.device().supports(feature)) {
            check.run();
        } else {
            refused(feature.name(), check);
        }
    }

    @AfterEach
    protected void nothingWasReported() {
        consoles.values().forEach(console -> console.gpu.await(console.recorder.submit()));
        if (consoles.values().stream().anyMatch(console -> console.count(Counter.VALIDATION_ERRORS) != 0)) {
            closeAll();
        }
    }

    @AfterAll
    protected void closeAll() {
        List<Console> closed = List.copyOf(consoles.values());
        consoles.clear();
        closed.forEach(Console::close);
        assertThat(closed.stream()
                        .mapToLong(console -> console.count(Counter.VALIDATION_ERRORS))
                        .sum())
                .as("validation messages; see the log")
                .isZero();
    }
}
