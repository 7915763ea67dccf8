package dev.drawbridge.bench.race;

import dev.drawbridge.bench.race.DrawTrial.Cost;
import dev.drawbridge.bench.scene.Shape;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The ratios of the draws race, and its table. A contestant that failed or stayed out makes its ratios NaN, and so the worst. */
final class DrawsReport {
    private static final Spread UNKNOWN = new Spread(Double.NaN, Double.NaN, Double.NaN);
    private static final Cost ABSENT = new Cost(UNKNOWN, UNKNOWN, UNKNOWN, Double.NaN, Double.NaN);

    /** Of Drawbridge, beside its peers. */
    private record Standing(double cpuOverHand, double callerOverHand, double speedupOverBgfx, double allocatedBytes) {
        Standing worse(Standing other) {
            return new Standing(
                    Math.max(cpuOverHand, other.cpuOverHand),
                    Math.max(callerOverHand, other.callerOverHand),
                    Math.min(speedupOverBgfx, other.speedupOverBgfx),
                    Math.max(allocatedBytes, other.allocatedBytes));
        }

        String cells() {
            return " |" + cell(cpuOverHand, 2) + cell(callerOverHand, 2) + cell(speedupOverBgfx, 2)
                    + cell(allocatedBytes, 2);
        }
    }

    private record Row(Map<Rival, Cost> costs, Standing standing) {}

    private final Figures figures;
    private final Map<Shape, Row> rows = new EnumMap<>(Shape.class);

    DrawsReport(Figures figures) {
        this.figures = figures;
    }

    void add(Shape shape, Map<Rival, Cost> costs) {
        compare(shape, Rival.DRAWBRIDGE, costs);
        rows.put(shape, new Row(costs, compare(shape, Rival.UNMERGED, costs)));
    }

    /** Keeps the worst figures and prints the table. */
    void finish(Set<Rival> rivals, PrintWriter out) {
        Standing worst = rows.values().stream()
                .map(Row::standing)
                .reduce(Standing::worse)
                .orElseThrow();
        figures.put("shapes", rows.keySet().stream().map(Shape::toString).collect(Collectors.joining(",")));
        for (String suffix : new String[] {"", "Unmerged"}) {
            figures.put("worstCpuOverHandWritten" + suffix, worst.cpuOverHand);
            figures.put("worstSpeedupOverBgfx" + suffix, worst.speedupOverBgfx);
        }
        figures.put("worstCallerOverHandWritten", worst.callerOverHand);
        figures.put("worstAllocatedBytes", worst.allocatedBytes);
        double mix = figures.put("mixOverPlainest", unmergedNanos(Shape.GAME_MIX) / unmergedNanos(Shape.NEW_TEXTURES));

        out.printf("%-14s", "");
        rivals.forEach(rival -> out.printf(" |%21s", rival));
        out.printf(" |%28s |%14s%n%-14s", "unmerged, beside the peers", "noise, %", "");
        rivals.forEach(rival -> out.printf(" |%7s%7s%7s", "CPU", "caller", "wall"));
        out.printf(" |%7s%7s%7s%7s |%7s%7s%n", "CPU", "caller", "bgfx", "bytes", "spread", "JIT");
        rows.forEach((shape, row) -> print(shape, row, out));
        out.printf("%-" + (14 + 23 * rivals.size()) + "s%s%n", "worst", worst.cells());
        out.println(
                "Beside the peers: CPU and caller over hand-written, speed-up over bgfx, and Java bytes allocated.");
        out.println(
                "Noise, of the noisiest contestant: its slowest round less its fastest, and its compilers, over CPU.");
        out.printf(
                "%s over %s: %s%n",
                Shape.GAME_MIX, Shape.NEW_TEXTURES, cell(mix, 2).strip());
    }

    private Standing compare(Shape shape, Rival rival, Map<Rival, Cost> costs) {
        Cost ours = costs.getOrDefault(rival, ABSENT);
        Cost hand = costs.getOrDefault(Rival.HAND_WRITTEN, ABSENT);
        Cost bgfx = costs.getOrDefault(Rival.BGFX, ABSENT);
        String name = shape + "." + rival;
        double nanos = ours.cpuNanos().mean();
        return new Standing(
                figures.put(
                        name + ".cpuOverHandWritten", nanos / hand.cpuNanos().mean()),
                figures.put(
                        name + ".callerOverHandWritten",
                        ours.callerNanos().mean() / hand.callerNanos().mean()),
                figures.put(name + ".speedupOverBgfx", bgfx.cpuNanos().mean() / nanos),
                ours.allocatedBytes());
    }

    private double unmergedNanos(Shape shape) {
        Row row = rows.get(shape);
        return (row == null ? ABSENT : row.costs.getOrDefault(Rival.UNMERGED, ABSENT))
                .cpuNanos()
                .mean();
    }

    private static void print(Shape shape, Row row, PrintWriter out) {
        out.printf("%-14s", shape);
        double spread = 0;
        double compiling = 0;
        for (Cost cost : row.costs.values()) {
            Spread cpu = cost.cpuNanos();
            out.print(" |" + cell(cpu.mean(), 0) + cell(cost.callerNanos().mean(), 0)
                    + cell(cost.wallNanos().mean(), 0));
            spread = Math.max(spread, (cpu.most() - cpu.least()) / cpu.mean());
            compiling = Math.max(compiling, cost.compilerNanos() / cpu.mean());
        }
        out.println(row.standing.cells() + " |" + cell(100 * spread, 0) + cell(100 * compiling, 0));
    }

    private static String cell(double value, int decimals) {
        return Double.isFinite(value) ? (" %6." + decimals + "f").formatted(value) : "      -";
    }
}
