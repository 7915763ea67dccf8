package dev.drawbridge.shader;

/** What {@code dbOwnPixel} reads in one variant of a program. The prelude tests {@code DB_OWN_PIXELS_} and the name. */
public enum OwnPixelSource {
    ATTACHMENT,
    SNAPSHOT,
    /** The attachment for the draw's first fragment at a pixel, and the ledger for later ones, inside a fragment interlock. */
    INTERLOCK
}
