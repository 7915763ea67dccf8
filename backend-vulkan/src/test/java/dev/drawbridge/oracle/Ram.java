package dev.drawbridge.oracle;

import dev.drawbridge.memory.WriteTracking;

/**
 * Describes a backing.
 *
 * @param leadBytes how much of the backing lies unused before the bytes in play, to put them across a round offset
 */
record Ram(Kind kind, WriteTracking tracking, int sizeBytes, int leadBytes) {
    enum Kind {
        BYTE_ARRAY,
        INT_ARRAY,
        BIG_ENDIAN_WORDS,
        HEAP_BUFFER,
        DIRECT_BUFFER,
        NATIVE;

        boolean isNative() {
            return this == DIRECT_BUFFER || this == NATIVE;
        }
    }
}
