package dev.drawbridge.bench.race;

import dev.drawbridge.Option;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Draws;
import dev.drawbridge.bench.scene.Shape;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The cost of a draw through Drawbridge, with and without merging, beside a hand-written loop and bgfx. */
public final class DrawsRace {
    private record Heat(
            Shape shape,
            Lane<DrawTrial.Round> library,
            Lane<DrawTrial.Round> unmerged,
            Lane<DrawTrial.Round> hand,
            Lane<DrawTrial.Round> bgfx) {}

    private DrawsRace() {}

    public static void run(Settings settings, Duration time, Figures figures, PrintWriter out) {
        run(DrawList.USUAL, settings, time, figures, out);
    }

    static void run(DrawList list, Settings settings, Duration time, Figures figures, PrintWriter out) {
        try (Race race = new Race(settings, time, figures)) {
            List<Worker> workers = Stream.generate(race::newWorker).limit(4).toList();
            String device = race.device;
            out.printf(
                    "%nOne draw of %,d a frame on %s, in ns: the mean (least-most) of %d rounds%n",
                    list.draws(), device, Race.ROUNDS);
            Entrant library = new Entrant.Library(list, Draws.USUAL_RAM_BYTES, settings);
            Entrant unmerged = new Entrant.Library(list, Draws.USUAL_RAM_BYTES, settings.with("mergeDraws=off"));
            Entrant hand =
                    new Entrant.HandWritten(list, device, settings.options().get(Option.VALIDATION));
            Entrant bgfx = new Entrant.Bgfx(list, device);
            List<Heat> heats = new ArrayList<>();
            for (Shape shape : Shape.values()) {
                heats.add(new Heat(
                        shape,
                        race.add(shape + ".drawbridge", workers.get(0), new DrawTrial(library, shape)),
                        race.add(shape + ".unmerged", workers.get(1), new DrawTrial(unmerged, shape)),
                        race.add(shape + ".handWritten", workers.get(2), new DrawTrial(hand, shape)),
                        race.add(shape + ".bgfx", workers.get(3), new DrawTrial(bgfx, shape))));
            }
            // Only the library has much Java that runs once a frame.
            race.drill("drill.drawbridge", workers.get(0), DrawTrial.drill(settings));
            race.drill("drill.unmerged", workers.get(1), DrawTrial.drill(settings.with("mergeDraws=off")));
            race.run();

            DrawTrial.printHeading(out);
            for (Heat heat : heats) {
                Stream.of(heat.library, heat.unmerged, heat.hand, heat.bgfx)
                        .forEach(lane -> DrawTrial.report(lane, figures, out));
            }
            out.printf("%n  %-30s %28s %28s%n", "CPU time", "over hand-written", "speed-up over bgfx");
            compare(heats, Heat::library, "", figures, out);
            compare(heats, Heat::unmerged, "Unmerged", figures, out);
            out.println("The worst over hand-written is of the shapes that change state.");
        }
    }

    /** A failed lane makes its ratios NaN, and so the worst. */
    private static void compare(
            List<Heat> heats,
            Function<Heat, Lane<DrawTrial.Round>> ours,
            String suffix,
            Figures figures,
            PrintWriter out) {
        String row = "  %-30s %28.2f %28.2f%n";
        double worstOverHand = 0;
        double worstSpeedup = Double.POSITIVE_INFINITY;
        for (Heat heat : heats) {
            Lane<DrawTrial.Round> lane = ours.apply(heat);
            double nanos = DrawTrial.cpuNanos(lane);
            double overHand = figures.put(lane.name + ".cpuOverHandWritten", nanos / DrawTrial.cpuNanos(heat.hand));
            double speedup = figures.put(lane.name + ".speedupOverBgfx", DrawTrial.cpuNanos(heat.bgfx) / nanos);
            out.printf(row, lane.name, overHand, speedup);
            if (heat.shape != Shape.SAME_STATE) {
                worstOverHand = Math.max(worstOverHand, overHand);
            }
            worstSpeedup = Math.min(worstSpeedup, speedup);
        }
        out.printf(
                row,
                "worst",
                figures.put("worstCpuOverHandWritten" + suffix, worstOverHand),
                figures.put("worstSpeedupOverBgfx" + suffix, worstSpeedup));
    }
}
