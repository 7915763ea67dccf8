package dev.drawbridge.bench.race;

import dev.drawbridge.Counter;
import dev.drawbridge.bench.scene.TimedScenes;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Scenes and dumps beside {@code shortcuts=off}, vertices read in place beside mirrored ones, and big-endian ones beside little. */
public final class ScenesRace {
    private static final List<Counter> SHOWN = List.of(
            Counter.RENDER_PASSES,
            Counter.BARRIERS,
            Counter.ORDERED_COPIES,
            Counter.SNAPSHOTS,
            Counter.IN_PLACE_ACCESSES);

    private record Pair(String name, Lane<SceneTrial.Round> usual, Lane<SceneTrial.Round> baseline) {}

    private final Race race;
    private final Settings settings;
    private final Figures figures;
    private final PrintWriter out;
    private final List<Pair> pairs = new ArrayList<>();

    private ScenesRace(Race race, Settings settings, Figures figures, PrintWriter out) {
        this.race = race;
        this.settings = settings;
        this.figures = figures;
        this.out = out;
    }

    public static void run(Settings settings, List<Path> dumps, Duration time, Figures figures, PrintWriter out) {
        try (Race race = new Race(settings, time, figures)) {
            ScenesRace scenes = new ScenesRace(race, settings, figures, out);
            scenes.againstPlain("vertexRewrite", new Show.BuiltIn(TimedScenes.VERTEX_REWRITE));
            scenes.againstPlain("feedback1080p", new Show.BuiltIn(TimedScenes.FEEDBACK_1080P));
            scenes.againstSnapshots("feedbackRungs1080p", new Show.BuiltIn(TimedScenes.FEEDBACK_1080P));
            scenes.againstPlain("mapChurn", new Show.BuiltIn(TimedScenes.MAP_CHURN));
            dumps.forEach(
                    dump -> scenes.againstPlain(String.valueOf(dump.getFileName()), new Show.Dump(dump.toString())));
            Worker fetcher = race.newWorker();
            scenes.againstMirrored("fetchLarge", TimedScenes.FETCH_LARGE, fetcher);
            scenes.againstMirrored("fetchSmall", TimedScenes.FETCH_SMALL, fetcher);
            scenes.againstLittleEndian("meshes");
            out.printf("%nFrames on %s; times in ms, of frames that are each waited for%n", race.device);
            race.run();
            out.printf(
                    "  %-26s %28s %7s %9s %9s %9s %9s%n",
                    "", "frames a second", "timed", "p50", "p99", "GPU p50", "GPU p99");
            scenes.pairs.forEach(scenes::report);
        }
    }

    private void againstPlain(String name, Show show) {
        pairs.add(new Pair(
                name,
                race.add(name + ".shortcuts", race.newWorker(), new SceneTrial(show, settings)),
                race.add(name + ".plain", race.newWorker(), new SceneTrial(show, settings.with("shortcuts=off")))));
    }

    /** Keeps the shortcuts that have nothing to do with feedback on both sides. */
    private void againstSnapshots(String name, Show show) {
        Settings snapshots = settings.with("tileReads=off")
                .with("inPassBarriers=off")
                .with("interlock=off")
                .with("sampleInPlace=off")
                .with("snapshotReuse=off");
        pairs.add(new Pair(
                name,
                race.add(name + ".shortcuts", race.newWorker(), new SceneTrial(show, settings)),
                race.add(name + ".snapshots", race.newWorker(), new SceneTrial(show, snapshots))));
    }

    private void againstMirrored(String name, TimedScenes scene, Worker worker) {
        Show show = new Show.BuiltIn(scene);
        pairs.add(new Pair(
                name,
                race.add(name + ".imported", worker, new SceneTrial(show, settings)),
                race.add(name + ".mirrored", worker, new SceneTrial(show, settings.with("imports=off")))));
    }

    private void againstLittleEndian(String name) {
        pairs.add(new Pair(
                name,
                race.add(
                        name + ".foreign",
                        race.newWorker(),
                        new SceneTrial(new Show.BuiltIn(TimedScenes.FOREIGN_MESHES), settings)),
                race.add(
                        name + ".plain",
                        race.newWorker(),
                        new SceneTrial(new Show.BuiltIn(TimedScenes.PLAIN_MESHES), settings))));
    }

    private void report(Pair pair) {
        List<Lane<SceneTrial.Round>> both = List.of(pair.usual, pair.baseline);
        if (both.stream()
                        .flatMap(lane -> lane.rounds().stream())
                        .map(SceneTrial.Round::firstPicture)
                        .distinct()
                        .count()
                > 1) {
            pair.usual.fail("its picture differs from that of " + pair.baseline.name);
        }
        both.forEach(this::reportLane);
        out.printf(
                "    %s: %.2f times the frames a second, %.2f times the GPU time%n",
                pair.name,
                figures.put(
                        pair.name + ".speedup",
                        rate(pair.usual).mean() / rate(pair.baseline).mean()),
                figures.put(
                        pair.name + ".gpuTimeOverBaseline",
                        pair.usual.percentile(SceneTrial.Round::gpuMillis, 50)
                                / pair.baseline.percentile(SceneTrial.Round::gpuMillis, 50)));
    }

    private void reportLane(Lane<SceneTrial.Round> lane) {
        if (lane.failure() != null) {
            out.printf("  %-26s failed: %s%n", lane.name, lane.failure());
            return;
        }
        out.printf(
                "  %-26s %28s %,7.0f %9.3f %9.3f %9.3f %9.3f%n",
                lane.name,
                figures.put(lane.name + ".framesPerSecond", rate(lane)),
                figures.put(
                        lane.name + ".timedFrames",
                        lane.rounds().stream()
                                .mapToInt(round -> round.frameMillis().size())
                                .sum()),
                figures.put(lane.name + ".p50Millis", lane.percentile(SceneTrial.Round::frameMillis, 50)),
                figures.put(lane.name + ".p99Millis", lane.percentile(SceneTrial.Round::frameMillis, 99)),
                figures.put(lane.name + ".gpuP50Millis", lane.percentile(SceneTrial.Round::gpuMillis, 50)),
                figures.put(lane.name + ".gpuP99Millis", lane.percentile(SceneTrial.Round::gpuMillis, 99)));
        for (Counter counter : SHOWN) {
            String key = counter.key();
            figures.put(
                    lane.name + "." + key + "PerFrame",
                    lane.ratio(round -> round.counted().getOrDefault(key, 0L), SceneTrial.Round::frames)
                            .mean());
        }
    }

    private static Spread rate(Lane<SceneTrial.Round> lane) {
        return lane.ratio(SceneTrial.Round::frames, round -> round.nanos() / 1e9);
    }
}
