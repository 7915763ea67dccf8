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

    public static long roundUp(long bytes, ByteSwap swap) {
        return roundDown(bytes + unitBytes(swap) - 1, swap);
    }
}
