package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/**
 * Places bindings that the device cannot read as they lie, and keeps what it has converted until those bytes are written. Bytes
 * that were rewritten in the open batch are likely to be again, so theirs is kept only for that batch.
 */
public final class Conversions implements Resident {
    /** Outdated results leave no room for others, so beyond either limit all are forgotten. */
    private static final long MAX_KEPT_BYTES = 256 << 20;

    private static final int MAX_KEPT_RANGES = 1 << 19;

    public final Remapper remapper;
    private final Staging drawData;
    private final BufferPool pool;
    private final Batches batches;
    private final MemoryBudget budget;
    private final boolean keeps;
    private final Tally tally;

    private final ConvertedRanges passing = new ConvertedRanges();
    private final ConvertedRanges kept = new ConvertedRanges();
    private final SharedVertices passingVertices;
    private final SharedVertices keptVertices;
    private final Staging keptRoom;
    private final ObjectArrayList<Buffer> keptChunks = new ObjectArrayList<>();
    private long keptBytes;
    private long lastUse;

    Conversions(
            Remapper remapper,
            Staging drawData,
            BufferPool pool,
            Plan plan,
            Batches batches,
            MemoryBudget budget,
            Options options,
            Tally tally) {
        this.remapper = remapper;
        this.drawData = drawData;
        this.pool = pool;
        this.batches = batches;
        this.budget = budget;
        this.tally = tally;
        keeps = options.get(Option.KEPT_CONVERSIONS);
        keptRoom = new Staging(pool, keptChunks::add, plan, batches, options.get(Option.STAGING_BYTES));
        passingVertices = new SharedVertices(remapper, drawData, plan, batches);
        keptVertices = new SharedVertices(remapper, keptRoom, plan, batches);
    }

    /** Points a slice at so many bytes, which are whole words, made from those that a binding consumes. */
    public void place(BufferBinding binding, ByteMap map, long bytes, int alignment, Cause cause, Slice slice) {
        Span span = binding.span;
        if (!keeps || binding.inline != null || span.extents() > 1) {
            remapper.convert(binding, map, bytes, alignment, cause, drawData, slice);
            return;
        }
        if (lastUse != batches.open()) {
            lastUse = batches.open();
            passing.clear();
            passingVertices.clear();
        }
        BackingState backing = BackingState.of(span.backing(0));
        WriteClock clock = backing.clock();
        long start = span.start(0);
        long end = span.end(0);
        backing.collect(start, end);
        long batchStart = clock.before(lastUse);
        if (kept.take(clock, start, end, map, bytes, alignment, slice)
                || passing.take(clock, start, end, map, bytes, alignment, slice)) {
            tally.count(Counter.CONVERSION_REUSES);
            return;
        }
        boolean shares = SharedVertices.suits(bytes, slice);
        if (shares
                && (keptVertices.take(clock, start, end, map, bytes, slice)
                        || passingVertices.take(clock, start, end, map, bytes, slice))) {
            tally.count(Counter.CONVERSION_REUSES);
            return;
        }
        boolean rests = clock.isUnchangedSince(batchStart, start, end);
        if (rests && (keptBytes > MAX_KEPT_BYTES || kept.size() == MAX_KEPT_RANGES)) {
            destroy();
        }
        SharedVertices vertices = rests ? keptVertices : passingVertices;
        try {
            if (!shares || !vertices.grow(binding, clock, map, bytes, cause, slice)) {
                remapper.convert(binding, map, bytes, alignment, cause, rests ? keptRoom : drawData, slice);
                (rests ? kept : passing).add(clock, start, end, map, slice);
                if (shares) {
                    vertices.add(clock, slice);
                }
            }
        } finally {
            charge();
        }
    }

    void endBatch() {
        keptRoom.upload();
    }

    private void charge() {
        long grown = keptRoom.takeGrowth();
        if (keptBytes == 0 && grown > 0) {
            budget.add(this);
        }
        keptBytes += grown;
        budget.charge(grown);
    }

    /** Forgets what is kept. The open batch can still use it. */
    void destroy() {
        budget.remove(this);
        keptBytes = 0;
        kept.clear();
        keptVertices.clear();
        keptRoom.release();
        keptChunks.forEach(pool::giveBack);
        keptChunks.clear();
    }

    @Override
    public long residentBytes() {
        return keptBytes;
    }

    @Override
    public long lastUse() {
        return lastUse;
    }
}
