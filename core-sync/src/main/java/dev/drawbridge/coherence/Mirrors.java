package dev.drawbridge.coherence;

import dev.drawbridge.format.Limits;
import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Placement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes mirrors where the GPU uses bytes, and joins those that one binding spans. */
final class Mirrors {
    private static final long GRAIN_BYTES = 64 << 10;
    private static final long MAX_HEADROOM_BYTES = 16 << 20;

    private static final long MAX_JOINED_BYTES = 512 << 10;

    /** Runs this close together are moved as one. */
    private static final long JOINED_GAP_BYTES = 4 << 10;

    private final Device device;
    private final Batches batches;
    private final Plan plan;
    private final MemoryBudget budget;

    Mirrors(Device device, Batches batches, Plan plan, MemoryBudget budget) {
        this.device = device;
        this.batches = batches;
        this.plan = plan;
        this.budget = budget;
    }

    /** Returns the mirror of an offset; a new one reaches towards the limit, but takes no other's place. */
    Mirror at(BackingState backing, long offset, long limit) {
        MirrorList list = backing.mirrors;
        int index = list.firstEndingAfter(offset);
        long nextStart = index < list.size() ? list.get(index).start : Long.MAX_VALUE;
        if (nextStart <= offset) {
            return list.get(index);
        }
        long start = down(offset);
        return replace(
                backing, start, Math.min(Math.min(up(limit), nextStart), start + Limits.SPAN_BYTES), List.of(), null);
    }

    /** Returns one mirror of a whole range, or null if that would be too large. Mirrors in its way are replaced. */
    @Nullable
    Mirror covering(BackingState backing, long start, long end) {
        Mirror found = backing.mirrors.containing(start);
        return found != null && end <= found.end ? found : grow(backing, down(start), up(end));
    }

    private @Nullable Mirror grow(BackingState backing, long start, long end) {
        MirrorList list = backing.mirrors;
        // Small neighbours are joined, so that draws from all over a guest's buffer share one binding.
        List<Mirror> touching = list.meeting(Math.max(0, start - 1), end + 1);
        boolean small = touching.stream()
                .allMatch(mirror ->
                        mirror.placement == Placement.DEVICE && mirror.end - mirror.start <= MAX_JOINED_BYTES);
        List<Mirror> absorbed = small ? touching : list.meeting(start, end);
        long low = start;
        long high = end;
        if (!absorbed.isEmpty()) {
            // Headroom on the growing side keeps a stream of bindings from copying the mirror again and again.
            long oldLow = absorbed.get(0).start;
            long oldHigh = absorbed.get(absorbed.size() - 1).end;
            long headroom = up(Math.min(MAX_HEADROOM_BYTES, (oldHigh - oldLow) / 2));
            int before = list.firstEndingAfter(oldLow) - 1;
            int after = before + 1 + absorbed.size();
            long floor = before >= 0 ? list.get(before).end : 0;
            long ceiling = after < list.size()
                    ? list.get(after).start
                    : up(backing.memory().sizeBytes());
            low = start < oldLow ? Math.max(floor, start - headroom) : oldLow;
            high = end > oldHigh ? Math.min(ceiling, end + headroom) : oldHigh;
        }
        return high - low > Limits.SPAN_BYTES ? null : replace(backing, low, high, absorbed, null);
    }

    /** Frees a mirror's device memory. Bytes that only it holds move to host memory; the rest are forgotten. */
    void evict(Mirror mirror) {
        if (holdsNewest(mirror)) {
            replace(mirror.backing, mirror.start, mirror.end, List.of(mirror), Placement.HOST);
        } else {
            drop(mirror);
        }
    }

    boolean holdsNewest(Mirror mirror) {
        BackingState backing = mirror.backing;
        for (long at = backing.nextHeld(mirror.start, mirror.end); at < mirror.end; ) {
            long runEnd = backing.heldEnd(at, mirror.end);
            if (backing.mirrored.intersects(at, runEnd)) {
                return true;
            }
            at = backing.nextHeld(runEnd, mirror.end);
        }
        return false;
    }

    void drop(Mirror mirror) {
        mirror.backing.mirrored.remove(mirror.start, mirror.end);
        retire(mirror);
    }

    private Mirror replace(BackingState backing, long start, long end, List<Mirror> old, @Nullable Placement wanted) {
        Placement placement = wanted != null ? wanted : budget.admits(end - start) ? Placement.DEVICE : Placement.HOST;
        Mirror mirror =
                new Mirror(backing, start, Buffer.mirror(device, (int) (end - start), placement, batches), placement);
        for (Mirror source : old) {
            moveContent(source, mirror);
            retire(source);
        }
        backing.mirrors.add(mirror);
        budget.add(mirror);
        return mirror;
    }

    private void moveContent(Mirror from, Mirror to) {
        ByteSet mirrored = from.backing.mirrored;
        for (long at = mirrored.nextSet(from.start, from.end); at < from.end; ) {
            long runEnd;
            long next = at;
            do {
                runEnd = mirrored.nextClear(next, from.end);
                next = mirrored.nextSet(runEnd, from.end);
            } while (next < from.end && next - runEnd < JOINED_GAP_BYTES);
            plan.copy(from.buffer, at - from.start, to.buffer, at - to.start, runEnd - at);
            at = next;
        }
    }

    private void retire(Mirror mirror) {
        mirror.backing.mirrors.remove(mirror);

        budget.remove(mirror);
        batches.retire(mirror.buffer.device, mirror.buffer.bytes);
    }

    /** Makes the mirrors of a span, so that writing it cannot fail halfway. */
    void reserve(Span span) {
        for (int extent = 0; extent < span.extents(); extent++) {
            BackingState backing = BackingState.of(span.backing(extent));
            for (long at = span.start(extent); at < span.end(extent); ) {
                at = at(backing, at, span.end(extent)).end;
            }
        }
    }

    /** Has a source write its bytes, from {@code sourceOffset} on, to a range of mirrors. It claims nothing. */
    void write(BackingState backing, long start, long end, ByteSource source, long sourceOffset) {
        for (long at = start; at < end; ) {
            Mirror mirror = at(backing, at, end);
            long pieceEnd = Math.min(end, mirror.end);
            source.writeTo(sourceOffset + at - start, mirror.buffer, at - mirror.start, pieceEnd - at);
            at = pieceEnd;
        }
    }

    /** Copies mirrored bytes to a buffer. */
    void read(BackingState backing, long start, long end, Buffer destination, long offset) {
        for (long at = start; at < end; ) {
            Mirror mirror = Objects.requireNonNull(backing.mirrors.containing(at));
            long pieceEnd = Math.min(end, mirror.end);
            plan.copy(mirror.buffer, at - mirror.start, destination, offset + at - start, pieceEnd - at);
            at = pieceEnd;
        }
    }

    private static long down(long offset) {
        return offset & -GRAIN_BYTES;
    }

    private static long up(long offset) {
        return down(offset + GRAIN_BYTES - 1);
    }
}
