package dev.drawbridge.oracle;

import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.nio.file.Path;
import java.util.function.Predicate;

/** What {@code drawbridge check} asks of one of its parts. Each part has a JVM of its own, so a driver's crash is reported too. */
public record CheckRequest(
        String backend, String device, boolean validates, long seed, long endNanos, String pixelTests, Path folder) {
    /** Each further failure costs a capture and says little more. */
    public static final int MAX_CAPTURES = 3;

    private static final int FAILED = 3;

    /** Runs a part, which prints its section of the report with a summary as the last line, and exits. */
    public static void serve(String[] arguments, Predicate<CheckRequest> passes) {
        CheckRequest request = new CheckRequest(
                arguments[0],
                arguments[1],
                Boolean.parseBoolean(arguments[2]),
                Long.parseLong(arguments[3]),
                System.nanoTime() + Long.parseLong(arguments[4]),
                arguments[5],
                Path.of(arguments[6]));
        int status = FAILED;
        try {
            status = passes.test(request) ? 0 : FAILED;
        } catch (RuntimeException | AssertionError failure) {
            failure.printStackTrace();
            System.out.println(
                    "stopped: " + String.valueOf(failure.getMessage()).replaceAll("\\s+", " "));
        }
        System.exit(status);
    }

    public Options overrule(Options options) {
        return options.with(Option.VALIDATION, validates).with(Option.DEVICE.name(), device);
    }

    public boolean hasTime() {
        return System.nanoTime() - endNanos < 0;
    }
}
