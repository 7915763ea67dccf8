package dev.drawbridge.plan;

import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Tally;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes what commands read and write: {@code use} is the only way to note an access.
 *
 * <p>A command that may conflict with something first has its accesses {@linkplain #list listed}, for {@link Hazards} to check all
 * before any is noted; so it cannot conflict with itself. One that is known to fit in the open pass has them {@linkplain
 * #noteInPass noted} as they come.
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
        Kind kind = Kind.READ;
        long first;
        long second;

        /** Null for an image, or where there is nothing to mark as in use. */
        @Nullable
        Buffer buffer;

        /** Whether it reads bytes that nothing will write afterwards. */
        boolean isLastRead;

        boolean writes() {
            return kind != Kind.READ;
        }

        boolean meets(Footprint footprint) {
            return !footprint.isEmpty() && footprint.meets(first, second);
        }

        boolean conflictsWith(Entry other) {
            return usage == other.usage
                    && (writes() || other.writes())
                    && (usage.isImage()
                            ? Rects.overlap(first, other.first)
                            : first < other.second && other.first < second);
        }

        /** Tells a cause to the tally, with the guest's bytes. */
        void explain(Tally tally, Cause cause) {
            usage.origin.note(tally, cause, first, second);
        }
    }

    private final Hazards hazards;
    private final Batches batches;
    private final boolean coarseReads;
    private Entry[] entries = new Entry[0];
    private int size;
    private boolean listing;

    /** Rises whenever a read that the open pass has noted would have to be checked again. */
    long serial = 1;

    /** How many accesses the open batch has noted. Each may take a place in several logs. */
    int notedInBatch;

    Tracker(Hazards hazards, Batches batches, boolean coarseReads) {
        this.hazards = hazards;
        this.batches = batches;
        this.coarseReads = coarseReads;
    }

    void list() {
        listing = true;
        size = 0;
    }

    void noteInPass() {
        listing = false;
    }

    /** The listed accesses are those of a command outside any pass, which is now in the batch. */
    void markInUse() {
        for (int i = 0; i < size; i++) {
            Entry entry = entries[i];
            Buffer buffer = entry.buffer;
            if (buffer != null) {
                buffer.markInUse(entry.first - buffer.usageOffset, entry.second - buffer.usageOffset, batches.open());
            }
            entry.isLastRead = buffer != null && buffer.writtenOnce && entry.kind == Kind.READ;
        }
        notedInBatch += size;
    }

    /** Lists an entry of another tracker, which has been marked as in use. */
    void addCopy(Entry other) {
        add(other.usage, other.first, other.second, other.kind, null);
        entries[size - 1].isLastRead = other.isLastRead;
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
        if (listing) {
            add(buffer.usage, first, first + bytes, kind, buffer);
        } else if (!buffer.writtenOnce || kind != Kind.READ || buffer.usage.isInUse()) {
            // Nothing will write staged bytes again, so a read of them matters only if it has yet to wait for their
            // writing.
            note(buffer.usage, first, first + bytes, kind);
            buffer.markInUse(offset, offset + bytes, batches.open());
        }
    }

    void use(Image image, long rect, Kind kind) {
        if (listing) {
            add(image.usage, rect, 0, kind, null);
            return;
        }
        note(image.usage, rect, 0, kind);
        if (kind == Kind.READ && Rects.contains(rect, image.whole)) {
            image.wholeReadIn = serial;
        }
    }

    /** Reads vertices, indices or uniforms. */
    void fetch(Slice slice) {
        use(slice, Kind.READ);
        if (coarseReads) {
            Buffer buffer = slice.buffer();
            if (buffer.writtenOnce) {
                // Other bytes of it may still be written ahead of the pass, so the read is widened only when that ends.
                if (!listing) {
                    note(buffer.usage, slice.offset, slice.offset + slice.bytes, Kind.READ);
                    buffer.usage.coarseBytes = buffer.bytes;
                }
            } else if (listing) {
                add(buffer.usage, buffer.usageOffset, buffer.usageOffset + buffer.bytes, Kind.READ, null);
            } else {
                note(buffer.usage, buffer.usageOffset, buffer.usageOffset + buffer.bytes, Kind.READ);
            }
        }
    }

    /** Widens a dispatch's fetch of staged bytes, since no pass will end and do so. */
    void widenStaged(Buffer buffer) {
        if (coarseReads && buffer.writtenOnce) {
            add(buffer.usage, buffer.usageOffset, buffer.usageOffset + buffer.bytes, Kind.READ, null);
        }
    }

    /** Reads texels in a draw. */
    void sample(Image image, long rect) {
        use(image, coarseReads ? Rects.ALL : rect, Kind.READ);
    }

    private void note(Usage usage, long first, long second, Kind kind) {
        notedInBatch++;
        hazards.noteInPass(usage, first, second, kind != Kind.READ);
    }

    /** References are compared before they are stored: they seldom change, and a store costs a collector's barrier. */
    private void add(Usage usage, long first, long second, Kind kind, @Nullable Buffer buffer) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size + 1);
            for (int i = size; i < entries.length; i++) {
                entries[i] = new Entry();
            }
        }
        Entry entry = entries[size++];
        if (entry.usage != usage) {
            entry.usage = usage;
        }
        if (entry.kind != kind) {
            entry.kind = kind;
        }
        if (entry.buffer != buffer) {
            entry.buffer = buffer;
        }
        entry.first = first;
        entry.second = second;
    }
}
