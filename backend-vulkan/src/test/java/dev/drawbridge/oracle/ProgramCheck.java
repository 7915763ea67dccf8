package dev.drawbridge.oracle;

import dev.drawbridge.Capture;
import dev.drawbridge.Counter;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.spi.device.DeviceBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The part of {@code drawbridge check} that runs generated programs, on default and on random options by turns. */
public final class ProgramCheck {
    private static final int PROGRAMS_PER_SETUP = 60;
    private static final int FEWEST_PROGRAMS = 10;

    private final CheckRequest request;
    private final DeviceBackend backend;
    private final Totals totals = new Totals();
    private int agreed;
    private int failed;

    private ProgramCheck(CheckRequest request) {
        this.request = request;
        backend = Backends.named(request.backend());
    }

    public static void main(String[] arguments) {
        CheckRequest.serve(arguments, request -> new ProgramCheck(request).passes());
    }

    private boolean passes() {
        DeviceFormats formats;
        try (Drawbridge bridge = Drawbridge.builder(GuestMemory.create())
                .backend(backend)
                .options(request.overrule(Options.DEFAULTS))
                .open()) {
            describe(bridge.device());
            formats = DeviceFormats.of(bridge.device());
        }
        System.out.println("formats left out: " + formats.lacking());
        for (int round = 0; round == 0 || (request.hasTime() && failed < CheckRequest.MAX_CAPTURES); round++) {
            boolean asShipped = round % 2 == 0;
            run(Setup.random(
                    request.seed() + round,
                    random -> request.overrule(asShipped ? Options.DEFAULTS : random),
                    formats));
        }
        System.out.printf("%s%n%d programs agreed, %d failed%n", totals, agreed, failed);
        return failed == 0;
    }

    private static void describe(DeviceInfo device) {
        System.out.printf("%s (%s, %s)%n", device.name(), device.isHardware() ? "GPU" : "CPU", device.driver());
        device.paths().forEach((work, path) -> System.out.printf("  %-24s %s%n", work, path));
    }

    /** Ends a setup at its first failure, since later ones could be consequences. */
    private void run(Setup setup) {
        System.out.println(setup);
        List<Long> seeds = new ArrayList<>();
        try (Testbeds testbeds = new Testbeds(backend, totals)) {
            do {
                long seed = setup.seed() * 1_000_003 + seeds.size();
                seeds.add(seed);
                testbeds.check(new ScriptGenerator(setup, new Dice(seed)).script());
                agreed++;
            } while (seeds.size() < PROGRAMS_PER_SETUP && (request.hasTime() || agreed < FEWEST_PROGRAMS));
        } catch (AssertionError | RuntimeException failure) {
            failed++;
            System.out.printf("FAILED: program %d of that setup, %s%n", seeds.size(), failure.getMessage());
            failure.printStackTrace();
            capture(setup, seeds);
        }
    }

    /** A capture changes how the library runs, so it is made in a second run: of the last program, or if need be of all. */
    private void capture(Setup setup, List<Long> seeds) {
        Path file = request.folder().resolve("%s-programs-%d.capture".formatted(request.backend(), failed));
        try {
            boolean recurred = failsWhileCaptured(setup, seeds.subList(seeds.size() - 1, seeds.size()), file)
                    || failsWhileCaptured(setup, seeds, file);
            System.out.printf("  %s, in which it %s%n", file.getFileName(), recurred ? "failed again" : "passed");
        } catch (IOException | RuntimeException failure) {
            System.out.printf("  %s is incomplete: %s%n", file.getFileName(), failure);
        }
    }

    @SuppressWarnings("try")
    private boolean failsWhileCaptured(Setup setup, List<Long> seeds, Path file) throws IOException {
        GuestMemory memory = GuestMemory.create();
        try (Drawbridge bridge = Drawbridge.builder(memory)
                        .backend(setup.heldBack() ? HoldBack.of(backend) : backend)
                        .options(setup.options())
                        .open();
                Capture unused = bridge.capture(Files.newOutputStream(file))) {
            ScriptRunner runner = new ScriptRunner(setup, memory, bridge);
            try {
                seeds.forEach(seed -> runner.run(seed, () -> {}, () -> {}));
                return bridge.totals().get(Counter.VALIDATION_ERRORS) != 0;
            } catch (AssertionError | RuntimeException again) {
                System.out.println("  while captured: " + again.getMessage());
                return true;
            }
        }
    }
}
