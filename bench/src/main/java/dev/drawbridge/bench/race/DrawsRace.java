package dev.drawbridge.bench.race;

import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Shape;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** The cost of a draw of each shape through Drawbridge, with and without merging, beside a hand-written loop and bgfx. */
public final class DrawsRace {
    /** The shapes and contestants that take part. An empty set stands for all. */
    public record Field(Set<Shape> shapes, Set<Rival> rivals) {
        public Field {
            shapes = shapes.isEmpty() ? EnumSet.allOf(Shape.class) : EnumSet.copyOf(shapes);
            rivals = rivals.isEmpty() ? EnumSet.allOf(Rival.class) : EnumSet.copyOf(rivals);
        }
    }

    private DrawsRace() {}

    public static void run(Field field, Settings settings, Duration time, Figures figures, PrintWriter out) {
        run(DrawList.USUAL, field, settings, time, figures, out);
    }

    static void run(DrawList list, Field field, Settings settings, Duration time, Figures figures, PrintWriter out) {
        try (Race race = new Race(settings, time, figures)) {
            out.printf("%nOne draw of %,d a frame on %s, in ns%n", list.draws(), race.device);
            Map<Rival, Worker> workers = new EnumMap<>(Rival.class);
            field.rivals.forEach(rival -> workers.put(rival, race.newWorker()));
            Map<Shape, Map<Rival, Lane<DrawTrial.Round>>> heats = new EnumMap<>(Shape.class);
            for (Shape shape : field.shapes) {
                Map<Rival, Lane<DrawTrial.Round>> heat = new EnumMap<>(Rival.class);
                workers.forEach((rival, worker) -> heat.put(
                        rival,
                        DrawTrial.enter(
                                race, shape + "." + rival, worker, rival.entrant(list, settings, race.device), shape)));
                heats.put(shape, heat);
            }
            race.run();

            DrawsReport report = new DrawsReport(figures);
            heats.forEach((shape, heat) -> {
                Map<Rival, DrawTrial.Cost> costs = new EnumMap<>(Rival.class);
                heat.forEach((rival, lane) -> costs.put(rival, DrawTrial.cost(lane, figures)));
                report.add(shape, costs);
            });
            report.finish(field.rivals, out);
        }
    }
}
