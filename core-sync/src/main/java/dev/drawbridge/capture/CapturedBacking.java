package dev.drawbridge.capture;

import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.memory.internal.HostMemory;
import dev.drawbridge.memory.internal.Ownership;
import dev.drawbridge.memory.internal.Watch;
import dev.drawbridge.memory.internal.WriteSink;
import dev.drawbridge.memory.internal.ZeroPages;
import dev.drawbridge.spi.Engine;
import java.nio.ByteBuffer;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** Which bytes of one backing a replay has right, and the records that bring it the others. Offsets are the backing's. */
final class CapturedBacking {
    /** A backing is replayed as banks of this size, so that one which is merely reserved costs nothing. */
    static final int BANK_BYTES = 1 << 30;

    private final HostMemory memory;
    private final RecordWriter out;
    private final LongSupplier newBankId;
    private final Watch watch;
    private final boolean compared;

    /** The id of each bank that has been used, by the offset at which it starts. */
    private final TreeMap<Long, Long> banks = new TreeMap<>();

    /** The bytes whose newest value a replay has: it was sent, or a captured command wrote it. */
    private final ByteSet known = new ByteSet();

    private final WriteSink cpuWrote = known::remove;

    /** In compared mode, the bytes that the GPU may write in place, where a comparison cannot tell who changed them. */
    private final ByteSet ambiguous = new ByteSet();

    /** The fenced bytes that a replay's open batch uses, and those that its submitted ones may still use. */
    final ByteSet inOpenBatch = new ByteSet();

    final ByteSet inFlight = new ByteSet();

    CapturedBacking(HostMemory memory, RecordWriter out, LongSupplier newBankId) {
        this.memory = memory;
        this.out = out;
        this.newBankId = newBankId;
        watch = memory.watch();
        compared = memory.isCompared();
    }

    static long bankStart(long offset) {
        return offset & -BANK_BYTES;
    }

    /** Returns the id of the bank that holds an offset, having announced it if it is new. */
    long bankAt(long offset) {
        return banks.computeIfAbsent(bankStart(offset), start -> {
            long id = newBankId.getAsLong();
            out.begin(Tag.BANK)
                    .number(id)
                    .number(Math.min(BANK_BYTES, memory.sizeBytes() - start))
                    .number(memory.nativeAddress() & (ZeroPages.ALIGNMENT_BYTES - 1))
                    .end();
            return id;
        });
    }

    /** Learns what the CPU wrote to mapped bytes. It comes before a command's use of them, even one that only writes. */
    void collect(long start, long end, Engine engine) {
        watch.collectReports(start, end, cpuWrote);
        if (!compared) {
            return;
        }
        Ownership owned = memory.ownership();
        for (long at = ambiguous.nextSet(start, end); at < end; ) {
            long runEnd = ambiguous.nextClear(at, end);
            // Only the engine knows which of them it really writes in place.
            engine.collectOwned(memory, at, runEnd);
            forgetUnowned(at, runEnd);
            at = ambiguous.nextSet(runEnd, end);
        }
        for (long at = ambiguous.nextClear(start, end); at < end; ) {
            long runEnd = ambiguous.nextSet(at, end);
            watch.collectChanges(at, runEnd, owned.intersects(at, runEnd), cpuWrote);
            at = ambiguous.nextClear(runEnd, end);
        }
    }

    /** Stops vouching for the bytes that the GPU does not own: guest memory has their newest value, whoever wrote it. */
    void forgetUnowned(long start, long end) {
        Ownership owned = memory.ownership();
        for (long at = owned.nextClear(start, end); at < end; ) {
            long runEnd = owned.nextSet(at, end);
            known.remove(at, runEnd);
            ambiguous.remove(at, runEnd);
            at = owned.nextClear(runEnd, end);
        }
    }

    boolean isKnown(long start, long end) {
        return known.covers(start, end);
    }

    /** Sends the collected bytes that a replay lacks, telling {@code beforeRun} of each run first. */
    void send(long start, long end, ByteBuffer scratch, WriteSink beforeRun) {
        for (long at = known.nextClear(start, end); at < end; ) {
            long runEnd =
                    known.nextSet(at, Math.min(end, Math.min(at + scratch.capacity(), bankStart(at) + BANK_BYTES)));
            long bank = bankAt(at);
            beforeRun.written(at, runEnd);
            watch.copyOut(at, scratch, (int) (runEnd - at));
            out.begin(Tag.WRITE).number(bank).number(at - bankStart(at)).end(scratch, 0, (int) (runEnd - at));
            known.add(at, runEnd);
            at = known.nextClear(runEnd, end);
        }
    }

    /** Notes that a captured command wrote collected bytes, as it will in a replay. */
    void gpuWrote(long start, long end, boolean fenced) {
        known.add(start, end);
        if (compared && fenced) {
            ambiguous.add(start, end);
        }
    }

    void submitted() {
        long end = memory.sizeBytes();
        for (long at = inOpenBatch.nextSet(0, end); at < end; ) {
            long runEnd = inOpenBatch.nextClear(at, end);
            inFlight.add(at, runEnd);
            at = inOpenBatch.nextSet(runEnd, end);
        }
        inOpenBatch.clear();
    }

    void acquire(long start, long end) {
        banks.subMap(bankStart(start), end).forEach((bankStart, id) -> {
            long from = Math.max(start, bankStart);
            out.begin(Tag.ACQUIRE)
                    .number(id)
                    .number(from - bankStart)
                    .number(Math.min(end, bankStart + BANK_BYTES) - from)
                    .end();
        });
    }

    void free() {
        banks.values().forEach(id -> out.begin(Tag.FREE_BANK).number(id).end());
    }
}
