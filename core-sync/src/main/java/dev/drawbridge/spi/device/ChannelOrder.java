package dev.drawbridge.spi.device;

import dev.drawbridge.Format;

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

    public static ChannelOrder of(Format format) {
        return switch (format) {
            case R5G6B5_UNORM -> SWAP_565;
            case R5G5B5A1_UNORM -> SWAP_5551;
            case RGBA4_UNORM -> ROTATE_4444;
            case BGRA4_UNORM -> SWAP_AND_ROTATE_4444;
            default -> SAME;
        };
    }
}
