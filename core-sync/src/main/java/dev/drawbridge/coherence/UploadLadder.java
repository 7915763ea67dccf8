package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import org.jspecify.annotations.Nullable;

/**
 * Places a binding on the first rung that is safe: guest memory itself; a mirror that is clean; a direct write to the
 * mirror; a private version; an ordered copy to the mirror. What no mirror can serve is gathered. In a page
 * that the guest keeps rewriting, a private version comes before any look at the mirror.
 *
 * <p>A GPU with memory of its own reads guest memory slowly. There, bytes are read in place only until they are
 * <em>reread</em>: read a second time unchanged. That copies nothing that changes for each use, and the rest once.
 */
public final class UploadLadder {
    /** The private versions that a binding may get. */
    enum Versions {
        NONE,
        TO_KEEP_A_PASS,
        ANY
    }

    /** A larger binding may be one of which shaders read little. */
    private static final long MAX_REREAD_BYTES = 16 << 20;

    /** A streamed binding is copied for each draw, changed or not. Beyond this size, finding out is cheaper. */
    private static final long MAX_STREAMED_BYTES = 4 << 10;

    private final InPlace inPlace;
    private final Mirrors mirrors;
    private final SurfaceFlusher flusher;
    private final Gatherer gatherer;
    private final LargeVersions largeVersions;
    private final Staging staging;
    private final Staging drawData;
    private final Plan plan;
    private final Batches batches;
    private final Tally tally;
    private final boolean directWrites;
    private final boolean mirrorsRereads;
    private final long versionBytesPerCommand;
    private final long maxStreamedBytes;

    private final Slice staged = new Slice();
    private long versionBytesLeft;

    UploadLadder(
            InPlace inPlace,
            Mirrors mirrors,
            SurfaceFlusher flusher,
            Gatherer gatherer,
            LargeVersions largeVersions,
            Staging staging,
            Staging drawData,
            Plan plan,
            Batches batches,
            boolean discrete,
            Options options,
            Tally tally) {
        this.inPlace = inPlace;
        this.mirrors = mirrors;
        this.flusher = flusher;
        this.gatherer = gatherer;
        this.largeVersions = largeVersions;
        this.staging = staging;
        this.drawData = drawData;
        this.plan = plan;
        this.batches = batches;
        this.tally = tally;
        directWrites = options.get(Option.DIRECT_WRITES);
        mirrorsRereads = directWrites && options.get(Option.MIRROR_REREADS) && discrete;
        versionBytesPerCommand = options.get(Option.PRIVATE_VERSIONS) ? options.get(Option.PRIVATE_VERSION_BYTES) : 0;
        maxStreamedBytes =
                options.get(Option.STREAMED_COPIES) ? Math.min(MAX_STREAMED_BYTES, versionBytesPerCommand) : 0;
    }

    void beginCommand() {
        versionBytesLeft = versionBytesPerCommand;
    }

    /**
     * Points a slice at the newest bytes of a span, for reading.
     *
     * @param alignment what the start of the slice's lead must be a multiple of
     * @param small whether the command is small enough for a private version
     * @return whether the slice holds for as long as the {@linkplain Coherence#epoch epoch} does, and not only for this command
     */
    public boolean place(Span span, int alignment, boolean small, Slice slice) {
        if (span.isFenced() && placeInPlaceOrAsReread(span, alignment, slice)) {
            return true;
        }
        BackingState backing = BackingState.of(span.backing(0));
        if (small && streams(backing, span) && span.bytes() <= versionBytesLeft) {
            takeVersion(backing, span.start(0), span.end(0), alignment, slice, Cause.STREAMED_COPY);
            tally.count(Counter.STREAMED_COPIES);
            return false;
        }
        if (!placeInMirror(backing, span, alignment, small ? Versions.ANY : Versions.TO_KEEP_A_PASS, slice)) {
            gather(span, alignment, slice);
        }
        return true;
    }

    /** Says whether a small span would be {@linkplain RewrittenPages streamed}. It must then not be collected. */
    public boolean streams(Span span) {
        return streams(BackingState.of(span.backing(0)), span);
    }

    private boolean streams(BackingState backing, Span span) {
        return backing.rewrittenPages.isStreamed(span.start(0), batches.open())
                && span.bytes() <= maxStreamedBytes
                && span.extents() == 1
                && backing.isFreshFromCpu(span.start(0), span.end(0));
    }

    private void gather(Span span, int alignment, Slice slice) {
        tally.note(Cause.GATHERED_BINDING, span);
        staging.reserve(span.bytes(), alignment, slice);
        gatherer.gather(span, slice);
        tally.count(Counter.REPACKS);
    }

    /** The mirror stays stale, and is repaired by the next command that returns to it. */
    private void takeVersion(BackingState backing, long start, long end, int alignment, Slice slice, Cause cause) {
        versionBytesLeft -= end - start;
        drawData.reserve(end - start, alignment, slice);
        gatherer.capture(backing, start, end, slice.buffer(), slice.offset);
        tally.count(Counter.PRIVATE_VERSIONS);
        backing.note(tally, cause, start, end);
    }

    private boolean placeInPlaceOrAsReread(Span span, int alignment, Slice slice) {
        BackingState backing = BackingState.of(span.backing(0));
        // To compare bytes takes about as long as to read them over the bus.
        if (!mirrorsRereads || span.extents() > 1 || span.bytes() > MAX_REREAD_BYTES || backing.isCompared()) {
            return inPlace.bind(span, alignment, slice) != null;
        }
        backing.collect(span.start(0), span.end(0));
        if (backing.readInPlace.covers(span.start(0), span.end(0)) && placeReread(span, alignment, slice)) {
            return true;
        }
        if (inPlace.bind(span, alignment, slice) == null) {
            return false;
        }
        backing.readInPlace.add(span.start(0), span.end(0));
        return true;
    }

    /** Takes only a direct write, since anything dearer could cost a pass to save a read. */
    private boolean placeReread(Span span, int alignment, Slice slice) {
        Mirror mirror = mirrorFor(span, alignment, slice.leadBytes);
        if (mirror == null) {
            return false;
        }
        long start = span.start(0);
        long end = span.end(0);

        if (!mirror.backing.mirrored.covers(start, end)) {
            if (mirror.backing.owned.intersects(start, end) || !canWriteDirectly(mirror, start, end)) {
                return false;
            }
            repair(mirror, start, end, true);
            tally.count(Counter.MIRRORED_REREADS);
        }
        slice.set(mirror.buffer, start - mirror.start, end - start);
        return true;
    }

    /** Returns the one mirror that can hold a span with its lead, if there can be one. */
    @Nullable
    Mirror mirrorFor(Span span, int alignment, long leadBytes) {
        return mirrorFor(BackingState.of(span.backing(0)), span, alignment, leadBytes);
    }

    private @Nullable Mirror mirrorFor(BackingState backing, Span span, int alignment, long leadBytes) {
        long bindingStart = span.start(0) - leadBytes;
        if (span.extents() > 1 || bindingStart < 0 || (bindingStart & (alignment - 1)) != 0) {
            return null;
        }
        return mirrors.covering(backing, bindingStart, span.end(0));
    }

    boolean placeInMirror(Span span, int alignment, Versions versions, Slice slice) {
        return placeInMirror(BackingState.of(span.backing(0)), span, alignment, versions, slice);
    }

    private boolean placeInMirror(BackingState backing, Span span, int alignment, Versions versions, Slice slice) {
        Mirror mirror = mirrorFor(backing, span, alignment, slice.leadBytes);
        if (mirror == null) {
            return false;
        }
        long start = span.start(0);
        long end = span.end(0);
        backing.collect(start, end);
        slice.set(mirror.buffer, start - mirror.start, end - start);
        if (backing.mirrored.covers(start, end)) {
            backing.rewrittenPages.foundClean(start);
            if (backing.versions != null && versions != Versions.NONE) {
                largeVersions.takeIfContested(mirror, start, end, alignment, slice);
            }
        } else {
            backing.rewrittenPages.uploaded(start, batches.open());
            freshen(mirror, start, end, alignment, versions, slice);
        }
        return true;
    }

    private void freshen(Mirror mirror, long start, long end, int alignment, Versions versions, Slice slice) {
        BackingState backing = mirror.backing;
        boolean gpuOwned = backing.nextOnGpu(start, end) < end;
        if (gpuOwned) {
            flusher.flush(backing, start, end);
            if (backing.mirrored.covers(start, end)) {
                return;
            }
        }
        if (directWrites && canWriteDirectly(mirror, start, end)) {
            repair(mirror, start, end, true);
            tally.count(Counter.DIRECT_WRITES);
        } else if (versions == Versions.ANY && !gpuOwned && end - start <= versionBytesLeft) {
            takeVersion(backing, start, end, alignment, slice, Cause.PRIVATE_VERSION);
        } else if (versions == Versions.NONE
                || !largeVersions.takeIfCopyEndsPass(mirror, start, end, alignment, slice)) {
            backing.note(tally, gpuOwned ? Cause.MIXED_COPY : Cause.ORDERED_COPY, start, end);
            repair(mirror, start, end, false);
            tally.count(Counter.ORDERED_COPIES);
        }
    }

    private static boolean canWriteDirectly(Mirror mirror, long start, long end) {
        BackingState backing = mirror.backing;
        for (long at = backing.mirrored.nextClear(start, end); at < end; ) {
            long runEnd = backing.mirrored.nextSet(at, end);
            if (backing.inPlace.intersects(at, runEnd)
                    || mirror.buffer.isBusy(at - mirror.start, runEnd - mirror.start)) {
                return false;
            }
            at = backing.mirrored.nextClear(runEnd, end);
        }
        return true;
    }

    private void repair(Mirror mirror, long start, long end, boolean directly) {
        BackingState backing = mirror.backing;
        for (long at = backing.mirrored.nextClear(start, end); at < end; ) {
            long runEnd = backing.mirrored.nextSet(at, end);
            if (directly) {
                gatherer.writeDirectly(mirror, at, runEnd);
            } else {
                staging.reserve(runEnd - at, 1, staged);
                gatherer.gather(backing, at, runEnd, staged.buffer(), staged.offset);
                plan.copy(staged.buffer(), staged.offset, mirror.buffer, at - mirror.start, staged.bytes);
            }
            at = backing.mirrored.nextClear(runEnd, end);
        }
        backing.mirrored.add(start, end);
    }
}
