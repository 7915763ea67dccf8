package dev.drawbridge.cli;

import dev.drawbridge.bench.Suite;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Runs benchmarks beside their baselines and prints the ratios.")
final class BenchCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One of ${COMPLETION-CANDIDATES} (default: all).")
    @Nullable
    Suite suite;

    @Override
    void run(PrintWriter out) {
        for (Suite each : suite == null ? List.of(Suite.values()) : List.of(suite)) {
            each.run(out);
        }
    }
}
