package dev.drawbridge.coherence;

/** Something that takes device memory and can be evicted. */
interface Resident {

    /** Returns what it counts for in the budget. */
    long residentBytes();

    /** Returns the ticket of the last batch that used it. */
    long lastUse();
}
