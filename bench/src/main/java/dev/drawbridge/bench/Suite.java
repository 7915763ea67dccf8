package dev.drawbridge.bench;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.bench.race.DrawsRace;
import dev.drawbridge.bench.race.Figures;
import dev.drawbridge.bench.race.GamesRace;
import dev.drawbridge.bench.race.ScalingRace;
import dev.drawbridge.bench.race.ScenesRace;
import dev.drawbridge.bench.race.Settings;
import dev.drawbridge.bench.race.TrackingRace;
import dev.drawbridge.memory.GuestMemory;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.Result;

/** Benchmarks that are run together, so that their ratios come from one run. */
public enum Suite {
    DRAWS,
    SCENES,
    SCALING,
    GAMES,
    HOOKS,
    COMPARISON,
    LEASE,
    RECORD,
    AGX,
    INTERLOCK;

    private static final int FEW_RANGES = 800;
    private static final int MANY_RANGES = 80_000;

    /** Is false for those under JMH, which only print: their times are means with its 99.9% confidence interval. */
    public boolean isRace() {
        return this == DRAWS
                || this == SCENES
                || this == SCALING
                || this == GAMES
                || this == HOOKS
                || this == COMPARISON;
    }

    /** Returns how long a race takes unless it is told otherwise. */
    public int usualSeconds() {
        return this == GAMES ? 50 : this == DRAWS ? 45 : this == HOOKS || this == COMPARISON ? 8 : 30;
    }

    /** Measures and prints the figures. Only a {@linkplain #isRace race} heeds the other arguments. */
    public void run(
            Settings settings,
            Duration time,
            DrawsRace.Field field,
            List<Path> dumps,
            GamesRace.Field games,
            Figures figures,
            PrintWriter out) {
        switch (this) {
            case DRAWS -> DrawsRace.run(field, settings, time, figures, out);
            case SCENES -> ScenesRace.run(settings, dumps, time, figures, out);
            case SCALING -> ScalingRace.run(settings, time, figures, out);
            case GAMES -> GamesRace.run(games, settings, time, figures, out);
            case HOOKS -> TrackingRace.hooks(settings, time, figures, out);
            case COMPARISON -> TrackingRace.draws(settings, time, figures, out);
            case LEASE -> {
                lease(out);
                writeReports(out);
            }
            case RECORD -> record(out);
            case AGX -> agx(out);
            case INTERLOCK -> interlock(out);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static void lease(PrintWriter out) {
        Results results = Results.measure(LeaseBenchmark.class, out);
        for (int ranges : List.of(FEW_RANGES, MANY_RANGES)) {
            out.printf("One change and its refresh, with %,d ranges and 440 imports%n", ranges);
            for (String method : List.of("incremental", "linearDiff", "fullWalk")) {
                out.println(row(method, results.nanos(method, ranges), results.nanos("incremental", ranges)));
            }
        }
        double growth = results.nanos("incremental", MANY_RANGES).getScore()
                / results.nanos("incremental", FEW_RANGES).getScore();
        out.printf(
                "With %d times the ranges, the incremental refresh takes %.2f times as long.%n",
                MANY_RANGES / FEW_RANGES, growth);
    }

    private static void writeReports(PrintWriter out) {
        Results results = Results.measure(WriteReportBenchmark.class, out);
        out.println("One report of a 4-byte store");
        for (String method : List.of("atomicOr", "reportByOffset", "reportByAddress")) {
            out.println(row(method, results.nanos(method), results.nanos("atomicOr")));
        }
    }

    private static String deviceName() {
        try (Drawbridge bridge = Drawbridge.open(GuestMemory.create())) {
            return bridge.device().name();
        }
    }

    private static void interlock(PrintWriter out) {
        String device = deviceName();
        Results results = Results.measure(InterlockBenchmark.class, out);
        for (String triangles : List.of("16", "256")) {
            out.printf(
                    "A plain draw and an own-pixel draw of %s overlapping triangles, finished on %s%n",
                    triangles, device);
            Result<?> interlocked = results.nanos("frame", Map.of("triangles", triangles, "interlock", "true"));
            out.println(row("interlock=on", interlocked, interlocked));
            out.println(row(
                    "interlock=off",
                    results.nanos("frame", Map.of("triangles", triangles, "interlock", "false")),
                    interlocked));
        }
    }

    private static void record(PrintWriter out) {
        String device = deviceName();
        Results results = Results.measure(RecordBenchmark.class, out);
        out.printf("One draw of %,d a frame, recorded and submitted on %s%n", RecordBenchmark.DRAWS_PER_FRAME, device);
        for (String method : List.of("sameState", "newUniformsAndVertices", "newTexturesAndPrograms")) {
            String row = row(method, results.nanos(method), results.nanos("sameState"));
            out.printf("%s %9.3f bytes allocated%n", row, results.bytesAllocated(method));
        }
        Results meshes = Results.measure(MeshBenchmark.class, out);
        out.printf("One draw of %,d indices that never change%n", MeshBenchmark.INDICES);
        for (String method : List.of("meshes", "meshesWithoutIndexRanges")) {
            String row = row(method, meshes.nanos(method), meshes.nanos("meshes"));
            out.printf("%s %9.3f bytes allocated%n", row, meshes.bytesAllocated(method));
        }
    }

    private static void agx(PrintWriter out) {
        Results results = Results.measure(AgxBenchmark.class, out);
        out.println("One command and its barrier, recorded, planned and encoded for G17P");
        for (String method : List.of("dispatches", "aliasedDispatches", "draws")) {
            String row = row(method, results.nanos(method), results.nanos("dispatches"));
            out.printf("%s %9.3f bytes allocated%n", row, results.bytesAllocated(method));
        }
    }

    private static String row(String name, Result<?> time, Result<?> baseline) {
        return "  %-24s %,14.1f +- %,12.1f ns %,12.2fx"
                .formatted(name, time.getScore(), time.getScoreError(), time.getScore() / baseline.getScore());
    }
}
