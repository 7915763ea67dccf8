package dev.drawbridge.bench.race;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** What ten times of each {@link Workload} costs in time and memory. */
final class GrowthRace {
    private final Figures figures;
    private final PrintWriter out;
    private double worstCpu = Double.NEGATIVE_INFINITY;
    private double worstHeap = Double.NEGATIVE_INFINITY;

    private GrowthRace(Figures figures, PrintWriter out) {
        this.figures = figures;
        this.out = out;
    }

    static void run(Settings settings, Duration time, Figures figures, PrintWriter out) {
        new GrowthRace(figures, out).run(settings, time);
    }

    private void run(Settings settings, Duration time) {
        out.printf("%nTen times the count: growth of the caller's CPU time, and of the live heap%n");
        out.printf("  %-30s %8s %16s %16s %16s%n", "", "count", "ordered", "fenced", "agx");
        long turnNanos = time.toNanos() / Workload.ALL.size() / GrowthTrial.Setting.values().length;
        try (Race race = new Race(settings, time, figures)) {
            Worker worker = race.newWorker(GrowthTrial.JVM_FLAGS.toArray(String[]::new));
            for (int index = 0; index < Workload.ALL.size(); index++) {
                Workload workload = Workload.ALL.get(index);
                out.printf("  %-30s %,8d", workload.name(), workload.count());
                for (GrowthTrial.Setting setting : GrowthTrial.Setting.values()) {
                    if (setting != GrowthTrial.Setting.AGX || workload.runsOnAgx()) {
                        String name = "growth." + workload.name() + "."
                                + setting.name().toLowerCase(Locale.ROOT);
                        report(race.add(name, worker, new GrowthTrial(settings, index, setting)), turnNanos);
                    }
                }
                out.println();
                out.flush();
            }
        }
        out.printf(
                "  The worst: %.1f times the CPU time, and %.1f times the heap%n",
                figures.put("worstCpuGrowth", worstCpu), figures.put("worstHeapGrowth", worstHeap));
    }

    private void report(Lane<GrowthTrial.Growth> lane, long nanos) {
        lane.run(nanos);
        if (lane.rounds().isEmpty()) {
            out.printf(" %16s", "failed");
            return;
        }
        GrowthTrial.Growth growth = lane.rounds().get(0);
        figures.put(lane.name + ".tenfoldMillis", growth.tenfold().cpuNanos() / 1e6);
        worstCpu = Math.max(worstCpu, figures.put(lane.name + ".cpu", growth.ofCpu()));
        worstHeap = Math.max(worstHeap, figures.put(lane.name + ".heap", growth.ofHeap()));
        out.printf(" %10.1f %5.1f", growth.ofCpu(), growth.ofHeap());
    }
}
