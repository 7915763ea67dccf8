package dev.drawbridge;

/** What a shader does with a storage binding. */
public enum Access {
    /** The block must be declared {@code readonly}. */
    READ,
    /** Bytes that the shader leaves alone are kept. */
    READ_WRITE
}
