package dev.drawbridge.plan;

import dev.drawbridge.Recorder;
import dev.drawbridge.spi.device.Encoder;

/** Gives each run of draws that count for one query, in one pass, a counter of the device's. */
public final class SampleCounts {
    private static final int RESET_AT_ONCE = 64;

    private final OpStream outer;
    private final OpStream inner;

    /** The query of each counter in use, or {@link Recorder#NO_QUERY} once that has been reset. */
    private final int[] queries = new int[Encoder.COUNTERS];

    private int used;
    private int runningQuery = Recorder.NO_QUERY;
    private boolean inOpenPass;

    SampleCounts(OpStream outer, OpStream inner) {
        this.outer = outer;
        this.inner = inner;
    }

    public int used() {
        return used;
    }

    public int queryOf(int counter) {
        return queries[counter];
    }

    /** Drops what has been counted for a query so far. */
    public void discard(int query) {

        if (runningQuery == query) {
            countFor(Recorder.NO_QUERY);
        }
        for (int counter = 0; counter < used; counter++) {
            if (queries[counter] == query) {
                queries[counter] = Recorder.NO_QUERY;
            }
        }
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
                outer.op(Op.RESET_COUNTERS, used, RESET_AT_ONCE);
            }
            inner.op(Op.BEGIN_COUNT, used);
            queries[used++] = query;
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

    /** The counters have been added to their queries. */
    public void free() {
        used = 0;
    }
}
