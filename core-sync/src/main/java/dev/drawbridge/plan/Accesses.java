package dev.drawbridge.plan;

import dev.drawbridge.spi.Rects;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the command being planned reads and writes. All are checked before any is noted, so it cannot conflict with itself. */
final class Accesses {
    enum Kind {
        READ,
        /** A read of bytes that nothing will write afterwards. */
        LAST_READ,
        WRITE,
        /** A use as an attachment, which the GPU orders after the pass's earlier ones. */
        ATTACHMENT;

        boolean writes() {
            return this == WRITE || this == ATTACHMENT;
        }
    }

    /** One access; the two numbers are a part of a {@link Footprint}. */
    static final class Entry {
        Usage usage = Usage.ofBytes();
        Kind kind = Kind.READ;
        long first;
        long second;

        private @Nullable Buffer buffer;
        private long start;
        private long end;
    }

    private final Batches batches;
    private final boolean coarseReads;
    private Entry[] entries = new Entry[0];
    private int size;

    Accesses(Batches batches, boolean coarseReads) {
        this.batches = batches;
        this.coarseReads = coarseReads;
    }

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    Entry get(int index) {
        return entries[index];
    }

    void read(Buffer buffer, long offset, long bytes) {
        add(buffer, offset, bytes, buffer.writtenOnce ? Kind.LAST_READ : Kind.READ);
    }

    void write(Buffer buffer, long offset, long bytes) {
        add(buffer, offset, bytes, Kind.WRITE);
    }

    /** Adds a read of vertices or uniforms. */
    void fetch(Slice slice) {
        Buffer buffer = slice.buffer();
        read(buffer, slice.offset, slice.bytes);
        if (coarseReads) {
            add(buffer.usage, Kind.READ, buffer.usageOffset, buffer.usageOffset + buffer.bytes).buffer = null;
        }
    }

    /** Adds a read of texels by a draw. */
    void sample(Image image, long rect) {
        add(image, Kind.READ, coarseReads ? Rects.ALL : rect);
    }

    void add(Image image, Kind kind, long rect) {
        add(image.usage, kind, rect, 0).buffer = null;
    }

    private void add(Buffer buffer, long offset, long bytes, Kind kind) {
        long first = buffer.usageOffset + offset;
        Entry entry = add(buffer.usage, kind, first, first + bytes);
        if (entry.buffer != buffer) {
            entry.buffer = buffer;
        }
        entry.start = offset;
        entry.end = offset + bytes;
    }

    /** References are compared before they are stored: they seldom change, and a store costs a collector's barrier. */
    private Entry add(Usage usage, Kind kind, long first, long second) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, size + 1);
            entries[size] = new Entry();
        }
        Entry entry = entries[size++];
        if (entry.usage != usage) {
            entry.usage = usage;
        }
        if (entry.kind != kind) {
            entry.kind = kind;
        }
        entry.first = first;
        entry.second = second;
        return entry;
    }

    /** Marks the buffers' bytes as in use by the open batch, now that the command is in it. */
    void markInUse() {
        for (int i = 0; i < size; i++) {
            Entry entry = entries[i];
            Buffer buffer = entry.buffer;
            if (buffer != null) {
                buffer.markInUse(entry.start, entry.end, batches.open());
            }
        }
    }
}
