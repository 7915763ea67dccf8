package dev.drawbridge;

import org.jspecify.annotations.Nullable;

/** How a texture is filtered and repeated. An immutable value. Integer and depth formats take only nearest filtering. */
public final class Sampler {
    /** The nearest texel of the nearest level, clamped to the edge. */
    public static final Sampler NEAREST =
            new Sampler(Filter.NEAREST, Filter.NEAREST, Filter.NEAREST, Wrap.CLAMP, Wrap.CLAMP);

    /** Bilinear filtering in the nearest level, clamped to the edge. */
    public static final Sampler LINEAR = NEAREST.withFilter(Filter.LINEAR, Filter.LINEAR);

    public enum Filter {
        NEAREST,
        LINEAR
    }

    public enum Wrap {
        CLAMP,
        REPEAT,
        MIRROR,
        /** Texels outside are zero in all the channels that the format has. */
        BORDER
    }

    private final Filter minFilter;
    private final Filter magFilter;
    private final Filter mipFilter;
    private final Wrap wrapU;
    private final Wrap wrapV;
    private final int hash;

    private Sampler(Filter minFilter, Filter magFilter, Filter mipFilter, Wrap wrapU, Wrap wrapV) {
        this.minFilter = minFilter;
        this.magFilter = magFilter;
        this.mipFilter = mipFilter;
        this.wrapU = wrapU;
        this.wrapV = wrapV;
        this.hash = Hashes.of(minFilter, magFilter, mipFilter, wrapU, wrapV);
    }

    /** Sets the filters for texels that appear smaller than a pixel, and larger. */
    public Sampler withFilter(Filter min, Filter mag) {
        return new Sampler(min, mag, mipFilter, wrapU, wrapV);
    }

    /** Sets how a {@link Texture}'s levels are mixed. Give a bias or a fixed level in the shader. */
    public Sampler withMipFilter(Filter mip) {
        return new Sampler(minFilter, magFilter, mip, wrapU, wrapV);
    }

    /** Sets what lies beyond the edges, across and down. */
    public Sampler withWrap(Wrap u, Wrap v) {
        return new Sampler(minFilter, magFilter, mipFilter, u, v);
    }

    public Filter minFilter() {
        return minFilter;
    }

    public Filter magFilter() {
        return magFilter;
    }

    public Filter mipFilter() {
        return mipFilter;
    }

    public Wrap wrapU() {
        return wrapU;
    }

    public Wrap wrapV() {
        return wrapV;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Sampler that
                        && minFilter == that.minFilter
                        && magFilter == that.magFilter
                        && mipFilter == that.mipFilter
                        && wrapU == that.wrapU
                        && wrapV == that.wrapV);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
