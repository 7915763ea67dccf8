package dev.drawbridge.engine;

import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Span;
import java.util.BitSet;

/** Timestamps and their copies. */
final class Queries {
    private final Plan plan;
    private final Coherence coherence;
    private final BitSet stored = new BitSet(Limits.QUERIES);
    private final Slice results = new Slice();

    Queries(Plan plan, Coherence coherence) {
        this.plan = plan;
        this.coherence = coherence;
    }

    void timestamp(int query) {
        plan.timestamp(query);
        stored.set(query);
    }

    void copy(int firstQuery, int queryCount, Span destination) {
        coherence.staging.reserve(destination.bytes(), Long.BYTES, results);
        int end = firstQuery + queryCount;
        for (int query = firstQuery; query < end; ) {
            long offset = results.offset + (long) (query - firstQuery) * Long.BYTES;
            // The device would wait for ever for a query that was never stored.
            int count = Math.min(end, stored.nextClearBit(query)) - query;
            if (count == 0) {
                results.buffer().mapped().putLong((int) offset, 0);
            } else {
                plan.copyQueries(query, count, results.buffer(), offset);
            }
            query += Math.max(1, count);
        }
        coherence.transfers.store(results, destination);
    }
}
