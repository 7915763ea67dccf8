package dev.drawbridge.cli;

import dev.drawbridge.bench.Suite;
import dev.drawbridge.bench.race.DrawsRace;
import dev.drawbridge.bench.race.Figures;
import dev.drawbridge.bench.race.Rival;
import dev.drawbridge.bench.race.Settings;
import dev.drawbridge.bench.scene.Shape;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Runs benchmarks beside their baselines and prints the ratios.")
final class BenchCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One of ${COMPLETION-CANDIDATES} (default: all).")
    @Nullable
    Suite suite;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            converter = FrameCount.class,
            description = "How long to warm up and measure, without starting up (default: 45 for draws, else 30).")
    @Nullable
    Integer seconds;

    @Option(
            names = "--shapes",
            paramLabel = "NAME",
            split = ",",
            description = "Keeps bench draws to some of ${COMPLETION-CANDIDATES}.")
    Set<Shape> shapes = new LinkedHashSet<>();

    @Option(
            names = "--contestants",
            paramLabel = "NAME",
            split = ",",
            description = "Keeps bench draws to some of ${COMPLETION-CANDIDATES}.")
    Set<Rival> rivals = new LinkedHashSet<>();

    @Option(
            names = "--set",
            paramLabel = "OPTION=VALUE",
            description = "Sets one of Drawbridge's options; the last setting wins.")
    List<String> assignments = new ArrayList<>();

    @Option(
            names = "--dump",
            paramLabel = "FILE",
            description = "Adds a PlayStation GPU dump to the scenes; may be repeated.")
    List<Path> dumps = new ArrayList<>();

    @Option(names = "--stats", paramLabel = "FILE", description = "Writes the figures as JSON.")
    @Nullable
    OutputFile statistics;

    @Override
    void run(PrintWriter out) {
        Settings settings = new Settings(assignments);
        checkFlags(settings);
        Figures figures = new Figures();
        for (Suite each : suite == null ? List.of(Suite.values()) : List.of(suite)) {
            Duration time = Duration.ofSeconds(seconds == null ? each.usualSeconds() : seconds);
            each.run(settings, time, new DrawsRace.Field(shapes, rivals), dumps, figures, out);
        }
        if (statistics != null) {
            OutputFlags.writeJson(figures.values(), statistics);
        }
        if (!figures.failures().isEmpty()) {
            throw new FailedCheckException(String.join("; ", figures.failures()));
        }
    }

    private void checkFlags(Settings settings) {
        if (suite != null
                && !suite.isRace()
                && !spec.commandLine().getParseResult().matchedOptions().isEmpty()) {
            throw new BadInputException("bench " + suite + " takes no flags");
        }
        if (suite != null && suite != Suite.SCENES && !dumps.isEmpty()) {
            throw new BadInputException("--dump is only for bench scenes");
        }
        if (suite != null && suite != Suite.DRAWS && !(shapes.isEmpty() && rivals.isEmpty())) {
            throw new BadInputException("--shapes and --contestants are only for bench draws");
        }
        BadInputException.ifRefused(settings::options);
        for (Path dump : dumps) {
            if (!Files.isRegularFile(dump)) {
                throw new BadInputException(dump + ": no such file");
            }
        }
        if (dumps.stream().map(Path::getFileName).distinct().count() < dumps.size()) {
            throw new BadInputException("two dumps have the same name, by which their figures would be kept");
        }
    }
}
