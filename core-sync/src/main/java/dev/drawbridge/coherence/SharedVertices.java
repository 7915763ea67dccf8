package dev.drawbridge.coherence;

import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Lets draws whose ranges of vertices overlap share one conversion, as the parts of an indexed mesh do.
 *
 * <p>A range's <em>reach</em> is its count, rounded down to a power of two, and its <em>pivot</em> is its first vertex whose number in the
 * backing is a multiple of that. Ranges that agree in both overlap, and lie within one reach before the pivot and two after. When a
 * second such range comes it gets all that room, and later ones convert only the ends that they add.
 */
final class SharedVertices {
    /** Less is cheaper to convert again than to look for. */
    private static final int MIN_BYTES = 1024;

    /** Room for more would take too much of what can be kept. */
    private static final int MAX_BYTES = 32 << 20;

    private static final int REACHES_OF_ROOM = 3;

    /** The converted vertices round one pivot. */
    private static final class Run {
        final Slice slice = new Slice();
        long clock;
        long map;
        long pivot;
        long reach;

        // In the backing.
        long start;
        long end;
        long moment;

        /** The batch in which its room was reserved, or 0 if it has none to grow in. */
        long ticket;
    }

    private final Remapper remapper;
    private final Staging room;
    private final Plan plan;
    private final Batches batches;
    private final Long2ObjectOpenHashMap<Run> byHash = new Long2ObjectOpenHashMap<>();

    /** As many are in use as the map has, and the others are spare. */
    private final ObjectArrayList<Run> runs = new ObjectArrayList<>();

    /** The range last asked for, without its slice. */
    private final Run asked = new Run();

    private @Nullable Run found;

    SharedVertices(Remapper remapper, Staging room, Plan plan, Batches batches) {
        this.remapper = remapper;
        this.room = room;
        this.plan = plan;
        this.batches = batches;
    }

    /** Says whether a slice is for vertices, and for as many as are shared. */
    static boolean suits(long bytes, Slice slice) {
        return slice.strideBytes != 0 && bytes >= MIN_BYTES && bytes <= MAX_BYTES;
    }

    /** Points a slice at a collected range, if a run has all of it. Otherwise {@link #grow} or {@link #add} may follow. */
    boolean take(WriteClock clock, long start, long end, ByteMap map, long bytes, Slice slice) {
        int stride = map.guestStrideBytes;
        asked.clock = clock.id;
        asked.map = map.id;
        asked.reach = Long.highestOneBit(bytes / slice.strideBytes);
        asked.pivot = start + (-(start / stride) & (asked.reach - 1)) * stride;
        asked.start = start;
        asked.end = end;
        Run run = byHash.get(hash());
        found = null;
        if (run == null
                || run.clock != asked.clock
                || run.map != asked.map
                || run.pivot != asked.pivot
                || run.reach != asked.reach
                || !clock.isUnchangedSince(run.moment, run.start, run.end)) {
            return false;
        }
        run.moment = clock.now();
        found = run;
        long offset = offsetIn(run, map);
        if (start < run.start || run.end < end || offset < slice.leadBytes) {
            return false;
        }
        slice.set(run.slice.buffer(), offset, bytes);
        return true;
    }

    private long offsetIn(Run run, ByteMap map) {
        return run.slice.offset + (asked.start - run.start) / map.guestStrideBytes * map.sources.length;
    }

    /** Converts what the range adds to the run that it met. That needs such a run, and the host to have the bytes. */
    boolean grow(BufferBinding binding, WriteClock clock, ByteMap map, long bytes, Cause cause, Slice slice) {
        Run run = found;
        if (run == null || Gatherer.isGpuOwned(binding.span)) {
            return false;
        }
        remapper.begin(binding, cause);
        int elementBytes = map.sources.length;
        long offset = offsetIn(run, map);
        if (run.ticket == 0 || offset < slice.leadBytes) {
            long before = asked.reach - (asked.pivot - asked.start) / map.guestStrideBytes;
            room.reserve(REACHES_OF_ROOM * asked.reach * elementBytes, Integer.BYTES, slice);
            slice.set(slice.buffer(), slice.offset + before * elementBytes, bytes);
            remapper.convertPart(binding, map, 0, bytes, slice);
            note(run, clock, slice, batches.open());
            return true;
        }
        slice.set(run.slice.buffer(), offset, bytes);
        long runEnd = run.slice.offset + run.slice.bytes;
        fill(run, binding, map, 0, run.slice.offset - offset, slice);
        fill(run, binding, map, runEnd - offset, bytes, slice);
        run.slice.offset = Math.min(run.slice.offset, offset);
        run.slice.bytes = Math.max(runEnd, offset + bytes) - run.slice.offset;
        run.start = Math.min(run.start, asked.start);
        run.end = Math.max(run.end, asked.end);
        clock.watch(asked.start, asked.end);
        return true;
    }

    private void fill(Run run, BufferBinding binding, ByteMap map, long from, long to, Slice slice) {
        if (from < to) {
            remapper.convertPart(binding, map, from, to, slice);
            // The batch that reserved the room uploads all of it.
            if (run.ticket != batches.open()) {
                plan.upload(slice.buffer(), slice.offset + from, to - from);
            }
        }
    }

    /** Notes where the range has been converted by itself. */
    void add(WriteClock clock, Slice slice) {
        Run run = byHash.get(hash());
        if (run == null) {
            if (runs.size() == byHash.size()) {
                runs.add(new Run());
            }
            run = runs.get(byHash.size());
            byHash.put(hash(), run);
        }
        note(run, clock, slice, 0);
    }

    private void note(Run run, WriteClock clock, Slice slice, long ticket) {
        run.slice.set(slice.buffer(), slice.offset, slice.bytes);
        run.clock = asked.clock;
        run.map = asked.map;
        run.pivot = asked.pivot;
        run.reach = asked.reach;
        run.start = asked.start;
        run.end = asked.end;
        run.moment = clock.watch(run.start, run.end);
        run.ticket = ticket;
    }

    private long hash() {
        return HashCommon.mix(HashCommon.mix(HashCommon.mix(asked.clock) + asked.map) + asked.pivot) + asked.reach;
    }

    void clear() {
        found = null;
        if (!byHash.isEmpty()) {
            byHash.clear();
        }
    }
}
