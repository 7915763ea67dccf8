package dev.drawbridge;

import java.util.List;

/**
 * The device can do no more work, and every later call that needs it throws this too. Close it and open another on the
 * same memory, which holds all but the {@link #lostRanges}. An unmap that throws this has taken effect all the same.
 */
public final class DeviceLostException extends DeviceException {
    private static final long serialVersionUID = 1;

    /** The guest addresses from {@code address} to just before {@code address + sizeBytes}. */
    public record Range(long address, long sizeBytes) {}

    private final transient List<Range> lostRanges;

    /** Makes one; an emulator needs this only to test its own recovery. */
    public DeviceLostException(String message, Throwable cause, List<Range> lostRanges) {
        super(message, cause);
        this.lostRanges = List.copyOf(lostRanges);
    }

    /** Returns the mapped bytes whose last GPU write never reached guest memory, by rising address and under every alias. */
    public List<Range> lostRanges() {
        return lostRanges;
    }
}
