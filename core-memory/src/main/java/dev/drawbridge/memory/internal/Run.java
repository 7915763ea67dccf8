package dev.drawbridge.memory.internal;

/**
 * Continuing ranges, cut at window edges. Every byte that is mapped, protected or renewed gets a serial higher than all
 * before it, so two runs are equal exactly when nothing in them changed, and a run need not refer to its ranges.
 */
record Run(long address, long end, long newestSerial) {
    /** A change can alter a run only inside it, or just outside, where it might now continue. */
    boolean touches(long changeStart, long changeEnd) {
        return !Addresses.below(changeEnd, address) && !Addresses.below(end, changeStart);
    }
}
