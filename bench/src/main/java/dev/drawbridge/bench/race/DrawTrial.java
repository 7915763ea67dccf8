package dev.drawbridge.bench.race;

import dev.drawbridge.Counter;
import dev.drawbridge.bench.peer.Contestant;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Draws;
import dev.drawbridge.bench.scene.Shape;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Draws one shape, first for CPU time and then for wall time, and checks the last frame.
 *
 * <p>A driver may spin while it waits for the GPU, which would make the fastest contestant look as costly as the GPU is
 * slow. So the first part naps instead. A nap can leave the GPU idle, so the second part lets the driver wait.
 */
record DrawTrial(Entrant entrant, Shape shape) implements Trial<DrawTrial.Round> {
    private static final long NAP_NANOS = 500_000;

    /** The JVM compiles a method after some thousands of calls. Short frames bring that forward for what runs once a frame. */
    static DrawTrial drill(Settings settings) {
        return new DrawTrial(
                new Entrant.Library(new DrawList(200, 4), Draws.USUAL_RAM_BYTES, settings), Shape.NEW_TEXTURES);
    }

    /**
     * What a round took.
     *
     * @param callerNanos the time that the calling thread spent recording and submitting
     */
    record Round(
            long draws,
            long cpuNanos,
            long callerNanos,
            long compilerNanos,
            long allocatedBytes,
            Map<String, Long> counted,
            long wallDraws,
            long wallNanos)
            implements Serializable {}

    @Override
    public Round run(Held held, long nanos) {
        Contestant contestant = held.get(entrant, Contestant.class, entrant::open);
        long draws = entrant.list().draws();
        Map<String, Long> countsBefore = contestant.counters();
        long compilerBefore = Totals.compilerNanos();
        long cpuBefore = Totals.cpuNanos();
        Map<Long, Long> allocatedBefore = Totals.allocatedBytes();
        long callerNanos = 0;
        int frames = 0;
        for (long start = System.nanoTime(); frames == 0 || System.nanoTime() - start < nanos * 3 / 4; frames++) {
            while (!contestant.hasRoom()) {
                LockSupport.parkNanos(NAP_NANOS);
            }
            long began = System.nanoTime();
            contestant.draw(shape, frames);
            callerNanos += System.nanoTime() - began;
        }
        long allocatedBytes = Totals.allocatedSince(allocatedBefore);
        contestant.finish();
        long cpuNanos = Totals.cpuNanos() - cpuBefore;
        long compilerNanos = Totals.compilerNanos() - compilerBefore;
        Map<String, Long> counted = Totals.counted(countsBefore, contestant.counters());

        int wallFrames = 0;
        long start = System.nanoTime();
        for (; wallFrames == 0 || System.nanoTime() - start < nanos / 4; wallFrames++) {
            contestant.awaitRoom();
            contestant.draw(shape, frames + wallFrames);
        }
        contestant.finish();
        long wallNanos = System.nanoTime() - start;

        long wrong = contestant.picture().differingPixels(entrant.list().expected(shape, frames + wallFrames - 1));
        if (wrong > 0) {
            throw new IllegalStateException("%,d pixels are wrong".formatted(wrong));
        }
        return new Round(
                frames * draws,
                cpuNanos,
                callerNanos,
                compilerNanos,
                allocatedBytes,
                counted,
                wallFrames * draws,
                wallNanos);
    }

    static double cpuNanos(Lane<Round> lane) {
        return lane.ratio(Round::cpuNanos, Round::draws).mean();
    }

    static void printHeading(PrintWriter out) {
        out.printf(
                "  %-30s %28s %28s %9s %9s %7s %7s%n",
                "", "CPU, all threads", "wall", "caller", "compiler", "bytes", "merged");
    }

    /** Prints a lane's figures for one draw, and keeps them. */
    static void report(Lane<Round> lane, Figures figures, PrintWriter out) {
        if (lane.failure() != null) {
            out.printf("  %-30s failed: %s%n", lane.name, lane.failure());
            return;
        }
        out.printf(
                "  %-30s %28s %28s %,9.1f %,9.1f %7.3f %6.0f%%%n",
                lane.name,
                figures.put(lane.name + ".cpuNanos", lane.ratio(Round::cpuNanos, Round::draws)),
                figures.put(lane.name + ".wallNanos", lane.ratio(Round::wallNanos, Round::wallDraws)),
                figures.put(lane.name + ".callerNanos", lane.ratio(Round::callerNanos, Round::draws))
                        .mean(),
                figures.put(
                        lane.name + ".compilerNanos",
                        lane.ratio(Round::compilerNanos, Round::draws).mean()),
                figures.put(
                        lane.name + ".allocatedBytes",
                        lane.ratio(Round::allocatedBytes, Round::draws).mean()),
                100
                        * figures.put(
                                lane.name + ".mergedShare",
                                lane.ratio(
                                                round -> round.counted().getOrDefault(Counter.MERGED_DRAWS.key(), 0L),
                                                Round::draws)
                                        .mean()));
    }
}
