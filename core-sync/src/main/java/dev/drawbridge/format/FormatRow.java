package dev.drawbridge.format;

import dev.drawbridge.Format;
import org.jspecify.annotations.Nullable;

/**
 * One row of the {@link FormatTable}.
 *
 * @param holdsBits whether a texel is whole numbers, or colours from 0 to 1, so that its bits have a meaning of their own
 * @param redBits as the other widths, 0 for a channel that is absent; depth counts as red
 * @param spirvImage the number of the format in a SPIR-V image type
 * @param depthShift the bit of a texel at which depth starts
 * @param depthAsColor for a depth format, the integers that its texels are in guest memory
 */
public record FormatRow(
        Scalar scalar,
        boolean holdsBits,
        int redBits,
        int greenBits,
        int blueBits,
        int alphaBits,
        ChannelOrder order,
        int spirvImage,
        int depthShift,
        @Nullable Format depthAsColor) {
    /** Returns the width of red, green, blue or alpha. One that the format lacks counts as wide as red. */
    public int bits(int channel) {
        int bits =
                switch (channel) {
                    case 0 -> redBits;
                    case 1 -> greenBits;
                    case 2 -> blueBits;
                    case 3 -> alphaBits;
                    default -> throw new IndexOutOfBoundsException(channel);
                };
        return bits == 0 ? redBits : bits;
    }

    /** Says whether a shader can declare a storage image of it. */
    public boolean isStorable() {
        return spirvImage != FormatTable.NO_IMAGE;
    }

    /** Returns a value as a clear stores it. GPUs disagree on integers that do not fit a channel, so they are clamped. */
    public int word(double value) {
        long values = 1L << redBits;
        return switch (scalar) {
            case FLOAT -> Float.floatToRawIntBits((float) value);
            case UINT -> (int) Math.max(0, Math.min(values - 1, (long) value));
            case SINT -> (int) Math.max(-values / 2, Math.min(values / 2 - 1, (long) value));
        };
    }
}
