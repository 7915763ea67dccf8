package dev.drawbridge.spi;

/** Two 32-bit words in a {@code long}, as they lie in little-endian memory. */
public final class Pairs {
    private Pairs() {}

    public static long of(int low, int high) {
        return Integer.toUnsignedLong(low) | (long) high << Integer.SIZE;
    }

    public static int low(long pair) {
        return (int) pair;
    }

    public static int high(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    public static long ofFloats(float low, float high) {
        return of(Float.floatToRawIntBits(low), Float.floatToRawIntBits(high));
    }

    public static float lowFloat(long pair) {
        return Float.intBitsToFloat(low(pair));
    }

    public static float highFloat(long pair) {
        return Float.intBitsToFloat(high(pair));
    }
}
