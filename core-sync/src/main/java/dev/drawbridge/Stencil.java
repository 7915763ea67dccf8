package dev.drawbridge;

import dev.drawbridge.format.Limits;
import java.util.Objects;

/**
 * The stencil test for one side of triangles.
 *
 * @param compare the reference against the stored value, both under the compare mask
 * @param onFail what is stored when this test fails
 * @param onDepthFail what is stored when it passes and the depth test fails
 * @param onPass what is stored when both pass
 * @param compareMask the bits compared, 0 to 255
 * @param writeMask the bits stored, 0 to 255
 */
public record Stencil(Compare compare, Op onFail, Op onDepthFail, Op onPass, int compareMask, int writeMask) {
    /** Always passes and stores nothing. */
    public static final Stencil OFF = new Stencil(Compare.ALWAYS, Op.KEEP, Op.KEEP, Op.KEEP, 0, 0);

    public enum Op {
        KEEP,
        ZERO,
        REPLACE,
        INCREMENT_CLAMP,
        DECREMENT_CLAMP,
        INVERT,
        INCREMENT_WRAP,
        DECREMENT_WRAP
    }

    public Stencil {
        Objects.requireNonNull(compare, "compare");
        Objects.requireNonNull(onFail, "onFail");
        Objects.requireNonNull(onDepthFail, "onDepthFail");
        Objects.requireNonNull(onPass, "onPass");
        Limits.check("stencil compare mask", compareMask, 0, 0xFF);
        Limits.check("stencil write mask", writeMask, 0, 0xFF);
    }
}
