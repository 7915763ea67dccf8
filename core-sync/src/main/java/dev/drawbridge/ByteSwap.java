package dev.drawbridge;

/**
 * How guest memory orders bytes, where that is not little-endian. Units are counted from the start of the data, or of each of
 * its rows, whatever it holds: a unit that is larger than a texel or an index also changes their order.
 */
public enum ByteSwap {
    /** Little-endian. */
    NONE(0),
    /** The bytes of each 16-bit unit are exchanged: big-endian for 16-bit values. */
    IN_16(1),
    /** The bytes of each 32-bit unit are reversed: big-endian for 32-bit values. */
    IN_32(3),
    /** The two 16-bit halves of each 32-bit unit are exchanged. */
    HALVES(2);

    private final int mask;

    ByteSwap(int mask) {
        this.mask = mask;
    }

    /** Returns the bits in which a byte's offset differs from its offset in little-endian order. */
    public int mask() {
        return mask;
    }
}
