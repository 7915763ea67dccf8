package dev.drawbridge;

import dev.drawbridge.format.Limits;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a texture is filtered and repeated. An immutable value. Integers take only nearest filtering, and so does depth unless it is
 * compared. Some settings need a {@link DeviceFeature}.
 */
public final class Sampler {
    /** The nearest texel of the nearest level, clamped to the edge. */
    public static final Sampler NEAREST = new Sampler(
            new Filters(Filter.NEAREST, Filter.NEAREST, Filter.NEAREST, 1),
            new Edges(Wrap.CLAMP, Wrap.CLAMP, Wrap.CLAMP, List.of(0.0, 0.0, 0.0, 0.0)),
            new Detail(0, 0, Limits.TEXTURE_LEVELS),
            new Result(null, Channel.RED, Channel.GREEN, Channel.BLUE, Channel.ALPHA));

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
        /** Texels outside have the {@linkplain #withBorder border's colour} in all the channels that the format has. */
        BORDER,
        /** Mirrored about 0, and then clamped. */
        MIRROR_ONCE
    }

    /** What a shader sees in one channel. */
    public enum Channel {
        RED,
        GREEN,
        BLUE,
        ALPHA,
        ZERO,
        ONE
    }

    private record Filters(Filter min, Filter mag, Filter mip, int anisotropy) {}

    private record Edges(Wrap u, Wrap v, Wrap w, List<Double> border) {}

    private record Detail(float bias, float min, float max) {}

    private record Result(@Nullable Compare compare, Channel red, Channel green, Channel blue, Channel alpha) {}

    private final Filters filters;
    private final Edges edges;
    private final Detail detail;
    private final Result result;
    private final int hash;

    private Sampler(Filters filters, Edges edges, Detail detail, Result result) {
        this.filters = filters;
        this.edges = edges;
        this.detail = detail;
        this.result = result;
        this.hash = Hashes.of(filters, edges, detail, result);
    }

    /** Sets the filters for texels that appear smaller than a pixel, and larger. */
    public Sampler withFilter(Filter min, Filter mag) {
        return with(new Filters(
                Objects.requireNonNull(min, "min"),
                Objects.requireNonNull(mag, "mag"),
                filters.mip,
                filters.anisotropy));
    }

    /** Sets how a {@link Texture}'s levels are mixed. */
    public Sampler withMipFilter(Filter mip) {
        return with(new Filters(filters.min, filters.mag, Objects.requireNonNull(mip, "mip"), filters.anisotropy));
    }

    /** Allows up to this ratio, from 1 to 16, or the device's own limit. Above 1, {@link Promises#readsWithin} has no effect. */
    public Sampler withAnisotropy(int ratio) {
        return with(new Filters(
                filters.min, filters.mag, filters.mip, Limits.check("anisotropy", ratio, 1, Limits.ANISOTROPY)));
    }

    private Sampler with(Filters other) {
        return new Sampler(other, edges, detail, result);
    }

    /** Sets what lies beyond the edges, across and down. */
    public Sampler withWrap(Wrap u, Wrap v) {
        return withWrap(u, v, edges.w);
    }

    /** The same, and beyond the first and last slices of a volume. */
    public Sampler withWrap(Wrap u, Wrap v, Wrap w) {
        Edges other = new Edges(
                Objects.requireNonNull(u, "u"),
                Objects.requireNonNull(v, "v"),
                Objects.requireNonNull(w, "w"),
                edges.border);
        return new Sampler(filters, other, detail, result);
    }

    /** Sets the colour of {@link Wrap#BORDER}, at first all zero, in the numbers that shaders see. For depth, red counts. */
    public Sampler withBorder(double red, double green, double blue, double alpha) {
        // Adding zero makes the two zeros one value.
        List<Double> color = List.of(red + 0.0, green + 0.0, blue + 0.0, alpha + 0.0);
        if (!color.stream().allMatch(Double::isFinite)) {
            throw new BadCommandException("a border's colour must be finite, but it is " + color);
        }
        return new Sampler(filters, new Edges(edges.u, edges.v, edges.w, color), detail, result);
    }

    /** Adds to the level of detail, by at most 16 levels either way, or the device's own limit. */
    public Sampler withLodBias(float levels) {
        if (!(Math.abs(levels) <= Limits.TEXTURE_LEVELS)) {
            throw new BadCommandException(
                    "the LOD bias is %s, outside the limit of -%d to %2$d".formatted(levels, Limits.TEXTURE_LEVELS));
        }
        return new Sampler(filters, edges, new Detail(levels + 0f, detail.min, detail.max), result);
    }

    /** Clamps the level of detail, after any bias. At first the range is 0 to 16, which has all levels. */
    public Sampler withLodRange(float min, float max) {
        if (!(min <= max && Float.isFinite(min) && Float.isFinite(max))) {
            throw new BadCommandException(
                    "the LOD range is %s to %s, and must be finite and in order".formatted(min, max));
        }
        return new Sampler(filters, edges, new Detail(detail.bias, min, max), result);
    }

    /**
     * Has a shadow sampler give 1 where its reference compares in this way with a texel of depth, and else 0. Filtering comes after
     * the comparison. Null is for all other samplers.
     */
    public Sampler withCompare(@Nullable Compare compare) {
        return new Sampler(
                filters, edges, detail, new Result(compare, result.red, result.green, result.blue, result.alpha));
    }

    /** Sets what shaders see in each channel, in {@code texelFetch} too. A colour that the format lacks is 0, and an alpha 1. */
    public Sampler withSwizzle(Channel red, Channel green, Channel blue, Channel alpha) {
        Result other = new Result(
                result.compare,
                Objects.requireNonNull(red, "red"),
                Objects.requireNonNull(green, "green"),
                Objects.requireNonNull(blue, "blue"),
                Objects.requireNonNull(alpha, "alpha"));
        return new Sampler(filters, edges, detail, other);
    }

    public Filter minFilter() {
        return filters.min;
    }

    public Filter magFilter() {
        return filters.mag;
    }

    public Filter mipFilter() {
        return filters.mip;
    }

    public int anisotropy() {
        return filters.anisotropy;
    }

    public Wrap wrapU() {
        return edges.u;
    }

    public Wrap wrapV() {
        return edges.v;
    }

    public Wrap wrapW() {
        return edges.w;
    }

    /** Returns the border's red, green, blue or alpha, for 0 to 3. */
    public double border(int channel) {
        return edges.border.get(Limits.check("the channel", channel, 0, 3));
    }

    public float lodBias() {
        return detail.bias;
    }

    public float minLod() {
        return detail.min;
    }

    public float maxLod() {
        return detail.max;
    }

    public @Nullable Compare compare() {
        return result.compare;
    }

    /** Returns what shaders see as red, green, blue or alpha, for 0 to 3. */
    public Channel swizzle(int channel) {
        return switch (Limits.check("the channel", channel, 0, 3)) {
            case 0 -> result.red;
            case 1 -> result.green;
            case 2 -> result.blue;
            default -> result.alpha;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Sampler that
                        && hash == that.hash
                        && filters.equals(that.filters)
                        && edges.equals(that.edges)
                        && detail.equals(that.detail)
                        && result.equals(that.result));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
