package dev.drawbridge.spi;

/** Sets of slots as bit masks. Walk one with {@code for (int rest = mask; rest != 0; rest = Slots.rest(rest))}. */
public final class Slots {
    private Slots() {}

    public static boolean has(int mask, int slot) {
        return (mask >> slot & 1) != 0;
    }

    public static int with(int mask, int slot, boolean present) {
        return present ? mask | 1 << slot : mask & ~(1 << slot);
    }

    public static int first(int mask) {
        return Integer.numberOfTrailingZeros(mask);
    }

    /** Drops the first slot. */
    public static int rest(int mask) {
        return mask & (mask - 1);
    }
}
