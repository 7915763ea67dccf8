package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.OutOfMemory;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes room when the device has run out of memory. A command allocates all that it needs before it plans its own
 * effect, so one that failed can simply be run again.
 */
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    private final Batches batches;
    private final Submitter submitter;
    private final Coherence coherence;
    private final Tally tally;

    Recovery(Batches batches, Submitter submitter, Coherence coherence, Tally tally) {
        this.batches = batches;
        this.submitter = submitter;
        this.coherence = coherence;
        this.tally = tally;
    }

    void run(Runnable work) {
        try {
            work.run();
        } catch (OutOfMemory shortage) {
            makeRoom(shortage);
            work.run();
        }
    }

    <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemory shortage) {
            makeRoom(shortage);
            return work.get();
        }
    }

    /** For the steps of an unmap or a close, which cannot be left undone. */
    void runOrLose(Runnable work) {
        try {
            run(work);
        } catch (OutOfMemory shortage) {
            throw batches.lose(shortage);
        }
    }

    /** Each step may itself need memory, and the next may free some all the same. The cheapest come first. */
    void makeRoom(OutOfMemory shortage) {
        LOG.warn("{}; evicting all that can be", shortage.getMessage());
        tally.count(Counter.MEMORY_SHORTAGES);
        attempt(this::release);
        attempt(() -> coherence.evictAll(false));
        attempt(this::finish);
        attempt(() -> coherence.evictAll(true));
        attempt(this::finish);
        coherence.restartCommand();
    }

    private void finish() {
        submitter.submit();
        batches.send(true);
        release();
    }

    private void release() {
        batches.awaitSent();
        submitter.reclaim();
        coherence.trimPools();
    }

    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (OutOfMemory again) {
            LOG.debug("making room needed memory too", again);
        }
    }
}
