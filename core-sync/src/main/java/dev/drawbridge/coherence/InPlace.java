package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.internal.HostImport;
import dev.drawbridge.memory.internal.ImportTable;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds fenced guest memory where it is, through host imports. */
final class InPlace {
    private final @Nullable ImportTable<Buffer> table;
    private final Batches batches;
    private final InPlaceWrites writes;
    private final Tally tally;

    /** Null if all that can be imported is. */
    private final @Nullable ImportToll toll;

    private @Nullable Lease lease;

    InPlace(Device device, boolean discrete, Options options, Batches batches, InPlaceWrites writes, Tally tally) {
        this.batches = batches;
        this.writes = writes;
        this.tally = tally;
        long thresholdBytes = options.get(Option.IMPORT_THRESHOLD_BYTES);
        toll = discrete && thresholdBytes > 0 ? new ImportToll(thresholdBytes) : null;
        table = options.get(Option.IMPORTS) && device.capabilities().importAlignmentBytes() > 0
                ? new ImportTable<>(
                        new DeviceImporter(device),
                        options.get(Option.IMPORT_WINDOW_BYTES),
                        options.get(Option.IMPORT_BUDGET_BYTES),
                        options.get(Option.INCREMENTAL_REFRESH))
                : null;
    }

    /** Names the lease that the next spans were resolved in. */
    void begin(Lease current) {
        if (lease != current) {
            lease = current;
        }
    }

    /** Points a slice at the span's own memory and returns its import, or returns null if the bytes must be copied. */
    @Nullable
    HostImport<Buffer> bind(Span span, int alignment, Slice slice) {
        HostImport<Buffer> imported = find(span, alignment, slice);
        if (imported != null) {
            span.pin(batches.open());
            BackingState backing = BackingState.of(span.backing(0));
            backing.isBoundInPlace = true;
            backing.isBoundWidely |= span.bytes() > LargeVersions.MAX_BYTES;
            tally.count(Counter.IN_PLACE_ACCESSES);
        }
        return imported;
    }

    /** Does the same for a command that may yet go another way. */
    @Nullable
    HostImport<Buffer> find(Span span, int alignment, Slice slice) {
        if (!span.isFenced() || table == null || span.extents() > 1) {
            return null;
        }
        BackingState backing = BackingState.of(span.backing(0));
        if (backing.nextHeld(span.start(0), span.end(0)) < span.end(0) || !isOrWillBeImported(table, backing, span)) {
            return null;
        }
        table.refresh(Objects.requireNonNull(lease));
        HostImport<Buffer> imported = table.use(span.address(), span.bytes(), batches.open());
        if (imported == null) {
            return null;
        }
        long offset = span.address() - imported.address();
        long bindingStart = offset - slice.leadBytes;
        if (bindingStart < 0
                || (bindingStart & (alignment - 1)) != 0
                || offset + span.bytes() + slice.tailBytes > imported.bytes()) {
            return null;
        }
        slice.set(imported.handle(), offset, span.bytes());
        return imported;
    }

    private boolean isOrWillBeImported(ImportTable<Buffer> imports, BackingState backing, Span span) {
        Lease current = Objects.requireNonNull(lease);
        if (toll == null || imports.covers(current, span.address(), span.bytes())) {
            return true;
        }
        if (backing.mirrored.covers(span.start(0), span.end(0))
                || span.backing(0).nativeAddress() == 0) {
            return false;
        }
        if (toll.pay(Objects.requireNonNull(current.find(span.address())), span.address(), span.bytes())) {
            return true;
        }
        tally.count(Counter.DEFERRED_IMPORTS);
        return false;
    }

    /** Notes that the command just recorded wrote a span that it bound in place, with its reports collected. */
    void claim(Span span, HostImport<Buffer> through) {
        BackingState backing = BackingState.of(span.backing(0));

        backing.claimInPlace(span.start(0), span.end(0));
        writes.add(backing, span.start(0), span.end(0), through);
    }

    /** Stops using a guest range, and returns the ticket after which no import of it is in use. */
    long retire(long address, long bytes) {
        return table == null ? 0 : table.retireOverlapping(address, bytes);
    }

    void reclaim(long completedTicket) {
        // First, since a write that has not been settled may still be read through its import.
        writes.settle(completedTicket);
        if (table != null) {
            table.reap(completedTicket);
        }
    }

    void publishCounts() {
        if (table != null) {
            tally.set(Counter.REFRESHES, table.refreshes());
            tally.set(Counter.IMPORT_CHECKS, table.importChecks());
            tally.set(Counter.IMPORT_FAILURES, table.importFailures());
            tally.set(Counter.LIVE_IMPORTS, table.liveImports());
        }
    }

    void close() {
        if (table != null) {
            table.close();
        }
    }
}
