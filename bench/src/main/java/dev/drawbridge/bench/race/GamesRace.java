package dev.drawbridge.bench.race;

import dev.drawbridge.bench.race.GameTrial.Cpu;
import dev.drawbridge.bench.race.GameTrial.Round;
import dev.drawbridge.memory.WriteTracking;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Frames of PSP games beside {@code shortcuts=off}, and beside another build of the library. */
public final class GamesRace {
    /**
     * What races.
     *
     * @param againstJars those of the other build; none if there is no such contestant
     * @param tracking unless it is reports, they are the rival in place of {@code shortcuts=off}
     */
    public record Field(List<Path> dumps, List<Path> againstJars, WriteTracking tracking) {
        /** Another example may draw the same frame a little differently. */
        boolean hasOtherExample() {
            return againstJars.stream()
                    .anyMatch(jar -> String.valueOf(jar.getFileName()).startsWith("examples-"));
        }
    }

    private static final String OURS = "drawbridge";
    private static final String PLAIN = "plain";
    private static final String REPORTED = "reported";
    private static final String AGAINST = "against";

    /** One contestant on one game. */
    private record Entry(Lane<Round> warm, List<Lane<Double>> cold, Lane<Cpu> idle) {
        double framesPerSecond() {
            return warm.ratio(Round::frames, round -> round.nanos() / 1e9).mean();
        }

        double libraryNanos() {
            return beyondIdle(Cpu::nanos);
        }

        double callerNanos() {
            return beyondIdle(Cpu::callerNanos);
        }

        double coldMillis() {
            return cold.stream()
                    .flatMap(lane -> lane.rounds().stream())
                    .findFirst()
                    .orElse(Double.NaN);
        }

        double perFrame(String counter) {
            return warm.ratio(round -> round.counted().getOrDefault(counter, 0L), Round::frames)
                    .mean();
        }

        private double beyondIdle(ToDoubleFunction<Cpu> clock) {
            return warm.ratio(
                                    round -> clock.applyAsDouble(round.cpu()),
                                    round -> round.cpu().draws())
                            .mean()
                    - idle.ratio(clock, Cpu::draws).mean();
        }
    }

    private final Figures figures;
    private final PrintWriter out;

    /** By contestant, each in the order of the games. */
    private final Map<String, List<Entry>> entries = new LinkedHashMap<>();

    private final List<String> names;

    private GamesRace(Field field, Figures figures, PrintWriter out) {
        this.figures = figures;
        this.out = out;
        names = field.dumps.stream()
                .map(dump -> String.valueOf(dump.getFileName()).replaceFirst("\\.ppdmp$", ""))
                .toList();
    }

    public static void run(Field field, Settings settings, Duration time, Figures figures, PrintWriter out) {
        try (Race race = new Race(settings, time, figures)) {
            GamesRace games = new GamesRace(field, figures, out);
            games.enterAll(race, field, settings);
            out.printf("%nPSP games on %s; times in ms, of frames that are each waited for%n", race.device);
            out.flush();
            games.race(race);
            games.report(field);
        }
    }

    private void enterAll(Race race, Field field, Settings settings) {
        List<Lane<Cpu>> idle = enterIdle(race, ".guest", race.newWorker(), field);
        enter(race, OURS, race.newWorker(), field, settings, idle);
        if (field.tracking == WriteTracking.REPORTED) {
            enter(race, PLAIN, race.newWorker(), field, settings.with("shortcuts=off"), idle);
        } else {
            enter(race, REPORTED, race.newWorker(), field, settings, idle);
        }
        if (!field.againstJars.isEmpty()) {
            // The other build may bring its own example, whose work as a guest differs.
            idle = enterIdle(race, "." + AGAINST + ".guest", race.newWorker(field.againstJars), field);
            enter(race, AGAINST, race.newWorker(field.againstJars), field, settings, idle);
        }
    }

    private List<Lane<Cpu>> enterIdle(Race race, String suffix, Worker worker, Field field) {
        List<Lane<Cpu>> idle = new ArrayList<>();
        for (int game = 0; game < names.size(); game++) {
            idle.add(race.add(
                    names.get(game) + suffix,
                    worker,
                    new GameTrial.Idle(field.dumps.get(game).toString())));
        }
        return idle;
    }

    /** Without its shortcuts the library builds pipelines one by one, which would take longer than all else. */
    private void enter(
            Race race, String contestant, Worker worker, Field field, Settings settings, List<Lane<Cpu>> idle) {
        WriteTracking tracking = contestant.equals(REPORTED) ? WriteTracking.REPORTED : field.tracking;
        List<Entry> own = new ArrayList<>();
        for (int game = 0; game < names.size(); game++) {
            String name = names.get(game) + "." + contestant;
            String file = field.dumps.get(game).toString();
            List<Lane<Double>> cold = contestant.equals(PLAIN)
                    ? List.of()
                    : List.of(race.add(name + ".cold", worker, new GameTrial.Cold(file, settings, tracking)));
            own.add(new Entry(race.add(name, worker, new GameTrial(file, settings, tracking)), cold, idle.get(game)));
        }
        entries.put(contestant, own);
    }

    private void race(Race race) {
        race.atOnce(
                entries.values().stream()
                        .flatMap(List::stream)
                        .flatMap(entry -> entry.cold.stream())
                        .toList(),
                lane -> lane.run(0));
        List<List<Lane<?>>> heats = new ArrayList<>();
        for (int game = 0; game < names.size(); game++) {
            List<Lane<?>> heat = new ArrayList<>(
                    entriesOf(game).stream().map(Entry::idle).distinct().toList());
            entriesOf(game).forEach(entry -> heat.add(entry.warm));
            heats.add(heat);
        }
        race.runHeats(heats);
    }

    private List<Entry> entriesOf(int game) {
        return entries.values().stream().map(own -> own.get(game)).toList();
    }

    private void report(Field field) {
        out.printf(
                "  %-32s %9s %8s %8s %8s %10s %8s %7s %9s %7s%n",
                "", "frames/s", "p50", "p99", "GPU p50", "ns a draw", "caller", "passes", "barriers", "cold");
        for (int game = 0; game < names.size(); game++) {
            figures.put(
                    names.get(game) + ".guestNanosPerDraw",
                    entriesOf(game).get(0).idle.ratio(Cpu::nanos, Cpu::draws).mean());
            List<Entry> rivals = entriesOf(game);
            if (rivals.stream()
                            .filter(entry -> !(field.hasOtherExample() && entry.warm.name.endsWith(AGAINST)))
                            .flatMap(entry -> entry.warm.rounds().stream())
                            .map(Round::firstVram)
                            .distinct()
                            .count()
                    > 1) {
                rivals.get(0).warm.fail("the contestants left different bytes in VRAM");
            }
            rivals.forEach(this::report);
        }
        entries.forEach(this::summarize);
    }

    private void report(Entry entry) {
        Lane<Round> lane = entry.warm;
        if (lane.failure() != null) {
            out.printf("  %-32s failed: %s%n", lane.name, lane.failure());
            return;
        }
        String key = lane.name + ".";
        out.printf(
                "  %-32s %,9.1f %8.2f %8.2f %8.2f %,10.0f %,8.0f %,7.0f %,9.0f %7s%n",
                lane.name,
                figures.put(key + "framesPerSecond", lane.ratio(Round::frames, round -> round.nanos() / 1e9))
                        .mean(),
                figures.put(key + "p50Millis", lane.percentile(Round::frameMillis, 50)),
                figures.put(key + "p99Millis", lane.percentile(Round::frameMillis, 99)),
                figures.put(key + "gpuP50Millis", lane.percentile(Round::gpuMillis, 50)),
                figures.put(key + "libraryNanosPerDraw", entry.libraryNanos()),
                figures.put(key + "callerNanosPerDraw", entry.callerNanos()),
                entry.perFrame("renderPasses"),
                entry.perFrame("barriers") + entry.perFrame("inPassBarriers"),
                entry.cold.isEmpty() ? "" : "%,.0f".formatted(figures.put(key + "coldMillis", entry.coldMillis())));
        figures.put(
                key + "timedFrames",
                lane.rounds().stream()
                        .mapToInt(round -> round.frameMillis().size())
                        .sum());
        lane.rounds().stream()
                .flatMap(round -> round.counted().keySet().stream())
                .distinct()
                .sorted()
                .filter(counter -> entry.perFrame(counter) > 0)
                .forEach(counter -> figures.put(key + counter + "PerFrame", entry.perFrame(counter)));
    }

    /** Our own figures have no prefix. A ratio is the median of each game's. */
    private void summarize(String contestant, List<Entry> own) {
        String key = contestant.equals(OURS) ? "" : contestant + ".";
        out.printf(
                "%s: %,.1f frames a second at worst, %,.1f in the median; %,.0f ns a draw, %,.0f of them on the caller%n",
                contestant,
                figures.put(
                        key + "worstFramesPerSecond",
                        own.stream().mapToDouble(Entry::framesPerSecond).min().orElseThrow()),
                figures.put(key + "medianFramesPerSecond", median(own, Entry::framesPerSecond)),
                figures.put(key + "medianLibraryNanosPerDraw", median(own, Entry::libraryNanos)),
                figures.put(key + "medianCallerNanosPerDraw", median(own, Entry::callerNanos)));
        figures.put(key + "medianColdMillis", median(own, Entry::coldMillis));
        if (!contestant.equals(OURS)) {
            out.printf(
                    "  %s has %.2f times its frames a second, for %.2f times its CPU time and %.2f times its caller's%n",
                    OURS,
                    figures.put(key + "speedup", medianRatio(own, Entry::framesPerSecond)),
                    figures.put(key + "libraryNanosRatio", medianRatio(own, Entry::libraryNanos)),
                    figures.put(key + "callerNanosRatio", medianRatio(own, Entry::callerNanos)));
            out.printf(
                    "  and %.2f times its frame time%n",
                    figures.put(
                            key + "frameTimeRatio",
                            medianRatio(own, entry -> entry.warm.percentile(Round::frameMillis, 50))));
        }
    }

    private double medianRatio(List<Entry> rival, ToDoubleFunction<Entry> figure) {
        return median(
                rival,
                entry -> figure.applyAsDouble(entriesOf(rival.indexOf(entry)).get(0)) / figure.applyAsDouble(entry));
    }

    /** Is NaN if any game's figure is, so that a failure cannot improve it. */
    private static double median(List<Entry> entries, ToDoubleFunction<Entry> figure) {
        double[] sorted = entries.stream().mapToDouble(figure).sorted().toArray();
        int last = sorted.length - 1;
        return Double.isNaN(sorted[last]) ? Double.NaN : (sorted[last / 2] + sorted[(last + 1) / 2]) / 2;
    }
}
