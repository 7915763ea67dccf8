package dev.drawbridge.engine;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.ShaderInterface;

/**
 * What a draw's pipeline must know of its textures, in two bits for each slot.
 *
 * <pre>
 *  31                     16 15                    0
 * | falls short of the reach | has a render scale |
 * </pre>
 *
 * The <em>reach</em> is the rectangle in which a program may fetch with no clamp, if every texture covers it.
 */
final class TextureTraits {
    private static final int SHORT = 1 << Limits.TEXTURE_SLOTS;

    private TextureTraits() {}

    /** Fragments are shaded in twos across and down, so those beyond an odd edge fetch too. */
    static long reachOf(long area) {
        return Rects.ofSize(0, 0, (Rects.width(area) + 1) & -2, (Rects.height(area) + 1) & -2);
    }

    static int with(int traits, int slot, boolean scaled, long whole, long reach) {
        int bits = (scaled ? 1 : 0) | (Rects.contains(whole, reach) ? 0 : SHORT);
        return (traits & ~((SHORT | 1) << slot)) | bits << slot;
    }

    /** Leaves only some slots. */
    static int of(int traits, int mask) {
        return traits & mask * (SHORT | 1);
    }

    /** Returns the prelude's constant. It does not say which texture is short, so that a program has few pipelines. */
    static int constant(int traits, boolean mayUnclamp) {
        int scaled = traits & (SHORT - 1);
        return mayUnclamp && scaled == traits ? scaled | ShaderInterface.COVERING_TEXTURES : scaled;
    }
}
