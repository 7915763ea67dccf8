package dev.drawbridge.oracle;

import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.spi.device.DeviceBackend;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/**
 * Runs many scripts under random options, prints each disagreement shrunk, and then the summed counters. It needs only a
 * class path; {@code docs/testing.md} lists the system properties.
 */
public final class LongRun {
    private static final int DISAGREEMENTS_PER_SETUP = 3;
    private static final Duration SHRINKING_TIME = Duration.ofSeconds(30);

    private final String backendName = System.getProperty("oracle.backend", "vulkan");
    private final int count = Integer.parseInt(System.getProperty("oracle.count", "10000"));
    private final long seed = Long.parseLong(System.getProperty("oracle.seed", "1"));
    private final int perSetup = Integer.parseInt(System.getProperty("oracle.perSetup", "2500"));
    private final int skip = Integer.parseInt(System.getProperty("oracle.skip", "0"));
    private final String validation = System.getProperty("oracle.validation", "off");
    private final int runPercent =
            Integer.parseInt(System.getProperty("oracle.runPercent", "" + Setup.USUAL_RUN_PERCENT));
    private final String base = System.getProperty("oracle.options", "random");
    private final String settings = System.getProperty("oracle.set", "");
    private final DeviceBackend backend = Backends.named(backendName);
    private final Totals totals = new Totals();
    private int agreed;
    private int disagreed;

    private LongRun() {}

    public static void main(String[] arguments) {
        System.exit(new LongRun().run() ? 0 : 1);
    }

    private boolean run() {
        long startNanos = System.nanoTime();
        DeviceFormats formats = DeviceFormats.of(backend, overrule(Options.DEFAULTS));
        for (int done = 0; done < count; done += perSetup) {
            Setup setup = Setup.random(seed + done / perSetup, this::overrule, formats)
                    .withRunPercent(runPercent);
            System.out.printf(
                    "%4d s  %,d agreed  %s%n",
                    Duration.ofNanos(System.nanoTime() - startNanos).toSeconds(), agreed, setup);
            runSetup(setup, Math.min(perSetup, count - done));
        }
        System.out.printf(
                "%s%n%,d programs agreed and %d disagreed in %d s%n",
                totals,
                agreed,
                disagreed,
                Duration.ofNanos(System.nanoTime() - startNanos).toSeconds());
        if (!Guest.EXECUTES) {
            System.out.println("No byte was compared: a program agrees if it has no exception or validation message.");
        }
        return disagreed == 0;
    }

    private Options overrule(Options random) {
        Options options =
                switch (base) {
                    case "random" -> random;
                    case "default" -> Options.DEFAULTS;
                    default -> throw new IllegalArgumentException("oracle.options is random or default, not " + base);
                };
        options = options.with(Option.VALIDATION.name(), validation);
        for (String setting : settings.split(",", -1)) {
            if (!setting.isEmpty()) {
                String[] nameAndValue = setting.split("=", 2);
                options = options.with(nameAndValue[0], nameAndValue.length == 2 ? nameAndValue[1] : "");
            }
        }
        return options;
    }

    /** Gives up on a setup after a few disagreements, since later ones could be consequences of the first. */
    private void runSetup(Setup setup, int scripts) {
        RandomGenerator<Script> generator = Script.generator(List.of(setup));
        int limit = disagreed + DISAGREEMENTS_PER_SETUP;
        try (Testbeds testbeds = new Testbeds(backend, totals)) {
            for (int index = skip; index < scripts && disagreed < limit; index++) {
                Shrinkable<Script> script = generator.next(new Random(setup.seed() * 1_000_003 + index));
                AssertionError failure = failureOf(testbeds, script);
                if (failure != null) {
                    disagreed++;
                    System.out.printf(
                            "%nDISAGREEMENT: -Doracle.backend=%s -Doracle.seed=%d -Doracle.count=%d -Doracle.perSetup=%d -Doracle.skip=%d -Doracle.validation=%s -Doracle.runPercent=%d -Doracle.options=%s -Doracle.set=%s%n",
                            backendName,
                            setup.seed(),
                            index + 1,
                            perSetup,
                            index,
                            validation,
                            runPercent,
                            base,
                            settings);
                    printShrunk(testbeds, script, failure);
                } else {
                    agreed++;
                }
            }
        }
    }

    private static void printShrunk(Testbeds testbeds, Shrinkable<Script> script, AssertionError failure) {
        long startNanos = System.nanoTime();
        Iterator<Shrinkable<Script>> candidates = script.shrink().iterator();
        while (candidates.hasNext() && System.nanoTime() - startNanos < SHRINKING_TIME.toNanos()) {
            Shrinkable<Script> candidate = candidates.next();
            AssertionError again = failureOf(testbeds, candidate);
            if (again != null) {
                script = candidate;
                failure = again;
                candidates = script.shrink().iterator();
            }
        }
        System.out.printf("%s%n%s%n", script.value(), failure.getMessage());
        if (failure.getCause() instanceof RuntimeException thrown) {
            thrown.printStackTrace(System.out);
        }
        System.out.println();
    }

    private static @Nullable AssertionError failureOf(Testbeds testbeds, Shrinkable<Script> script) {
        try {
            testbeds.check(script.value());
            return null;
        } catch (AssertionError failure) {
            return failure;
        }
    }
}
