package dev.drawbridge.plan;

import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.Placement;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A device buffer with what the planner knows of it. */
public final class Buffer {
    /** Robust access may refuse a vertex whose whole stride does not fit, so our buffers have one to spare. */
    public static final int SPARE_BYTES = 2048;

    public final DeviceBuffer device;
    public final long bytes;

    public final Usage usage;

    /** Where the buffer starts in its usage, which imports of one backing share. */
    final long usageOffset;

    /** Staging bytes are never written once read, so their reads need no note. */
    final boolean writtenOnce;

    /** Only for buffers that the CPU writes while the GPU uses them. */
    final @Nullable UnfinishedUses unfinished;

    /** The ticket of the last batch that used it. */
    long lastUse;

    private Buffer(
            DeviceBuffer device,
            long bytes,
            Usage usage,
            long usageOffset,
            boolean writtenOnce,
            @Nullable UnfinishedUses unfinished) {
        this.device = device;
        this.bytes = bytes;
        this.usage = usage;
        this.usageOffset = usageOffset;
        this.writtenOnce = writtenOnce;
        this.unfinished = unfinished;
    }

    public static Buffer temporary(Device device, int bytes, Placement placement, boolean writtenOnce) {
        return new Buffer(
                device.createBuffer(bytes + SPARE_BYTES, placement), bytes, Usage.ofBytes(), 0, writtenOnce, null);
    }

    public static Buffer mirror(Device device, int bytes, Placement placement, Batches batches) {
        return new Buffer(
                device.createBuffer(bytes + SPARE_BYTES, placement),
                bytes,
                Usage.ofBytes(),
                0,
                false,
                new UnfinishedUses(batches));
    }

    public static Buffer imported(DeviceBuffer imported, long bytes, Usage backingUsage, long backingOffset) {
        return new Buffer(imported, bytes, backingUsage, backingOffset, false, null);
    }

    public ByteBuffer mapped() {
        return device.mapped();
    }

    void markInUse(long start, long end, long ticket) {
        lastUse = ticket;
        if (unfinished != null) {
            unfinished.add(start, end);
        }
    }

    /** Returns where the open batch's uses of a mirror are noted, or null if they are not being tracked. */
    @Nullable
    ByteRuns unfinishedUsesOfBatch() {
        return Objects.requireNonNull(unfinished).ofOpenBatch();
    }

    public long lastUse() {
        return lastUse;
    }

    /** Says of a mirror whether a recorded or in-flight command may use any of these bytes. */
    public boolean isBusy(long start, long end) {
        return Objects.requireNonNull(unfinished).meet(start, end, lastUse);
    }
}
