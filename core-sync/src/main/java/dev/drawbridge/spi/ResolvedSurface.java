package dev.drawbridge.spi;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.LevelRows;
import dev.drawbridge.memory.internal.Lease;
import org.jspecify.annotations.Nullable;

/** A {@link Surface} with its bytes, or a {@link Texture} that is a <em>view</em> of one: the same texels at another size. */
public final class ResolvedSurface extends Resolved {
    public final Surface surface;

    /** For a multisampled surface, that of its larger surface {@linkplain #asColor as colours}. */
    public final SurfaceLayout layout;

    public final @Nullable Texture view;

    /** From the surface's first byte to its last, gaps between rows included. */
    public final Span span = new Span();

    private @Nullable ResolvedTexture decoded;

    public ResolvedSurface(Surface surface) {
        this(
                surface,
                new SurfaceLayout(surface.samples() == 1 ? surface : asColor(surface.larger())),
                null,
                Rects.ofSize(0, 0, surface.width(), surface.height()));
    }

    private ResolvedSurface(Surface surface, SurfaceLayout layout, @Nullable Texture view, long whole) {
        super(view != null ? view : surface, surface.format(), Texture.Kind.FLAT, whole);
        if (!layout.keepsTexelsApart()) {
            throw onlySampled(surface);
        }
        this.surface = surface;
        this.layout = layout;
        this.view = view;
    }

    /** Returns the form in which a source is sampled. */
    public static Resolved orTexture(TextureSource source) {
        if (source instanceof Surface surface) {
            Texture texture =
                    new SurfaceLayout(surface.larger()).keepsTexelsApart() ? null : asTexture(surface.larger());
            return texture == null ? new ResolvedSurface(surface) : new ResolvedTexture(texture);
        }
        Texture texture = (Texture) source;
        if (!isView(texture)) {
            return new ResolvedTexture(texture);
        }
        Surface data = Surface.of(texture.address(0), texture.format(), texture.dataWidth(0), texture.dataHeight(0))
                .withPitch(texture.pitchBytes(0));
        return new ResolvedSurface(
                data, new SurfaceLayout(data), texture, Rects.ofSize(0, 0, texture.width(0), texture.height(0)));
    }

    private static boolean isView(Texture texture) {
        return (texture.dataWidth(0) != texture.width(0) || texture.dataHeight(0) != texture.height(0))
                && texture.encoding() == Texture.Encoding.PLAIN
                && texture.kind() == Texture.Kind.FLAT
                && !texture.format().hasDepth()
                && texture.levels() == 1
                && texture.tiling().equals(Tiling.LINEAR)
                && Encodings.hasUsualByteOrder(texture)
                && texture.pitchBytes(0)
                        >= texture.dataWidth(0) * texture.format().texelBytes();
    }

    /** Returns the refusal of a surface that is sampled as a texture is, for any other use. */
    public static BadCommandException onlySampled(Surface surface) {
        long rowBytes = LevelRows.of(surface.larger()).rowBytes();
        String fault = surface.pitchBytes() < rowBytes
                ? "a pitch below its %d bytes a row".formatted(rowBytes)
                : "texels that share a position, or tiles that are not whole units of its swap";
        return new BadCommandException(
                "%s has %s, so it can only be sampled, and only if it has no stencil".formatted(surface, fault));
    }

    /** Returns a surface of depth and stencil as the integers that they are in guest memory, and any other as it is. */
    public static Surface asColor(Surface surface) {
        Format bits = FormatTable.row(surface.format()).depthAsColor();
        return bits == null ? surface : as(surface, bits);
    }

    /** Returns the same bytes in another format of the same size. */
    public static Surface as(Surface surface, Format format) {
        return Surface.of(surface.address(), format, surface.width(), surface.height())
                .withSamples(surface.samples())
                .withTiling(surface.tiling())
                .withSwap(surface.swap())
                .withPitch(surface.pitchBytes());
    }

    /** Is null for a format with stencil, which no texture has. */
    private static @Nullable Texture asTexture(Surface surface) {
        return surface.format().hasStencil()
                ? null
                : Texture.of(surface.address(), surface.format(), surface.width(), surface.height())
                        .withTiling(surface.tiling())
                        .withSwap(surface.swap())
                        .withPitch(surface.pitchBytes());
    }

    /** Returns itself if it is all mapped, and else the same texels as a texture, which need not be. */
    Resolved forPartialReads(Lease lease) {
        if (isResolvedIn(lease)
                || Span.readableBytes(lease, surface.address(), surface.sizeBytes()) == surface.sizeBytes()) {
            return this;
        }
        if (decoded == null) {
            Texture texture = view != null ? view : asTexture(surface);
            if (texture == null) {
                return this;
            }
            decoded = new ResolvedTexture(texture);
        }
        return decoded;
    }

    /** Returns the part of a rectangle that holds data. */
    public long data(long rect) {
        return view == null ? rect : Rects.intersection(rect, Rects.ofSize(0, 0, surface.width(), surface.height()));
    }

    @Override
    public long size() {
        return whole;
    }

    @Override
    void findBytes(Lease lease, String what, boolean writes) {
        span.resolve(lease, what, surface.address(), surface.sizeBytes(), writes);
    }
}
