package dev.drawbridge.shader;

/** What {@code dbOwnPixel} reads in one variant of a program. The prelude tests {@code DB_OWN_PIXELS_} and the name. */
public enum OwnPixelSource {
    ATTACHMENT,
    SNAPSHOT,
    /** The target as a storage image, which the shader also writes its colours to, inside a fragment interlock. */
    STORAGE
}
