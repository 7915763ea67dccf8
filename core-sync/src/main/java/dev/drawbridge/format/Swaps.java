package dev.drawbridge.format;

import dev.drawbridge.ByteSwap;

/** The units of a {@link ByteSwap}. Whatever is swapped takes up whole ones. */
public final class Swaps {
    private Swaps() {}

    public static int unitBytes(ByteSwap swap) {
        return Integer.highestOneBit(2 * swap.mask() + 1);
    }

    public static long roundDown(long bytes, ByteSwap swap) {
        return bytes & -unitBytes(swap);
    }

    /** Puts whole units at the start of an array in little-endian order. */
    public static void undo(byte[] bytes, int count, ByteSwap swap) {
        for (int at = 0, mask = swap.mask(); mask != 0 && at < count; at++) {
            if (at < (at ^ mask)) {
                byte first = bytes[at];
                bytes[at] = bytes[at ^ mask];
                bytes[at ^ mask] = first;
            }
        }
    }

    public static long roundUp(long bytes, ByteSwap swap) {
        return roundDown(bytes + unitBytes(swap) - 1, swap);
    }
}
