package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.memory.internal.HostImport;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The commands that write a guest range with no shader. Values that the host has go to the {@link Overlay}. */
public final class Transfers {
    private static final int MAX_HOST_BYTES = 1 << 20;

    private final InPlace inPlace;
    private final Mirrors mirrors;
    private final UploadLadder ladder;
    private final Gatherer gatherer;
    private final Staging staging;
    private final Tally tally;
    private final Plan plan;
    private final LargeVersions versions;
    private final boolean usesOverlays;

    /** Only under a render scale. */
    private final @Nullable SampleCopy sampleCopy;

    private final ByteSource.Copy copy;
    private final ByteSource.Fill fill;
    private final Slice direct = new Slice();
    private ByteBuffer values = ByteBuffer.allocate(0);

    Transfers(
            InPlace inPlace,
            Mirrors mirrors,
            UploadLadder ladder,
            Gatherer gatherer,
            LargeVersions versions,
            @Nullable SampleCopy sampleCopy,
            Staging staging,
            Plan plan,
            Options options,
            Tally tally) {
        this.inPlace = inPlace;
        this.mirrors = mirrors;
        this.ladder = ladder;
        this.gatherer = gatherer;
        this.staging = staging;
        this.tally = tally;
        this.plan = plan;
        this.versions = versions;
        this.sampleCopy = sampleCopy;
        usesOverlays = options.get(Option.HOST_TRANSFERS);
        copy = new ByteSource.Copy(plan);
        fill = new ByteSource.Fill(plan, staging);
    }

    public void copy(Span source, Span destination) {
        if (sampleCopy == null) {
            copyBytes(source, destination);
        } else {
            sampleCopy.read(source, destination);
            copyBytes(source, destination);
            sampleCopy.write(destination);
        }
    }

    private void copyBytes(Span source, Span destination) {
        if (suitsOverlay(destination) && !Gatherer.isGpuOwned(source)) {
            Gatherer.copyOut(source, values(source.bytes()));
            writeToOverlay(values, 0, destination);
            return;
        }
        if (source.extents() > 1 || source.overlaps(destination) || !placeWhereItIs(source)) {
            staging.reserve(source.bytes(), 1, copy.slice);
            gatherer.gather(source, copy.slice);
        }
        write(destination, copy);
    }

    /** Bytes that only the CPU holds are copied anyway, and need no mirror on the way. */
    private boolean placeWhereItIs(Span source) {
        return inPlace.bind(source, 1, copy.slice) != null
                || (Gatherer.isGpuOwned(source)
                        && ladder.placeInMirror(source, 1, UploadLadder.Versions.NONE, copy.slice));
    }

    public void fill(Span destination, int pattern) {
        if (suitsOverlay(destination)) {
            ByteBuffer words = values(destination.bytes() + Integer.BYTES);
            for (int at = 0; at < destination.bytes(); at += Integer.BYTES) {
                words.putInt(at, pattern);
            }
            writeToOverlay(words, 0, destination);
            return;
        }
        fill.prepare(pattern);
        write(destination, fill);
    }

    public void upload(ByteBuffer data, Span destination) {
        if (suitsOverlay(destination)) {
            writeToOverlay(data, data.position(), destination);
            return;
        }
        int bytes = (int) destination.bytes();
        staging.reserve(bytes, 1, copy.slice);
        copy.slice.buffer().mapped().put((int) copy.slice.offset, data, data.position(), bytes);
        tally.add(Counter.UPLOADED_BYTES, bytes);
        write(destination, copy);
    }

    /** Memory that can be written in place is, unless the write would have to follow the open pass. */
    private boolean suitsOverlay(Span destination) {
        return usesOverlays
                && destination.bytes() <= MAX_HOST_BYTES
                && (inPlace.find(destination, 1, direct) == null
                        || (!BackingState.of(destination.backing(0)).isBoundWidely
                                && plan.isOnlyReadByOpenPass(direct.buffer(), direct.offset, direct.bytes)));
    }

    private ByteBuffer values(long bytes) {
        if (values.capacity() < bytes) {
            values = ByteBuffer.allocate((int) (bytes + bytes / 2)).order(ByteOrder.LITTLE_ENDIAN);
        }
        return values;
    }

    private void writeToOverlay(ByteBuffer data, int firstIndex, Span destination) {
        for (int extent = 0; extent < destination.extents(); extent++) {
            BackingState backing = BackingState.of(destination.backing(extent));
            if (backing.overlay.isFull()) {
                spill(backing);
            }
        }
        int index = firstIndex;
        for (int extent = 0; extent < destination.extents(); extent++) {
            BackingState backing = BackingState.of(destination.backing(extent));
            long start = destination.start(extent);
            long end = destination.end(extent);
            backing.collect(start, end);
            backing.claim(start, end, null);
            backing.overlay.put(start, end, data, index);
            index += (int) (end - start);
        }
        plan.needTicket();
        tally.count(Counter.HOST_TRANSFERS);
    }

    /** Empties an overlay into the mirror. */
    private void spill(BackingState backing) {
        ByteSet held = backing.overlay.held;
        long limit = backing.memory().sizeBytes();
        for (long at = held.nextSet(0, limit); at < limit; ) {
            long runEnd = held.nextClear(at, limit);
            if (!backing.mirrored.covers(at, runEnd)) {
                staging.reserve(runEnd - at, 1, copy.slice);
                backing.overlay.layOver(at, runEnd, copy.slice.buffer().mapped(), (int) copy.slice.offset);
                mirrors.write(backing, at, runEnd, copy, 0);
                backing.mirrored.add(at, runEnd);
            }
            at = held.nextSet(runEnd, limit);
        }
        backing.overlay.clear();
    }

    /** Allocates now what a later {@link #store} to a span needs. */
    void reserve(Span destination) {
        mirrors.reserve(destination);
    }

    /** Copies the start of a temporary slice to a span. */
    public void store(Slice source, Span destination) {
        copy.slice.set(source.buffer(), source.offset, source.bytes);
        write(destination, copy);
    }

    /** Copies a temporary slice, from an offset on, to one extent of a span. */
    void storeExtent(Slice source, Span destination, int extent, long sourceOffset) {
        copy.slice.set(source.buffer(), source.offset, source.bytes);
        writeExtent(destination, extent, copy, sourceOffset);
    }

    private void write(Span destination, ByteSource source) {
        HostImport<Buffer> imported = inPlace.bind(destination, 1, direct);
        if (imported != null) {
            BackingState.of(destination.backing(0)).collectReports(destination.start(0), destination.end(0));
            source.writeTo(0, direct.buffer(), direct.offset, direct.bytes);
            inPlace.claim(destination, imported);
            return;
        }
        mirrors.reserve(destination);
        long spanOffset = 0;
        for (int extent = 0; extent < destination.extents(); extent++) {
            writeExtent(destination, extent, source, spanOffset);
            spanOffset += destination.end(extent) - destination.start(extent);
        }
    }

    private void writeExtent(Span destination, int extent, ByteSource source, long spanOffset) {
        BackingState backing = BackingState.of(destination.backing(extent));
        long start = destination.start(extent);
        long end = destination.end(extent);
        backing.collect(start, end);
        mirrors.write(backing, start, end, source, spanOffset);
        versions.claimForMirror(backing, start, end);
    }
}
