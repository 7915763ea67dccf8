package dev.drawbridge.coherence;

/** Something that takes device memory and can be evicted. */
interface Resident {
    /** What an image costs at the least, so that tiny ones cannot pile up. */
    long MIN_IMAGE_BYTES = 4 << 10;

    /** Returns what it counts for in the budget. */
    long residentBytes();

    /** Returns the ticket of the last batch that used it. */
    long lastUse();
}
