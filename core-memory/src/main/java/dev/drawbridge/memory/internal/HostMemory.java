package dev.drawbridge.memory.internal;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A backing: its bytes, who wrote them last, and where they are mapped. Copies are for the client, under its lock. */
public final class HostMemory implements Backing {
    private static final long MAX_BYTES = 1L << 47;
    private static final AtomicLong LAST_ID = new AtomicLong();

    private final long id = LAST_ID.incrementAndGet();
    private final Storage storage;
    private final long sizeBytes;
    private final ReportedWrites reports;
    private final @Nullable ComparedWrites compared;
    private final Ownership ownership;
    private final Coverage coverage = new Coverage();
    private @Nullable Object clientState;
    private @Nullable Watch watch;

    private HostMemory(Storage storage, WriteTracking tracking) {
        Objects.requireNonNull(tracking, "tracking");
        this.storage = storage;
        sizeBytes = storage.sizeBytes();
        if (sizeBytes == 0) {
            throw new IllegalArgumentException("a backing cannot be empty");
        }
        reports = new ReportedWrites(sizeBytes);
        ownership = new Ownership(sizeBytes, reports);
        PageScanner scanner = tracking == WriteTracking.PAGED && storage.nativeAddress() != 0
                ? new PageScanner(storage.nativeAddress(), sizeBytes)
                : null;
        compared = tracking == WriteTracking.REPORTED ? null : new ComparedWrites(storage, ownership, scanner);
    }

    /** Implements {@link Backing#of(ByteBuffer, WriteTracking)}. */
    public static HostMemory of(ByteBuffer memory, WriteTracking tracking) {
        return new HostMemory(new BufferStorage(memory), tracking);
    }

    /** Implements {@link Backing#of(int[], ByteOrder, WriteTracking)}. */
    public static HostMemory of(int[] memory, ByteOrder order, WriteTracking tracking) {
        return new HostMemory(new IntArrayStorage(memory, Objects.requireNonNull(order, "order")), tracking);
    }

    /** Implements {@link Backing#ofNative(long, long, WriteTracking)}. */
    public static HostMemory ofNative(long address, long bytes, WriteTracking tracking) {
        Addresses.checkMappable("native memory", address, bytes);
        if (address == 0 || bytes > MAX_BYTES) {
            throw new IllegalArgumentException("native memory %s must not start at 0 or exceed 0x%x bytes"
                    .formatted(Addresses.describe(address, bytes), MAX_BYTES));
        }
        return new HostMemory(new NativeStorage(address, bytes), tracking);
    }

    /** Returns a positive number that no other backing has. */
    public long id() {
        return id;
    }

    @Override
    public long sizeBytes() {
        return sizeBytes;
    }

    /** Returns the host address of the first byte, or 0 for memory on the Java heap. */
    public long nativeAddress() {
        return storage.nativeAddress();
    }

    /** Tells whether the memory cannot be written back to. */
    public boolean isReadOnly() {
        return storage.isReadOnly();
    }

    /** Tells whether the CPU may write with no report. */
    public boolean isCompared() {
        return compared != null;
    }

    /** Returns what the CPU wrote and reported. */
    public ReportedWrites reports() {
        return reports;
    }

    /** Returns what else it wrote, unless it reports all. */
    public @Nullable ComparedWrites compared() {
        return compared;
    }

    /** Forgets all writes, and the shadow copy if there is one. */
    public void resetTracking() {
        reports.reset();
        if (compared != null) {
            compared.reset();
        }
    }

    /** Advances the {@link ReportEpoch} of the address space that maps it. */
    public void advanceEpoch() {
        reports.advanceEpoch();
    }

    /** Returns what the GPU wrote. */
    public Ownership ownership() {
        return ownership;
    }

    /** Tells whether any part is mapped, or belongs to an unmap that has not finished. */
    public boolean isMapped() {
        return coverage.isHeld();
    }

    /** Returns what the attached client keeps for this backing. */
    public @Nullable Object clientState() {
        return clientState;
    }

    /** Sets what the attached client keeps for this backing; detaching clears it. */
    public void setClientState(@Nullable Object state) {
        clientState = state;
    }

    @Override
    public void written(long offset, long bytes) {
        checkSpan("written", offset, bytes);
        if (bytes > 0) {
            reports.report(offset, offset + bytes);
        }
    }

    /**
     * Copies bytes to {@code dst}, below its limit, without reading it or heeding its position and byte order. In
     * compared mode these are the bytes that the last collect saw.
     */
    public void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes) {
        checkSpan("copy out", offset, bytes);
        if (compared != null) {
            compared.copyOut(offset, dst, dstIndex, bytes);
        } else {
            storage.copyOut(offset, dst, dstIndex, bytes);
        }
    }

    /** Writes GPU results back, which counts as no CPU write. */
    public void copyIn(long offset, ByteBuffer src, int srcIndex, int bytes) {
        checkSpan("copy in", offset, bytes);
        storage.copyIn(offset, src, srcIndex, bytes);
        if (compared != null) {
            compared.wroteBack(offset, src, srcIndex, bytes);
        }
        if (watch != null && watch.shadow != null) {
            watch.shadow.wroteBack(offset, src, srcIndex, bytes);
        }
    }

    /** Starts the one second view of this backing's writes. */
    public Watch watch() {
        watch = new Watch(storage, isCompared(), reports);
        reports.echoTo(watch.reports);
        return watch;
    }

    /** Ends that view. */
    public void unwatch() {
        watch = null;
        reports.echoTo(null);
    }

    Coverage coverage() {
        return coverage;
    }

    /** Returns to the state before any client used this backing. */
    void forgetClient() {
        ownership.clear();
        resetTracking();
        clientState = null;
    }

    void checkSpan(String action, long offset, long bytes) {
        if ((offset | bytes) < 0 || bytes > sizeBytes - offset) {
            throw outside(action, offset, bytes);
        }
    }

    private IllegalArgumentException outside(String action, long offset, long bytes) {
        return new IllegalArgumentException("%s: offsets %s lie outside the backing's 0x%x bytes"
                .formatted(action, Addresses.describe(offset, bytes), sizeBytes));
    }

    @Override
    public String toString() {
        return "backing %d (0x%x bytes)".formatted(id, sizeBytes);
    }
}
