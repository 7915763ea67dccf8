package dev.drawbridge.agx.model;

/** The bytes {@code [start, end)} of the model's flat memory, reached at an address. */
record Touch(long address, long start, long end) {

    /** Returns a number that two touches share exactly if they reach the same bytes at the same addresses. */
    long translation() {
        return address - start;
    }
}
