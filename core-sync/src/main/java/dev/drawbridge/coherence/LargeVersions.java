package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Tally;

/**
 * Private versions that are taken only to keep a pass open. One ordered copy is cheaper, since it repairs the mirror; so the
 * first in a batch is allowed to end its pass, and later ones are not.
 *
 * <p>The GPU's own writes must go to the mirror. Once one has had to follow a pass, those bytes are <em>contested</em>: commands
 * read a version of them, and the next write can go ahead of the pass.
 */
final class LargeVersions {
    /** The most that a version copies although it is unchanged. */
    static final long MAX_BYTES = 4 << 20;

    /** Unchanged runs of this size are copied by the GPU. */
    private static final long GPU_RUN_BYTES = 16 << 10;

    /** One backing's latest versions, which serve later commands of their batch, and its contested bytes. */
    static final class Notes {
        private static final int KEPT = 8;

        private final ByteSet contested = new ByteSet();
        private final Slice[] slices = Slice.array(KEPT);
        private final long[] starts = new long[KEPT];
        private int taken;
        private long ticket;

        void written(long start, long end) {
            for (int i = 0; i < Math.min(taken, KEPT); i++) {
                if (start < starts[i] + slices[i].bytes && starts[i] < end) {
                    slices[i].bytes = 0;
                }
            }
        }

        private void add(long start, Slice slice) {
            starts[taken % KEPT] = start;
            slices[taken++ % KEPT].set(slice.buffer(), slice.offset, slice.bytes);
        }

        private boolean find(long start, long end, int alignment, Slice slice) {
            for (int i = 0; i < Math.min(taken, KEPT); i++) {
                long offset = slices[i].offset + start - starts[i];
                long bindingStart = offset - slice.leadBytes;
                if (starts[i] <= start
                        && end <= starts[i] + slices[i].bytes
                        && bindingStart >= 0
                        && bindingStart % alignment == 0) {
                    slice.set(slices[i].buffer(), offset, end - start);
                    return true;
                }
            }
            return false;
        }
    }

    private final Gatherer gatherer;
    private final Staging staging;
    private final Plan plan;
    private final Batches batches;
    private final boolean enabled;
    private final Tally tally;

    /** The last batch in which an ordered copy ended a pass. */
    private long brokenTicket;

    LargeVersions(Gatherer gatherer, Staging staging, Plan plan, Batches batches, Options options, Tally tally) {
        this.gatherer = gatherer;
        this.staging = staging;
        this.plan = plan;
        this.batches = batches;
        this.tally = tally;
        enabled = options.get(Option.LARGE_VERSIONS)
                && options.get(Option.PRIVATE_VERSIONS)
                && options.get(Option.HOISTING);
    }

    /** Notes that the command just planned wrote to the mirror. */
    void claimForMirror(BackingState backing, long start, long end) {
        backing.claimForMirror(start, end);
        if (enabled && plan.hasTrailingCommands()) {
            notes(backing).contested.add(start, end);
        }
    }

    /** Points a slice at a version, if the mirror has all of a range and some of it is contested. */
    void takeIfContested(Mirror mirror, long start, long end, int alignment, Slice slice) {
        Notes notes = mirror.backing.versions;
        if (notes != null
                && notes.ticket == batches.open()
                && end - start <= MAX_BYTES
                && notes.contested.intersects(start, end)) {
            take(mirror, start, end, alignment, slice);
        }
    }

    /** Does the same for a flushed range that would need an ordered copy, and says whether it did. */
    boolean takeIfCopyEndsPass(Mirror mirror, long start, long end, int alignment, Slice slice) {
        boolean endsPass = false;
        long unchangedBytes = end - start;
        ByteSet mirrored = mirror.backing.mirrored;
        for (long at = mirrored.nextClear(start, end); enabled && at < end; ) {
            long runEnd = mirrored.nextSet(at, end);
            endsPass = endsPass || plan.isOnlyReadByOpenPass(mirror.buffer, at - mirror.start, runEnd - at);
            unchangedBytes -= runEnd - at;
            at = mirrored.nextClear(runEnd, end);
        }
        if (!endsPass || unchangedBytes > MAX_BYTES) {
            return false;
        }
        if (brokenTicket != batches.open()) {
            brokenTicket = batches.open();
            return false;
        }
        take(mirror, start, end, alignment, slice);
        return true;
    }

    private void take(Mirror mirror, long start, long end, int alignment, Slice slice) {
        BackingState backing = mirror.backing;
        Notes notes = notes(backing);
        if (notes.find(start, end, alignment, slice)) {
            return;
        }
        backing.note(tally, Cause.LARGE_VERSION, start, end);
        staging.reserve(end - start, alignment, slice);
        long gathered = start;
        for (long at = backing.mirrored.nextSet(start, end); at < end; ) {
            long runEnd = backing.mirrored.nextClear(at, end);
            if (runEnd - at >= GPU_RUN_BYTES) {
                gatherer.gather(backing, gathered, at, slice.buffer(), slice.offset + gathered - start);
                plan.copy(mirror.buffer, at - mirror.start, slice.buffer(), slice.offset + at - start, runEnd - at);
                gathered = runEnd;
            }
            at = backing.mirrored.nextSet(runEnd, end);
        }
        gatherer.gather(backing, gathered, end, slice.buffer(), slice.offset + gathered - start);
        notes.add(start, slice);
        tally.count(Counter.LARGE_VERSIONS);
    }

    private Notes notes(BackingState backing) {
        if (backing.versions == null) {
            backing.versions = new Notes();
        }
        Notes notes = backing.versions;
        if (notes.ticket != batches.open()) {
            notes.ticket = batches.open();
            notes.taken = 0;
            notes.contested.clear();
        }
        return notes;
    }
}
