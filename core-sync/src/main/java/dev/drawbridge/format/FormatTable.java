package dev.drawbridge.format;

import dev.drawbridge.Format;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the library knows of each {@link Format}. The switch has no default, so a format without a row does not compile. */
public final class FormatTable {
    /** What the bits of a channel mean. */
    private enum Kind {
        UNORM,
        SRGB,
        SNORM,
        UINT,
        SINT,
        FLOAT
    }

    /** SPIR-V's {@code Unknown}: no storage image has the format. */
    static final int NO_IMAGE = 0;

    private static final Format[] FORMATS = Format.values();
    private static final FormatRow[] ROWS =
            Arrays.stream(FORMATS).map(FormatTable::describe).toArray(FormatRow[]::new);

    private FormatTable() {}

    @SuppressWarnings("EnumOrdinal")
    public static FormatRow row(Format format) {
        return ROWS[format.ordinal()];
    }

    /** Returns the format that a SPIR-V image type names, if surfaces can have it. */
    public static @Nullable Format ofSpirvImage(int number) {
        return Arrays.stream(FORMATS)
                .filter(format -> number != NO_IMAGE && row(format).spirvImage() == number)
                .findFirst()
                .orElse(null);
    }

    /** Returns the format whose bits an sRGB one has, and any other as it is. */
    public static Format withoutSrgb(Format format) {
        return switch (format) {
            case RGBA8_SRGB -> Format.RGBA8_UNORM;
            case BGRA8_SRGB -> Format.BGRA8_UNORM;
            default -> format;
        };
    }

    public static boolean isSrgb(Format format) {
        return withoutSrgb(format) != format;
    }

    /** Says whether depth has 24 bits, which some devices hold in floats. */
    public static boolean hasDepth24(Format format) {
        return format.hasDepth() && row(format).redBits() == 24;
    }

    private static FormatRow describe(Format format) {
        return switch (format) {
            case R8_UNORM -> color(Kind.UNORM, 8, 0, 0, 0, ChannelOrder.SAME, 15);
            case R8_SNORM -> color(Kind.SNORM, 8, 0, 0, 0, ChannelOrder.SAME, 20);
            case R8_UINT -> color(Kind.UINT, 8, 0, 0, 0, ChannelOrder.SAME, 39);
            case R8_SINT -> color(Kind.SINT, 8, 0, 0, 0, ChannelOrder.SAME, 29);
            case RG8_UNORM -> color(Kind.UNORM, 8, 8, 0, 0, ChannelOrder.SAME, 13);
            case RG8_SNORM -> color(Kind.SNORM, 8, 8, 0, 0, ChannelOrder.SAME, 18);
            case RG8_UINT -> color(Kind.UINT, 8, 8, 0, 0, ChannelOrder.SAME, 37);
            case RG8_SINT -> color(Kind.SINT, 8, 8, 0, 0, ChannelOrder.SAME, 27);
            case RGBA8_UNORM -> color(Kind.UNORM, 8, 8, 8, 8, ChannelOrder.SAME, 4);
            case RGBA8_SNORM -> color(Kind.SNORM, 8, 8, 8, 8, ChannelOrder.SAME, 5);
            case RGBA8_UINT -> color(Kind.UINT, 8, 8, 8, 8, ChannelOrder.SAME, 32);
            case RGBA8_SINT -> color(Kind.SINT, 8, 8, 8, 8, ChannelOrder.SAME, 23);
            case BGRA8_UNORM -> color(Kind.UNORM, 8, 8, 8, 8, ChannelOrder.SAME, NO_IMAGE);
            case R5G6B5_UNORM -> color(Kind.UNORM, 5, 6, 5, 0, ChannelOrder.SWAP_565, NO_IMAGE);
            case B5G6R5_UNORM -> color(Kind.UNORM, 5, 6, 5, 0, ChannelOrder.SAME, NO_IMAGE);
            case R5G5B5A1_UNORM -> color(Kind.UNORM, 5, 5, 5, 1, ChannelOrder.SWAP_5551, NO_IMAGE);
            case B5G5R5A1_UNORM -> color(Kind.UNORM, 5, 5, 5, 1, ChannelOrder.SAME, NO_IMAGE);
            case RGBA4_UNORM -> color(Kind.UNORM, 4, 4, 4, 4, ChannelOrder.ROTATE_4444, NO_IMAGE);
            case BGRA4_UNORM -> color(Kind.UNORM, 4, 4, 4, 4, ChannelOrder.SWAP_AND_ROTATE_4444, NO_IMAGE);
            case RGB10A2_UNORM -> color(Kind.UNORM, 10, 10, 10, 2, ChannelOrder.SAME, 11);
            case RG11B10_FLOAT -> color(Kind.FLOAT, 11, 11, 10, 0, ChannelOrder.SAME, 8);
            case R16_UNORM -> color(Kind.UNORM, 16, 0, 0, 0, ChannelOrder.SAME, 14);
            case R16_UINT -> color(Kind.UINT, 16, 0, 0, 0, ChannelOrder.SAME, 38);
            case R16_SINT -> color(Kind.SINT, 16, 0, 0, 0, ChannelOrder.SAME, 28);
            case R16_FLOAT -> color(Kind.FLOAT, 16, 0, 0, 0, ChannelOrder.SAME, 9);
            case RG16_UNORM -> color(Kind.UNORM, 16, 16, 0, 0, ChannelOrder.SAME, 12);
            case RG16_UINT -> color(Kind.UINT, 16, 16, 0, 0, ChannelOrder.SAME, 36);
            case RG16_SINT -> color(Kind.SINT, 16, 16, 0, 0, ChannelOrder.SAME, 26);
            case RG16_FLOAT -> color(Kind.FLOAT, 16, 16, 0, 0, ChannelOrder.SAME, 7);
            case RGBA16_UNORM -> color(Kind.UNORM, 16, 16, 16, 16, ChannelOrder.SAME, 10);
            case RGBA16_UINT -> color(Kind.UINT, 16, 16, 16, 16, ChannelOrder.SAME, 31);
            case RGBA16_SINT -> color(Kind.SINT, 16, 16, 16, 16, ChannelOrder.SAME, 22);
            case RGBA16_FLOAT -> color(Kind.FLOAT, 16, 16, 16, 16, ChannelOrder.SAME, 2);
            case R32_UINT -> color(Kind.UINT, 32, 0, 0, 0, ChannelOrder.SAME, 33);
            case R32_SINT -> color(Kind.SINT, 32, 0, 0, 0, ChannelOrder.SAME, 24);
            case R32_FLOAT -> color(Kind.FLOAT, 32, 0, 0, 0, ChannelOrder.SAME, 3);
            case RG32_UINT -> color(Kind.UINT, 32, 32, 0, 0, ChannelOrder.SAME, 35);
            case RG32_SINT -> color(Kind.SINT, 32, 32, 0, 0, ChannelOrder.SAME, 25);
            case RG32_FLOAT -> color(Kind.FLOAT, 32, 32, 0, 0, ChannelOrder.SAME, 6);
            case RGBA32_UINT -> color(Kind.UINT, 32, 32, 32, 32, ChannelOrder.SAME, 30);
            case RGBA32_SINT -> color(Kind.SINT, 32, 32, 32, 32, ChannelOrder.SAME, 21);
            case RGBA32_FLOAT -> color(Kind.FLOAT, 32, 32, 32, 32, ChannelOrder.SAME, 1);
            case D16_UNORM -> depth(16, 0, Format.R16_UINT);
            case D32_FLOAT -> depth(32, 0, Format.R32_UINT);
            case D24_S8 -> depth(24, 0, Format.R32_UINT);
            case S8_D24 -> depth(24, 8, Format.R32_UINT);
            case RGBA8_SRGB, BGRA8_SRGB -> color(Kind.SRGB, 8, 8, 8, 8, ChannelOrder.SAME, NO_IMAGE);
            case R16_SNORM -> color(Kind.SNORM, 16, 0, 0, 0, ChannelOrder.SAME, 19);
            case RG16_SNORM -> color(Kind.SNORM, 16, 16, 0, 0, ChannelOrder.SAME, 17);
            case RGBA16_SNORM -> color(Kind.SNORM, 16, 16, 16, 16, ChannelOrder.SAME, 16);
            case D32_FLOAT_S8 -> depth(32, 0, Format.RG32_UINT);
        };
    }

    /** Takes the widths of the channels, 0 for one that is absent. */
    private static FormatRow color(
            Kind kind, int red, int green, int blue, int alpha, ChannelOrder order, int spirvImage) {
        Scalar scalar =
                switch (kind) {
                    case UNORM, SRGB, SNORM, FLOAT -> Scalar.FLOAT;
                    case UINT -> Scalar.UINT;
                    case SINT -> Scalar.SINT;
                };
        return new FormatRow(
                scalar,
                kind == Kind.UNORM || scalar != Scalar.FLOAT,
                red,
                green,
                blue,
                alpha,
                order,
                spirvImage,
                0,
                null);
    }

    private static FormatRow depth(int bits, int shift, Format asColor) {
        return new FormatRow(Scalar.FLOAT, false, bits, 0, 0, 0, ChannelOrder.SAME, NO_IMAGE, shift, asColor);
    }
}
