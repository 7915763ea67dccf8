package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.format.Limits;
import dev.drawbridge.memory.internal.HostImport;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Places the storage bindings that a command writes, and claims them afterwards.
 *
 * <p>A binding that the device cannot bound or align is <em>isolated</em>: the shader gets a buffer of its own, which is
 * stored back. Where isolated bindings share bytes, only what the shader changed in each is stored.
 *
 * <p>Another thread may store beside the words that the shader writes. Reports that are collected between placing and
 * claiming would be undone by the claim, so they are watched for and count as made after the command.
 */
public final class WritableStorage {
    private final InPlace inPlace;
    private final UploadLadder ladder;
    private final Gatherer gatherer;
    private final LargeVersions versions;
    private final Transfers transfers;
    private final BufferPool isolation;
    private final Converter converter;
    private final Tally tally;
    private final boolean robust;
    private final int alignment;

    private final ObjectArrayList<@Nullable HostImport<Buffer>> imports = new ObjectArrayList<>();
    private final Slice[] originals = Slice.array(Limits.STORAGE_SLOTS);
    private final Slice merged = new Slice();

    /** A buffer for each extent that will be merged, in order: nothing may fail once the command is planned. */
    private final ArrayDeque<Buffer> mergeBuffers = new ArrayDeque<>();

    private final Slice changedPart = new Slice();
    private final Slice originalPart = new Slice();
    private final ObjectArrayList<BackingState> watched = new ObjectArrayList<>();
    private int inPlaceMask;
    private int mirrorMask;
    private int mergedMask;

    WritableStorage(
            InPlace inPlace,
            UploadLadder ladder,
            Gatherer gatherer,
            LargeVersions versions,
            Transfers transfers,
            BufferPool isolation,
            Converter converter,
            Capabilities device,
            Tally tally) {
        this.inPlace = inPlace;
        this.ladder = ladder;
        this.gatherer = gatherer;
        this.versions = versions;
        this.transfers = transfers;
        this.isolation = isolation;
        this.converter = converter;
        this.tally = tally;
        robust = device.robustAccess();
        alignment = device.storageAlignmentBytes();
        imports.size(Limits.STORAGE_SLOTS);
    }

    /** Comes after the command's other buffers: placing those may replace a mirror, and a write to the old one is lost. */
    public void place(Bindings bindings, Slice[] slices) {
        watch(bindings);
        mergeBuffers.clear();
        chooseWays(bindings, slices);
        for (int rest = bindings.writeMask & ~inPlaceMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Span span = bindings.storage[slot].span;
            if (Slots.has(mirrorMask, slot)) {
                ladder.placeInMirror(span, alignment, UploadLadder.Versions.NONE, slices[slot]);
                continue;
            }
            tally.note(Cause.ISOLATED_STORAGE, span);
            isolate(span, slices[slot]);
            tally.count(Counter.REPACKS);
            if (Slots.has(mergedMask, slot)) {
                isolate(span, originals[slot]);
                reserveMerges(span);
            }
            transfers.reserve(span);
        }
    }

    private void watch(Bindings bindings) {
        for (int rest = bindings.writeMask; rest != 0; rest = Slots.rest(rest)) {
            Span span = bindings.storage[Slots.first(rest)].span;
            for (int extent = 0; extent < span.extents(); extent++) {
                BackingState backing = BackingState.of(span.backing(extent));
                backing.collectReports(span.start(extent), span.end(extent));
                watched.add(backing);
            }
        }
        // A comparison finds old writes whenever it is first made, so only reports can be told to be late.
        for (int i = 0; i < watched.size(); i++) {
            watched.get(i).watched = !watched.get(i).isCompared();
        }
    }

    private static void restoreLateWrites(Span span) {
        for (int extent = 0; extent < span.extents(); extent++) {
            BackingState backing = BackingState.of(span.backing(extent));
            long end = span.end(extent);
            for (long at = backing.collectedLate.nextSet(span.start(extent), end); at < end; ) {
                long runEnd = backing.collectedLate.nextClear(at, end);
                backing.written(at, runEnd);
                at = backing.collectedLate.nextSet(runEnd, end);
            }
        }
    }

    /** Also for a command that was refused after it had been placed. */
    void stopWatching() {
        while (!watched.isEmpty()) {
            BackingState backing = watched.pop();
            backing.watched = false;
            backing.collectedLate.clear();
        }
    }

    private void chooseWays(Bindings bindings, Slice[] slices) {
        inPlaceMask = 0;
        mirrorMask = 0;
        for (int rest = robust ? bindings.writeMask : 0; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Span span = bindings.storage[slot].span;
            // Robust access rounds a range up to whole words.
            if (span.bytes() % Integer.BYTES == 0) {
                imports.set(slot, inPlace.bind(span, alignment, slices[slot]));
                if (imports.get(slot) != null) {
                    inPlaceMask |= 1 << slot;
                } else if (ladder.mirrorFor(span, alignment, 0) != null) {
                    mirrorMask |= 1 << slot;
                }
            }
        }
        mergedMask = sharesBytesAcrossBuffers(bindings) ? bindings.writeMask : 0;
        inPlaceMask &= ~mergedMask;
        mirrorMask &= ~mergedMask;
    }

    private boolean sharesBytesAcrossBuffers(Bindings bindings) {
        for (int rest = bindings.writeMask; rest != 0; rest = Slots.rest(rest)) {
            Span span = bindings.storage[Slots.first(rest)].span;
            if (span.overlapsItself()) {
                return true;
            }
            for (int others = Slots.rest(rest); others != 0; others = Slots.rest(others)) {
                int pair = 1 << Slots.first(rest) | 1 << Slots.first(others);
                boolean sameMemory = (inPlaceMask & pair) == pair || (mirrorMask & pair) == pair;
                if (!sameMemory && span.overlaps(bindings.storage[Slots.first(others)].span)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void isolate(Span span, Slice slice) {
        slice.set(isolation.takeForBatch((int) span.bytes()), 0, span.bytes());
        gatherer.gather(span, slice);
    }

    private void reserveMerges(Span span) {
        converter.prepare();
        for (int extent = 0; extent < span.extents(); extent++) {
            mergeBuffers.add(isolation.takeForBatch(
                    (int) (span.end(extent) - span.start(extent)) + Math.max(alignment, Integer.BYTES)));
        }
    }

    /** Comes after the command has been planned. */
    public void claim(Bindings bindings, Slice[] slices) {
        for (int rest = bindings.writeMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Span span = bindings.storage[slot].span;
            if (Slots.has(inPlaceMask, slot)) {
                inPlace.claim(span, Objects.requireNonNull(imports.get(slot)));
            } else if (Slots.has(mirrorMask, slot)) {
                versions.claimForMirror(BackingState.of(span.backing(0)), span.start(0), span.end(0));
            } else if (Slots.has(mergedMask, slot)) {
                storeChanges(span, slices[slot], originals[slot]);
            } else {
                transfers.store(slices[slot], span);
            }
        }
        for (int rest = bindings.writeMask; rest != 0; rest = Slots.rest(rest)) {
            restoreLateWrites(bindings.storage[Slots.first(rest)].span);
        }
        stopWatching();
    }

    /** Goes extent by extent, since two of them may be the same bytes. */
    private void storeChanges(Span span, Slice changed, Slice original) {
        long spanOffset = 0;
        for (int extent = 0; extent < span.extents(); extent++) {
            long partStart = spanOffset & -Math.max(alignment, Integer.BYTES);
            long partBytes = spanOffset + span.end(extent) - span.start(extent) - partStart;
            changedPart.set(changed.buffer(), partStart, partBytes);
            originalPart.set(original.buffer(), partStart, partBytes);
            merged.set(mergeBuffers.remove(), 0, partBytes);
            gatherer.gatherExtent(span, extent, merged.buffer(), spanOffset - partStart);
            converter.merge(changedPart, originalPart, merged);
            transfers.storeExtent(merged, span, extent, spanOffset - partStart);
            spanOffset = partStart + partBytes;
        }
    }
}
