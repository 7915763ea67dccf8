package dev.drawbridge.plan;

import dev.drawbridge.Recorder;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.device.Encoder;
import java.util.Arrays;

/** Gives each run of draws that count for one query, in one pass, a counter of the device's. */
public final class SampleCounts {
    public static final int NONE = -1;

    private static final int RESET_AT_ONCE = 64;

    private final Stages stages;
    private final OpStream inner;

    /** Each query's counters since it was reset form a chain, from the latest back. */
    private final int[] latest = new int[Limits.QUERIES];

    private final int[] earlier = new int[Encoder.COUNTERS];

    private int used;
    private int copied;
    private int runningQuery = Recorder.NO_QUERY;
    private boolean inOpenPass;

    SampleCounts(Stages stages, OpStream inner) {
        this.stages = stages;
        this.inner = inner;
        free();
    }

    public int used() {
        return used;
    }

    /** Returns the last counter of a query, or {@link #NONE}. */
    public int latest(int query) {
        return latest[query];
    }

    /** Returns the counter of the same query before this one, or {@link #NONE}. */
    public int earlier(int counter) {
        return earlier[counter];
    }

    /** Drops what has been counted for a query so far. */
    public void discard(int query) {
        if (runningQuery == query) {
            countFor(Recorder.NO_QUERY);
        }
        latest[query] = NONE;
    }

    /** Says what the next commands of the open pass count for. A query needs a counter to be free. */
    void countFor(int query) {
        if (query == runningQuery) {
            return;
        }
        if (runningQuery != Recorder.NO_QUERY) {
            inner.op(Op.END_COUNT, used - 1);
        }
        runningQuery = query;
        if (query != Recorder.NO_QUERY) {
            if (used % RESET_AT_ONCE == 0) {
                stages.append().op(Op.RESET_COUNTERS, used, RESET_AT_ONCE);
            }
            inner.op(Op.BEGIN_COUNT, used);
            earlier[used] = latest[query];
            latest[query] = used++;
            inOpenPass = true;
        }
    }

    void endPass() {
        countFor(Recorder.NO_QUERY);
        inOpenPass = false;
    }

    boolean areInOpenPass() {
        return inOpenPass;
    }

    public int copied() {
        return copied;
    }

    /** Later draws count in other counters than those that were copied. */
    void noteCopied() {
        countFor(Recorder.NO_QUERY);
        copied = used;
    }

    /** The counters have been added to their queries. */
    public void free() {
        used = 0;
        copied = 0;
        Arrays.fill(latest, NONE);
    }
}
