package dev.drawbridge.bench.race;

import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Shape;
import dev.drawbridge.memory.MappingKind;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** What ten times the draws, surfaces or mapped bytes do to the cost of a draw, what a large mapping costs in memory, and how all else grows. */
public final class ScalingRace {
    private static final int DRAWS = 10_000;
    private static final int SURFACES = 100;
    private static final long MAPPED_BYTES = 1L << 30;
    private static final long HUGE_BYTES = 16L << 30;
    private static final int USED_RANGES = 64;
    private static final double MIB = 1 << 20;

    private ScalingRace() {}

    public static void run(Settings settings, Duration time, Figures figures, PrintWriter out) {
        costPerDraw(settings, time, figures, out);
        memory(settings, time, figures, out);
        GrowthRace.run(settings, time, figures, out);
    }

    private static void costPerDraw(Settings settings, Duration time, Figures figures, PrintWriter out) {
        try (Race race = new Race(settings, time, figures)) {
            Lane<DrawTrial.Round> base = add(race, "base", new DrawList(DRAWS, SURFACES), MAPPED_BYTES, settings);
            List<Lane<DrawTrial.Round>> tenfold = List.of(
                    add(race, "tenTimesDraws", new DrawList(10 * DRAWS, SURFACES), MAPPED_BYTES, settings),
                    add(race, "tenTimesSurfaces", new DrawList(DRAWS, 10 * SURFACES), MAPPED_BYTES, settings),
                    add(race, "tenTimesMapped", new DrawList(DRAWS, SURFACES), 10 * MAPPED_BYTES, settings));
            out.printf(
                    "%nOne draw of %,d a frame, with %d textures in %d GiB, on %s, in ns%n",
                    DRAWS, SURFACES, MAPPED_BYTES >> 30, race.device);
            race.run();

            out.printf("  %-30s %28s %28s %9s%n", "", "CPU, all threads", "wall", "over base");
            double baseNanos = report(base, figures, out);
            out.println();
            double worst = 0;
            for (Lane<DrawTrial.Round> lane : tenfold) {
                double growth = figures.put(lane.name + ".cpuOverBase", report(lane, figures, out) / baseNanos);
                out.printf(" %9.2f%n", growth);
                worst = Math.max(worst, growth);
            }
            figures.put("worstCpuOverBase", worst);
        }
    }

    private static Lane<DrawTrial.Round> add(Race race, String name, DrawList list, long ramBytes, Settings settings) {
        Entrant entrant = new Entrant.Library(list, ramBytes, settings);
        return DrawTrial.enter(race, name, race.newWorker(), entrant, Shape.NEW_TEXTURES);
    }

    /** Begins a lane's line, and returns the CPU time of one draw. */
    private static double report(Lane<DrawTrial.Round> lane, Figures figures, PrintWriter out) {
        DrawTrial.Cost cost = DrawTrial.cost(lane, figures);
        out.printf("  %-30s %28s %28s", lane.name, cost.cpuNanos(), cost.wallNanos());
        return cost.cpuNanos().mean();
    }

    private static void memory(Settings settings, Duration time, Figures figures, PrintWriter out) {
        out.printf(
                "%nMemory added by mapping %d GiB and reading %d MiB of it, in MiB%n",
                HUGE_BYTES >> 30, (USED_RANGES * MemoryTrial.RANGE_BYTES) >> 20);
        out.printf("  %-30s %12s %12s %12s %12s%n", "", "native", "Java heap", "video", "sum");
        for (MappingKind kind : MappingKind.values()) {
            // A new JVM for each, since freed memory would be used again unseen.
            try (Race race = new Race(settings, time, figures)) {
                Lane<MemoryTrial.Growth> lane = race.add(
                        "memory." + kind.name().toLowerCase(Locale.ROOT),
                        race.newWorker(MemoryTrial.JVM_FLAGS.toArray(String[]::new)),
                        new MemoryTrial(settings, kind, HUGE_BYTES, USED_RANGES));
                lane.run(0);
                for (MemoryTrial.Growth growth : lane.rounds()) {
                    out.printf(
                            "  %-30s %,12.1f %,12.1f %,12.1f %,12.1f%n",
                            lane.name,
                            figures.put(lane.name + ".nativeMiB", growth.resident() / MIB),
                            figures.put(lane.name + ".heapMiB", growth.heap() / MIB),
                            figures.put(lane.name + ".videoMiB", growth.video() / MIB),
                            figures.put(
                                    lane.name + ".totalMiB",
                                    (growth.resident() + growth.heap() + growth.video()) / MIB));
                }
            }
        }
    }
}
