package dev.drawbridge.bench.race;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import dev.drawbridge.bench.scene.Scene;
import dev.drawbridge.memory.GuestMemory;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** Plays a show, first as fast as it goes, and then a frame at a time for their times. */
record SceneTrial(Show show, Settings settings) implements Trial<SceneTrial.Round> {

    /**
     * What a round took.
     *
     * @param firstPicture a checksum of the show's first step, since no two trials get equally far
     */
    record Round(
            int firstPicture,
            long frames,
            long nanos,
            Map<String, Long> counted,
            List<Double> frameMillis,
            List<Double> gpuMillis)
            implements Serializable {}

    @Override
    public Round run(Held held, long nanos) {
        return held.get(this, Playing.class, () -> new Playing(show, settings.options()))
                .round(nanos);
    }

    private static final class Playing implements AutoCloseable {
        private final Drawbridge bridge;
        private final FrameClock clock;
        private final Scene scene;
        private final int firstPicture;
        private int steps;

        Playing(Show show, Options options) {
            GuestMemory memory = GuestMemory.create();
            bridge = Drawbridge.builder(memory).options(options).open();
            try {
                clock = new FrameClock(memory, bridge);
                scene = show.create(memory, bridge, clock);
                scene.recordFrame(steps++);
                firstPicture = scene.picture().checksum();
            } catch (RuntimeException e) {
                bridge.close();
                throw e;
            }
        }

        Round round(long nanos) {
            Map<String, Long> countsBefore = bridge.totals().asMap();
            long framesBefore = clock.frames();
            long start = System.nanoTime();
            playFor(nanos / 3);
            clock.finish();
            long tookNanos = System.nanoTime() - start;
            long frames = clock.frames() - framesBefore;
            Map<String, Long> counted =
                    Totals.counted(countsBefore, bridge.totals().asMap());

            clock.startTiming();
            playFor(nanos * 2 / 3);
            clock.stopTiming();
            return new Round(firstPicture, frames, tookNanos, counted, clock.frameMillis(), clock.gpuMillis());
        }

        private void playFor(long nanos) {
            long start = System.nanoTime();
            do {
                scene.recordFrame(steps++);
            } while (System.nanoTime() - start < nanos);
        }

        @Override
        public void close() {
            bridge.close();
        }
    }
}
