package dev.drawbridge.bench;

import java.io.PrintWriter;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What JMH measured for the methods of one benchmark class. */
final class Results {
    private final Collection<RunResult> runs;

    private Results(Collection<RunResult> runs) {
        this.runs = runs;
    }

    /** Says what is about to take a while, and runs it in JMH's own JVMs. */
    static Results measure(Class<?> benchmarks, PrintWriter out) {
        out.printf("%nRunning %s ...%n", benchmarks.getSimpleName());
        try {
            return new Results(new Runner(new OptionsBuilder()
                            .include(Pattern.quote(benchmarks.getName() + "."))
                            .addProfiler(GCProfiler.class)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .run());
        } catch (RunnerException e) {
            throw new IllegalStateException(benchmarks.getSimpleName() + " failed: " + rootCause(e), e);
        }
    }

    /** Returns the time of a method that has no parameter. */
    Result<?> nanos(String method) {
        return find(method, Map.of()).getPrimaryResult();
    }

    Result<?> nanos(String method, int ranges) {
        return nanos(method, Map.of("ranges", Integer.toString(ranges)));
    }

    Result<?> nanos(String method, Map<String, String> parameters) {
        return find(method, parameters).getPrimaryResult();
    }

    /** Returns the median of the iterations, because JMH counts the closing of the device in the last one. */
    double bytesAllocated(String method) {
        return Objects.requireNonNull(
                        find(method, Map.of()).getSecondaryResults().get("gc.alloc.rate.norm"))
                .getStatistics()
                .getPercentile(50);
    }

    private RunResult find(String method, Map<String, String> parameters) {
        return runs.stream()
                .filter(run -> run.getParams().getBenchmark().endsWith("." + method))
                .filter(run -> parameters.keySet().stream()
                        .allMatch(name -> run.getParams().getParam(name).equals(parameters.get(name))))
                .findFirst()
                .orElseThrow();
    }

    /** JMH hands over what a benchmark threw as a suppressed exception. */
    private static Throwable rootCause(Throwable e) {
        Throwable next = e.getSuppressed().length > 0 ? e.getSuppressed()[0] : e.getCause();
        return next == null ? e : rootCause(next);
    }
}
