package dev.drawbridge.plan;

import dev.drawbridge.spi.Rects;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes what the command being planned reads and writes: {@code use} is the only way to note an access. {@link Hazards} checks
 * them all before it notes any, so a command cannot conflict with itself.
 */
final class Tracker {
    enum Kind {
        READ,
        WRITE,
        /** A use as an attachment, which the GPU orders after the pass's earlier ones. */
        ATTACHMENT
    }

    /** One access; the two numbers are a part of a {@link Footprint}. */
    static final class Entry {
        Usage usage = Usage.ofBytes();
        long first;
        long second;
        boolean writes;
        boolean attaches;

        /** Whether it reads bytes that nothing will write afterwards, or all of an image. */
        boolean isLastRead;

        boolean isWholeRead;

        /** Null where there is nothing to mark as in use. */
        private @Nullable Buffer buffer;
    }

    private final Batches batches;
    private final boolean coarseReads;
    private Entry[] entries = new Entry[0];
    private int size;

    /** Rises whenever a read that the open pass has noted would have to be checked again. */
    long serial = 1;

    /** How many accesses the open batch has noted. Each may take a place in several logs. */
    int notedInBatch;

    Tracker(Batches batches, boolean coarseReads) {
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

    void use(Slice slice, Kind kind) {
        use(slice.buffer(), slice.offset, slice.bytes, kind);
    }

    void use(Buffer buffer, long offset, long bytes, Kind kind) {
        long first = buffer.usageOffset + offset;
        Entry entry = add(buffer.usage, first, first + bytes, kind);
        entry.isLastRead = buffer.writtenOnce && kind == Kind.READ;
        if (entry.buffer != buffer) {
            entry.buffer = buffer;
        }
    }

    void use(Image image, long rect, Kind kind) {
        Entry entry = add(image.usage, rect, 0, kind);
        entry.isWholeRead = kind == Kind.READ && Rects.contains(rect, image.whole);
        entry.buffer = null;
    }

    /** Reads vertices, indices or uniforms. Staged bytes that only the CPU wrote can conflict with nothing. */
    void fetch(Slice slice) {
        Buffer buffer = slice.buffer();
        if (coarseReads) {
            use(slice, Kind.READ);
            add(buffer.usage, buffer.usageOffset, buffer.usageOffset + buffer.bytes, Kind.READ).buffer = null;
        } else if (!buffer.writtenOnce || buffer.usage.listedAsPending) {
            use(slice, Kind.READ);
        }
    }

    /** Reads texels in a draw. */
    void sample(Image image, long rect) {
        use(image, coarseReads ? Rects.ALL : rect, Kind.READ);
    }

    /** References are compared before they are stored: they seldom change, and a store costs a collector's barrier. */
    private Entry add(Usage usage, long first, long second, Kind kind) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, size + 1);
            entries[size] = new Entry();
        }
        Entry entry = entries[size++];
        if (entry.usage != usage) {
            entry.usage = usage;
        }
        entry.first = first;
        entry.second = second;
        entry.writes = kind != Kind.READ;
        entry.attaches = kind == Kind.ATTACHMENT;
        entry.isLastRead = false;
        entry.isWholeRead = false;
        return entry;
    }

    /** Marks an entry's bytes as in use by the open batch, now that the command is in it. */
    void markInUse(Entry entry) {
        notedInBatch++;
        Buffer buffer = entry.buffer;
        if (buffer != null) {
            buffer.markInUse(entry.first - buffer.usageOffset, entry.second - buffer.usageOffset, batches.open());
        }
    }
}
