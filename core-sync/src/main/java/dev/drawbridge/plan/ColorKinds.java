package dev.drawbridge.plan;

import dev.drawbridge.format.Limits;
import dev.drawbridge.format.Scalar;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;

/**
 * Sets of pairs of a colour slot and a {@link Scalar}, as bits. A shader's colour must be of its attachment's kind even where
 * the draw does not write that: Metal refuses the pipeline otherwise, and Vulkan's validation warns.
 */
public final class ColorKinds {
    private static final int COLORS = (1 << Limits.COLOR_SLOTS) - 1;

    private ColorKinds() {}

    /** Returns what cannot be attached in the slots where a shader has a colour and its draw no target. */
    public static int barredBy(ShaderInterface shaders, int targetMask) {
        int kinds = 0;
        for (int rest = shaders.colorMask & ~targetMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            for (Scalar scalar : Scalar.values()) {
                kinds |= scalar == shaders.colorScalars[slot] ? 0 : of(slot, scalar);
            }
        }
        return kinds;
    }

    static boolean includeAny(int kinds, Image[] targets, int targetMask) {
        for (int rest = kinds == 0 ? 0 : targetMask & COLORS; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            if ((kinds & of(slot, Scalar.of(targets[slot].format))) != 0) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
    private static int of(int slot, Scalar scalar) {
        return 1 << (scalar.ordinal() * Limits.COLOR_SLOTS + slot);
    }
}
