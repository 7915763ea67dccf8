package dev.drawbridge;

import org.jspecify.annotations.Nullable;

/** How a texture is filtered and repeated. An immutable value. Integer and depth formats take only nearest filtering. */
public final class Sampler {
    /** The nearest texel, clamped to the edge. */
    public static final Sampler NEAREST = new Sampler(Filter.NEAREST, Filter.NEAREST, Wrap.CLAMP, Wrap.CLAMP);

    /** Bilinear filtering, clamped to the edge. */
    public static final Sampler LINEAR = NEAREST.withFilter(Filter.LINEAR, Filter.LINEAR);

    public enum Filter {
        NEAREST,
        LINEAR
    }

    public enum Wrap {
        CLAMP,
        REPEAT,
        MIRROR
    }

    private final Filter minFilter;
    private final Filter magFilter;
    private final Wrap wrapU;
    private final Wrap wrapV;
    private final int hash;

    private Sampler(Filter minFilter, Filter magFilter, Wrap wrapU, Wrap wrapV) {
        this.minFilter = minFilter;
        this.magFilter = magFilter;
        this.wrapU = wrapU;
        this.wrapV = wrapV;
        this.hash = Hashes.of(minFilter, magFilter, wrapU, wrapV);
    }

    public Sampler withFilter(Filter min, Filter mag) {
        return new Sampler(min, mag, wrapU, wrapV);
    }

    public Sampler withWrap(Wrap u, Wrap v) {
        return new Sampler(minFilter, magFilter, u, v);
    }

    public Filter minFilter() {
        return minFilter;
    }

    public Filter magFilter() {
        return magFilter;
    }

    public Wrap wrapU() {
        return wrapU;
    }

    public Wrap wrapV() {
        return wrapV;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sampler that
                && minFilter == that.minFilter
                && magFilter == that.magFilter
                && wrapU == that.wrapU
                && wrapV == that.wrapV;
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
