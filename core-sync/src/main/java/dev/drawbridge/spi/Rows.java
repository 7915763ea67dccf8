package dev.drawbridge.spi;

import dev.drawbridge.memory.internal.Lease;

/** One side of a copy of rows. Reused from one command to the next. */
public final class Rows {
    /** All the rows, one after the other. */
    public final Span span = new Span();

    public long address;
    public int pitchBytes;
    public int rowBytes;
    public int count;

    private final Span row = new Span();
    private final String name;
    private final boolean writes;

    public Rows(String name, boolean writes) {
        this.name = name;
        this.writes = writes;
    }

    public void resolve(Lease lease, long newAddress, int newPitchBytes, int newRowBytes, int newCount) {
        address = newAddress;
        pitchBytes = newPitchBytes;
        rowBytes = newRowBytes;
        count = newCount;
        span.resolveRows(lease, name, address, pitchBytes, rowBytes, count, writes);
    }

    /** Returns one row, in a span that the next call uses again. The lease is the command's. */
    public Span row(Lease lease, int index) {
        row.resolve(lease, name, address + (long) index * pitchBytes, rowBytes, writes);
        return row;
    }
}
