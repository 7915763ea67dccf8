package dev.drawbridge.coherence;

import org.jspecify.annotations.Nullable;

/**
 * Knows the pages of a backing from which most bindings need an upload, such as those of a ring. Collecting their reports
 * and tracking their bytes gains nothing, so small bindings there are <em>streamed</em>: copied as they stand.
 *
 * <p>Pages share entries, since a wrong guess costs only time.
 */
final class RewrittenPages {
    private static final int PAGE_SHIFT = 12;
    private static final int ENTRIES = 4096;

    private static final int UPLOAD_BITS = 4;

    /** So many more uploads than bindings found clean start the streaming. */
    private static final int UPLOADS = (1 << UPLOAD_BITS) - 1;

    /** After so many batches a page takes the ladder again, which shows whether it is still being rewritten. */
    private static final int BATCHES = 16;

    /** The ticket of a page's last upload, above that surplus of uploads. Made at the first upload. */
    private long @Nullable [] entries;

    boolean isStreamed(long offset, long ticket) {
        long entry = entries == null ? 0 : entries[entryOf(offset)];
        return (entry & UPLOADS) == UPLOADS && ticket - (entry >> UPLOAD_BITS) < BATCHES;
    }

    void uploaded(long offset, long ticket) {
        if (entries == null) {
            entries = new long[ENTRIES];
        }
        entries[entryOf(offset)] = ticket << UPLOAD_BITS | Math.min(UPLOADS, (entries[entryOf(offset)] & UPLOADS) + 1);
    }

    void foundClean(long offset) {
        if (entries != null && (entries[entryOf(offset)] & UPLOADS) != 0) {
            entries[entryOf(offset)]--;
        }
    }

    private static int entryOf(long offset) {
        return (int) (offset >> PAGE_SHIFT) & (ENTRIES - 1);
    }
}
