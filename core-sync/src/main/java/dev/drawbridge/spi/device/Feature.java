package dev.drawbridge.spi.device;

/** Something that not every device can do. */
public enum Feature {
    LOGIC_OP,
    SECOND_COLOR,
    COMPRESSED_TEXTURES,
    EXACT_SAMPLE_COUNTS,
    VERTEX_STORES,
    FRAGMENT_STORES
}
