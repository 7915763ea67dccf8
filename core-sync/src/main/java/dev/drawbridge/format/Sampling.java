package dev.drawbridge.format;

import dev.drawbridge.Sampler;
import dev.drawbridge.Sampler.Channel;

/** What the settings of a {@link Sampler} come to. */
public final class Sampling {
    /** Every device has all but the last. */
    public enum Border {
        TRANSPARENT_BLACK,
        OPAQUE_BLACK,
        OPAQUE_WHITE,
        OTHER
    }

    private Sampling() {}

    /** Says whether it mixes neighbouring texels. */
    public static boolean filters(Sampler sampler) {
        return sampler.minFilter() == Sampler.Filter.LINEAR
                || sampler.magFilter() == Sampler.Filter.LINEAR
                || sampler.anisotropy() > 1;
    }

    public static boolean wraps(Sampler sampler, Sampler.Wrap wrap) {
        return sampler.wrapU() == wrap || sampler.wrapV() == wrap || sampler.wrapW() == wrap;
    }

    public static boolean swizzles(Sampler sampler) {
        return sampler.swizzle(0) != Channel.RED
                || sampler.swizzle(1) != Channel.GREEN
                || sampler.swizzle(2) != Channel.BLUE
                || sampler.swizzle(3) != Channel.ALPHA;
    }

    /** A border that no axis shows counts as transparent black. */
    public static Border border(Sampler sampler) {
        if (!wraps(sampler, Sampler.Wrap.BORDER) || isGrey(sampler, 0, 0)) {
            return Border.TRANSPARENT_BLACK;
        }
        return isGrey(sampler, 0, 1) ? Border.OPAQUE_BLACK : isGrey(sampler, 1, 1) ? Border.OPAQUE_WHITE : Border.OTHER;
    }

    private static boolean isGrey(Sampler sampler, double grey, double alpha) {
        return sampler.border(0) == grey
                && sampler.border(1) == grey
                && sampler.border(2) == grey
                && sampler.border(3) == alpha;
    }
}
