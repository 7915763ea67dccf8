package dev.drawbridge.bench.scene;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import org.jspecify.annotations.Nullable;

/** A draw's depth test and blending. Both blend factors are one, so that every GPU gives the same bytes. */
public enum DepthBlend {
    NO_DEPTH_TARGET(Compare.ALWAYS, false, null),
    OPAQUE(Compare.LESS, true, null),
    GLOW(Compare.LESS, false, Blend.Op.ADD),
    DECAL(Compare.LESS_OR_EQUAL, false, Blend.Op.SUBTRACT),
    OVERLAY(Compare.ALWAYS, false, Blend.Op.ADD);

    public final Compare compare;
    public final boolean writesDepth;

    /** Is null where nothing is blended. */
    public final Blend.@Nullable Op op;

    DepthBlend(Compare compare, boolean writesDepth, Blend.@Nullable Op op) {
        this.compare = compare;
        this.writesDepth = writesDepth;
        this.op = op;
    }
}
