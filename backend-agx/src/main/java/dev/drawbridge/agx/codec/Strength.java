package dev.drawbridge.agx.codec;

/** How much a barrier promises; each includes those before it. */
public enum Strength {
    /** Later launches start after earlier ones have ended. */
    WEAK,

    /** Earlier writes are seen through the address that they were made at. */
    STRONG,

    /** Earlier writes reach memory and every cached line is dropped, so the host and other addresses see them too. */
    MEMORY;

    boolean isWeakerThan(Strength other) {
        return compareTo(other) < 0;
    }
}
