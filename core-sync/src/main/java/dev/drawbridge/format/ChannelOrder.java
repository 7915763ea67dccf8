package dev.drawbridge.format;

/**
 * How a 16-bit guest texel becomes a device's. Of each set of channel widths, devices need have only one order: B5G6R5,
 * B5G5R5A1 and A4R4G4B4, from the lowest bits. In the order of the constants in {@code channels.glsl}.
 */
public enum ChannelOrder {
    SAME,
    SWAP_565,
    SWAP_5551,
    ROTATE_4444,
    SWAP_AND_ROTATE_4444;

    /** Returns the order for a device that may have A4B4G4R4 instead. */
    public ChannelOrder on(boolean redHighest4444) {
        return !redHighest4444
                ? this
                : this == ROTATE_4444 ? SWAP_AND_ROTATE_4444 : this == SWAP_AND_ROTATE_4444 ? ROTATE_4444 : this;
    }
}
