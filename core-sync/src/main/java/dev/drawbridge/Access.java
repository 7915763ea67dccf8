package dev.drawbridge;

/** What a shader does with a storage binding. */
public enum Access {
    /** The block must be declared {@code readonly}. */
    READ,
    WRITE,
    READ_WRITE
}
