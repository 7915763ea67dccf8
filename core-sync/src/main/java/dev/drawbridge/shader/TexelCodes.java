package dev.drawbridge.shader;

import dev.drawbridge.Format;
import dev.drawbridge.format.FormatRow;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.spi.Slots;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes a format to {@code output-stage.glsl}, as fields of its {@code DbTarget}. */
final class TexelCodes {
    private static final int CHANNELS = 4;
    private static final int SINGLE_FRACTION_BITS = 23;
    private static final int SMALL_EXPONENT_BITS = 5;

    private final String kind;
    private final int[] storedBits;

    TexelCodes(Format format) {
        // A float cannot tell which of 24 bits a GPU holds, so such depth is passed on as it is read.
        FormatRow row = FormatTable.row(format.hasStencil() ? Format.D32_FLOAT : format);
        kind = format.hasStencil()
                ? "FLOAT"
                : format.name().substring(format.name().lastIndexOf('_') + 1);
        storedBits = new int[] {row.redBits(), row.greenBits(), row.blueBits(), row.alphaBits()};
    }

    /** Returns the kind, top, unit and fraction. */
    String meaning() {
        return String.join(
                ", ",
                "DB_" + kind,
                vector("uvec4", channel -> top(channel) + "u"),
                vector("vec4", channel -> 1f / Math.max(1, top(channel) >> (kind.equals("SNORM") ? 1 : 0))),
                vector("ivec4", this::fractionBits));
    }

    String written(int writeMask, int keptRedBits) {
        return vector(
                "uvec4",
                channel ->
                        (Slots.has(writeMask, channel) ? top(channel) & ~(channel == 0 ? keptRedBits : 0) : 0) + "u");
    }

    String starts() {
        return vector("ivec4", channel -> codeBits(channel) == 0 ? 0 : bitsBefore(channel));
    }

    int words() {
        return (bitsBefore(CHANNELS) + Integer.SIZE - 1) / Integer.SIZE;
    }

    private int codeBits(int channel) {
        return kind.equals("FLOAT") && storedBits[channel] != 0 ? Float.SIZE : storedBits[channel];
    }

    private int bitsBefore(int channel) {
        return IntStream.range(0, channel).map(this::codeBits).sum();
    }

    private long top(int channel) {
        return (1L << codeBits(channel)) - 1;
    }

    private int fractionBits(int channel) {
        int bits = storedBits[channel];
        int signBits = bits == Short.SIZE ? 1 : 0;
        return bits == Float.SIZE ? SINGLE_FRACTION_BITS : Math.max(0, bits - SMALL_EXPONENT_BITS - signBits);
    }

    private static String vector(String type, IntFunction<Object> component) {
        return IntStream.range(0, CHANNELS)
                .mapToObj(channel -> component.apply(channel).toString())
                .collect(Collectors.joining(", ", type + "(", ")"));
    }
}
