package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.memory.internal.HostImport;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import java.nio.ByteBuffer;

/** The commands that write a guest range with no shader. */
public final class Transfers {
    private final InPlace inPlace;
    private final Mirrors mirrors;
    private final UploadLadder ladder;
    private final Gatherer gatherer;
    private final Staging staging;
    private final Tally tally;

    private final ByteSource.Copy copy;
    private final ByteSource.Fill fill;
    private final Slice direct = new Slice();

    Transfers(
            InPlace inPlace,
            Mirrors mirrors,
            UploadLadder ladder,
            Gatherer gatherer,
            Staging staging,
            Plan plan,
            Tally tally) {
        this.inPlace = inPlace;
        this.mirrors = mirrors;
        this.ladder = ladder;
        this.gatherer = gatherer;
        this.staging = staging;
        this.tally = tally;
        copy = new ByteSource.Copy(plan);
        fill = new ByteSource.Fill(plan, staging);
    }

    public void copy(Span source, Span destination) {
        if (source.overlaps(destination) || !placeWhereItIs(source)) {
            staging.reserve(source.bytes(), 1, copy.slice);
            gatherer.gather(source, copy.slice);
        }
        write(destination, copy);
    }

    /** Bytes that only the CPU holds are copied anyway, and need no mirror on the way. */
    private boolean placeWhereItIs(Span source) {
        return inPlace.bind(source, 1, copy.slice) != null
                || (Gatherer.isGpuOwned(source) && ladder.placeInMirror(source, 1, false, copy.slice));
    }

    public void fill(Span destination, int pattern) {
        fill.prepare(pattern);
        write(destination, fill);
    }

    public void upload(ByteBuffer data, Span destination) {
        int bytes = (int) destination.bytes();
        staging.reserve(bytes, 1, copy.slice);
        copy.slice.buffer().mapped().put((int) copy.slice.offset, data, data.position(), bytes);
        tally.add(Counter.UPLOADED_BYTES, bytes);
        write(destination, copy);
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
        backing.claimForMirror(start, end);
    }
}
