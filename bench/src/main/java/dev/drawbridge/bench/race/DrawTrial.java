package dev.drawbridge.bench.race;

import dev.drawbridge.Counter;
import dev.drawbridge.bench.peer.Contestant;
import dev.drawbridge.bench.scene.DrawScript;
import dev.drawbridge.bench.scene.ExpectedPicture;
import dev.drawbridge.bench.scene.Shape;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Draws one shape, first for wall time and then, with warm caches, for CPU time, and checks the last frame.
 *
 * <p>A driver may spin while it waits for the GPU, which would make the fastest contestant look as costly as the GPU is
 * slow. So the second part naps instead. A nap can leave the GPU idle, so the first part lets the driver wait.
 *
 * @param draws in a frame
 */
record DrawTrial(Entrant entrant, Shape shape, int draws) implements Trial<DrawTrial.Round> {
    private static final long NAP_NANOS = 1_000_000;
    private static final int DRILL_DRAWS = 200;

    /**
     * What a round took.
     *
     * @param callerNanos the CPU time of the calling thread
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

    /** A lane's figures for one draw. All are NaN after a failure. */
    record Cost(Spread cpuNanos, Spread callerNanos, Spread wallNanos, double compilerNanos, double allocatedBytes) {}

    /**
     * Adds a lane with its drill. The JVM compiles a method after some thousands of calls, and the drill's short frames
     * bring that forward for what runs once a frame.
     */
    static Lane<Round> enter(Race race, String name, Worker worker, Entrant entrant, Shape shape) {
        int draws = entrant.list().draws();
        race.drill("drill." + name, worker, new DrawTrial(entrant, shape, Math.min(draws, DRILL_DRAWS)));
        return race.add(name, worker, new DrawTrial(entrant, shape, draws));
    }

    @Override
    public Round run(Held held, long nanos) {
        Contestant contestant = held.get(entrant, Contestant.class, entrant::open);
        DrawScript script = new DrawScript(entrant.list(), shape, draws);

        int wallFrames = 0;
        long start = System.nanoTime();
        for (; wallFrames == 0 || System.nanoTime() - start < nanos / 5; wallFrames++) {
            contestant.awaitRoom();
            contestant.draw(script, wallFrames);
        }
        contestant.finish();
        long wallNanos = System.nanoTime() - start;

        Map<String, Long> countsBefore = contestant.counters();
        Map<Long, Long> allocatedBefore = Totals.allocatedBytes();
        long compilerBefore = Totals.compilerNanos();
        long cpuBefore = Totals.cpuNanos();
        long callerBefore = Totals.callerNanos();
        int frames = drawAndNap(contestant, script, wallFrames, nanos * 4 / 5);
        long callerNanos = Totals.callerNanos() - callerBefore;
        long cpuNanos = Totals.cpuNanos() - cpuBefore;
        long compilerNanos = Totals.compilerNanos() - compilerBefore;
        long allocatedBytes = Totals.allocatedSince(allocatedBefore);

        long wrong = contestant.picture().differingPixels(ExpectedPicture.of(script, wallFrames + frames - 1));
        if (wrong > 0) {
            throw new IllegalStateException("%,d pixels are wrong".formatted(wrong));
        }
        return new Round(
                (long) frames * draws,
                cpuNanos,
                callerNanos,
                compilerNanos,
                allocatedBytes,
                Totals.counted(countsBefore, contestant.counters()),
                (long) wallFrames * draws,
                wallNanos);
    }

    /** Returns the number of frames, once no thread has work left for them. */
    private static int drawAndNap(Contestant contestant, DrawScript script, int firstFrame, long nanos) {
        int frames = 0;
        for (long start = System.nanoTime(); frames == 0 || System.nanoTime() - start < nanos; frames++) {
            while (!contestant.hasRoom()) {
                LockSupport.parkNanos(NAP_NANOS);
            }
            contestant.draw(script, firstFrame + frames);
        }
        while (!contestant.hasSettled()) {
            LockSupport.parkNanos(NAP_NANOS);
        }
        return frames;
    }

    /** Works out a lane's figures, and keeps them. */
    static Cost cost(Lane<Round> lane, Figures figures) {
        Cost cost = new Cost(
                figures.put(lane.name + ".cpuNanos", lane.ratio(Round::cpuNanos, Round::draws)),
                figures.put(lane.name + ".callerNanos", lane.ratio(Round::callerNanos, Round::draws)),
                figures.put(lane.name + ".wallNanos", lane.ratio(Round::wallNanos, Round::wallDraws)),
                figures.put(
                        lane.name + ".compilerNanos",
                        lane.ratio(Round::compilerNanos, Round::draws).mean()),
                figures.put(
                        lane.name + ".allocatedBytes",
                        lane.ratio(Round::allocatedBytes, Round::draws).mean()));
        figures.put(
                lane.name + ".mergedShare",
                lane.ratio(round -> round.counted().getOrDefault(Counter.MERGED_DRAWS.key(), 0L), Round::draws)
                        .mean());
        return cost;
    }
}
