package dev.drawbridge.oracle;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Surface;
import dev.drawbridge.TexelDecoder;
import dev.drawbridge.Tiling;
import java.util.List;

/** The tilings that scripts use, and where the manual says that an element lies. */
final class Layouts {
    /** Two of its texels share each position, so it can only be sampled. */
    static final Tiling REPEATING = Tiling.of(2, 2, (x, y) -> x);

    /** Each has a multiple of four positions. */
    static final List<Tiling> ONE_TO_ONE = List.of(
            Tiling.MORTON,
            Tiling.MORTON,
            Tiling.of(4, 2),
            Tiling.of(6, 2),
            Tiling.of(2, 4, (x, y) -> 4 * x + (3 - y)),
            Tiling.of(8, 4, (x, y) -> (x * 4 + y) * 13 % 32),
            // Blocks of 2 by 2 in banks that turn with the row, and a gap after each row of blocks.
            Tiling.ofAddresses(8, 10, (x, y) -> y / 2 * 20 + ((x / 2 ^ y / 2) & 3) * 4 + y % 2 * 2 + x % 2));

    private static final String DECODE = """
            vec4 decode(ivec2 texel) {
                int at = texel.x + 2 * texel.y;
                return vec4((uvec4(dbByte(at), dbByte(at + 1), dbByte(at + 2), dbByte(at + 3)) + texel.y) & 255) / 255;
            }
            """;

    static final List<TexelDecoder> DECODERS = List.of(
            TexelDecoder.of(1, 1, 3, DECODE), TexelDecoder.of(2, 1, 4, DECODE), TexelDecoder.of(3, 4, 18, DECODE));

    private Layouts() {}

    /** Does what the {@link #DECODERS} do. */
    static int decode(Channels.ByteSource block, int blockBytes, int x, int y, int channel) {
        int at = x + 2 * y + channel;
        return ((at < blockBytes ? block.at(at) : 0) + y) & 255;
    }

    /** Returns the address of a byte of a texel's little-endian form. */
    static long address(Surface surface, int x, int y, int offset) {
        Tiling tiling = surface.tiling();
        int inRow = place(tiling, x, y, surface.width(), surface.height())
                        * surface.format().texelBytes()
                + offset;
        return surface.address() + (long) row(tiling, y) * surface.pitchBytes() + swapped(inRow, surface.swap());
    }

    static int row(Tiling tiling, int y) {
        return tiling.equals(Tiling.MORTON) ? 0 : y / tiling.tileHeight();
    }

    /** Returns how many elements of its row lie before one. */
    static int place(Tiling tiling, int x, int y, int width, int height) {
        if (!tiling.equals(Tiling.MORTON)) {
            return x / tiling.tileWidth() * tiling.tileSize()
                    + tiling.position(x % tiling.tileWidth(), y % tiling.tileHeight());
        }
        int position = 0;
        int filled = 0;
        for (int bit = 0; 1 << bit < Math.max(width, height); bit++) {
            if (1 << bit < width) {
                position |= (x >> bit & 1) << filled++;
            }
            if (1 << bit < height) {
                position |= (y >> bit & 1) << filled++;
            }
        }
        return position;
    }

    static long swapped(long offset, ByteSwap swap) {
        return switch (swap) {
            case NONE -> offset;
            case IN_16 -> offset / 2 * 2 + (1 - offset % 2);
            case IN_32 -> offset / 4 * 4 + (3 - offset % 4);
            case HALVES -> offset / 4 * 4 + (offset + 2) % 4;
        };
    }

    static int unitBytes(ByteSwap swap) {
        return swap == ByteSwap.NONE ? 1 : swap == ByteSwap.IN_16 ? 2 : 4;
    }

    static int wholeUnits(int bytes, ByteSwap swap) {
        return (bytes + unitBytes(swap) - 1) / unitBytes(swap) * unitBytes(swap);
    }

    static ByteSwap anySwap(Dice dice) {
        return dice.pick(List.of(ByteSwap.IN_16, ByteSwap.IN_32, ByteSwap.HALVES));
    }

    static boolean isPlain(Surface surface) {
        return surface.tiling().equals(Tiling.LINEAR) && surface.swap() == ByteSwap.NONE;
    }

    /** Returns the pitch that leaves no gaps. */
    static int rowBytes(Surface surface) {
        return Surface.of(0, surface.format(), surface.width(), surface.height())
                .withTiling(surface.tiling())
                .withSwap(surface.swap())
                .pitchBytes();
    }
}
