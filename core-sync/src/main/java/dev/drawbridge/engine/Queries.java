package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Recorder;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.Placement;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Queries and their copies. A timestamp is in the device's query of the same number. A count is in a buffer, but for
 * what the device's counters still hold; those are <em>folded</em> in when they run out or a copy needs them.
 */
final class Queries {
    private final Device device;
    private final Plan plan;
    private final Coherence coherence;
    private final Kernel adder;
    private final int samplesPerPixel;
    private final int alignment;

    private final BitSet timestamps = new BitSet(Limits.QUERIES);
    private final BitSet counted = new BitSet(Limits.QUERIES);
    private final Slice results = new Slice();
    private final Slice counters = new Slice();
    private final Slice owners = new Slice();
    private @Nullable Slice sums;

    Queries(Device device, Plan plan, Programs programs, Coherence coherence, Paths paths) {
        this.device = device;
        this.plan = plan;
        this.coherence = coherence;
        adder = new Kernel(programs, plan, "count.comp");
        samplesPerPixel = paths.renderScale * paths.renderScale;
        alignment = Math.max(Long.BYTES, paths.device.storageAlignmentBytes());
    }

    void timestamp(int query) {
        reset(query);
        plan.timestamp(query);
        timestamps.set(query);
    }

    void reset(int query) {
        timestamps.clear(query);
        counted.clear(query);
        plan.counts.discard(query);
    }

    void checkCanCount() {
        if (!device.supports(Feature.EXACT_SAMPLE_COUNTS)) {
            throw new BadCommandException("the draw has an occlusion query, but this device cannot count pixels");
        }
    }

    /** Comes before each draw that counts. */
    void freeACounter() {
        if (plan.counts.used() == Encoder.COUNTERS) {
            fold();
        }
    }

    void copy(int firstQuery, int queryCount, Span destination) {
        int end = firstQuery + queryCount;
        if (haveCounters(firstQuery, end)) {
            fold();
        }
        coherence.staging.reserve(destination.bytes(), Long.BYTES, results);
        for (int query = firstQuery, count; query < end; query += count) {
            long offset = results.offset + (long) (query - firstQuery) * Long.BYTES;
            if (timestamps.get(query)) {
                count = Math.min(end, timestamps.nextClearBit(query)) - query;
                plan.copyQueries(query, count, results.buffer(), offset);
            } else if (counted.get(query)) {
                count = Math.min(end, counted.nextClearBit(query)) - query;
                plan.copy(
                        sums().buffer(),
                        (long) query * Long.BYTES,
                        results.buffer(),
                        offset,
                        (long) count * Long.BYTES);
            } else {
                count = 1;
                results.buffer().mapped().putLong((int) offset, 0);
            }
        }
        coherence.transfers.store(results, destination);
    }

    private boolean haveCounters(int firstQuery, int end) {
        for (int counter = 0; counter < plan.counts.used(); counter++) {
            if (firstQuery <= plan.counts.queryOf(counter) && plan.counts.queryOf(counter) < end) {
                return true;
            }
        }
        return false;
    }

    private void fold() {
        adder.prepare();
        int used = plan.counts.used();
        coherence.staging.reserve((long) used * Long.BYTES, alignment, counters);
        coherence.staging.reserve((long) used * Integer.BYTES, alignment, owners);
        for (int counter = 0; counter < used; counter++) {
            int query = plan.counts.queryOf(counter);
            int owner = query == Recorder.NO_QUERY ? -1 : 2 * query + (counted.get(query) ? 1 : 0);
            owners.buffer().mapped().putInt((int) owners.offset + counter * Integer.BYTES, owner);
        }
        plan.copyCounters(counters);
        adder.push(0, used, samplesPerPixel)
                .bind(0, counters)
                .bind(1, owners)
                .bind(2, sums())
                .run(used);
        for (int counter = 0; counter < used; counter++) {
            if (plan.counts.queryOf(counter) != Recorder.NO_QUERY) {
                counted.set(plan.counts.queryOf(counter));
            }
        }
        plan.counts.free();
    }

    private Slice sums() {
        if (sums == null) {
            Buffer buffer = Buffer.temporary(device, Limits.QUERIES * Long.BYTES, Placement.DEVICE, false);
            sums = new Slice();
            sums.set(buffer, 0, buffer.bytes);
        }
        return sums;
    }

    void close() {
        if (sums != null) {
            sums.buffer().destroy();
        }
    }
}
