package dev.drawbridge.cli;

import dev.drawbridge.spi.BackendProvider;
import dev.drawbridge.spi.device.DeviceBackend;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Checks each backend on this machine's GPU, and writes a report.")
final class CheckCommand extends Subcommand {
    private static final String REPORT = "report.txt";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for the report and the captures (default: check-DATE-TIME).")
    OutputFolder folder =
            new OutputFolder(Path.of("check-%tF-%<tH%<tM%<tS".formatted(LocalDateTime.now(ZoneId.systemDefault()))));

    @Option(names = "--backend", paramLabel = "NAME", description = "Checks only this backend.")
    @Nullable
    String backend;

    @Option(names = "--device", paramLabel = "TEXT", description = "Picks a device by part of its name.")
    String device = "";

    @Option(names = "--seconds", paramLabel = "N", description = "About how long to run (default: ${DEFAULT-VALUE}).")
    int seconds = 60;

    @Option(names = "--seed", paramLabel = "N", description = "Picks other programs, and another order of tests.")
    long seed = 1;

    @Option(names = "--pixels", paramLabel = "TEXT", description = "Runs only the pixel tests with this in their name.")
    String pixelTests = "";

    @Option(names = "--validate", description = "Runs the driver's validation, and fails if it has anything to say.")
    boolean validate;

    private final List<String> summaries = new ArrayList<>();
    private final List<String> sections = new ArrayList<>();
    private boolean passed = true;

    @Override
    void run(PrintWriter out) {
        if (seconds < 1) {
            throw new BadInputException("--seconds must be at least 1, not " + seconds);
        }
        List<String> backends = backends();
        Duration share = Duration.ofSeconds(seconds).dividedBy((long) backends.size() * CheckPart.values().length);
        try {
            for (String name : backends) {
                for (CheckPart part : CheckPart.values()) {
                    run(name, part, share, out);
                }
            }
            Files.write(folder.draft().resolve(REPORT), report());
        } catch (IOException e) {
            throw new FailureException("the check could not run: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FailureException("interrupted");
        }
        Path report = folder.path.resolve(REPORT);
        if (!passed) {
            throw new FailedCheckException("the check failed; see " + report);
        }
        out.println("The check passed; see " + report);
    }

    private List<String> backends() {
        List<String> names = ServiceLoader.load(BackendProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(DeviceBackend.class::isInstance)
                .map(BackendProvider::name)
                .sorted(Comparator.reverseOrder())
                .toList();
        if (backend != null && !names.contains(backend)) {
            throw new BadInputException("the backends that run on a device are " + names + ", not '" + backend + "'");
        }
        return backend == null ? names : List.of(backend);
    }

    private void run(String name, CheckPart part, Duration time, PrintWriter out)
            throws IOException, InterruptedException {
        Path draft = folder.draft();
        CheckPart.Result result = part.run(
                List.of(name, device, "" + validate, "" + seed, "" + time.toNanos(), pixelTests, draft.toString()),
                time,
                draft);
        passed &= result.passed();
        if (part == CheckPart.PROGRAMS && !result.lines().isEmpty()) {
            summarise(name + " on " + result.lines().get(0), out);
        }
        summarise(
                "  %-6s %s, %s: %s".formatted(result.passed() ? "ok" : "FAILED", name, part.title, result.summary()),
                out);
        sections.addAll(List.of("", "== %s, %s".formatted(name, part.title)));
        sections.addAll(result.lines());
        result.log().forEach(line -> sections.add("log: " + line));
    }

    private void summarise(String line, PrintWriter out) {
        summaries.add(line);
        out.println(line);
        out.flush();
    }

    private List<String> report() {
        List<String> lines = new ArrayList<>();
        lines.add("Drawbridge check: " + (passed ? "passed" : "FAILED"));
        lines.add("%s %s on %s, Java %s"
                .formatted(
                        System.getProperty("os.name"),
                        System.getProperty("os.version"),
                        System.getProperty("os.arch"),
                        Runtime.version()));
        lines.add("%d seconds, seed %d, validation %s".formatted(seconds, seed, validate ? "on" : "off"));
        lines.addAll(summaries);
        lines.addAll(sections);
        return lines;
    }
}
