package dev.drawbridge.spi;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.memory.internal.Lease;
import org.jspecify.annotations.Nullable;

/** A {@link Surface} with its bytes, or a {@link Texture} that is a <em>view</em> of one: the same texels at another size. */
public final class ResolvedSurface extends Resolved {
    public final Surface surface;
    public final @Nullable Texture view;

    /** From the surface's first byte to its last, gaps between rows included. */
    public final Span span = new Span();

    private @Nullable ResolvedTexture decoded;

    public ResolvedSurface(Surface surface) {
        this(surface, null, Rects.ofSize(0, 0, surface.width(), surface.height()));
    }

    private ResolvedSurface(Surface surface, @Nullable Texture view, long whole) {
        super(view != null ? view : surface, surface.format(), Texture.Kind.FLAT, whole);
        checkRowsAreApart(surface);
        this.surface = surface;
        this.view = view;
    }

    /** Returns the form in which a source is sampled. */
    public static Resolved orTexture(TextureSource source) {
        if (source instanceof Surface surface) {
            Texture texture = rowsOverlap(surface) ? asTexture(surface) : null;
            return texture == null ? new ResolvedSurface(surface) : new ResolvedTexture(texture);
        }
        Texture texture = (Texture) source;
        if (!isView(texture)) {
            return new ResolvedTexture(texture);
        }
        Surface data = Surface.of(texture.address(0), texture.format(), texture.dataWidth(0), texture.dataHeight(0));
        return new ResolvedSurface(
                data.withPitch(texture.pitchBytes(0)),
                texture,
                Rects.ofSize(0, 0, texture.width(0), texture.height(0)));
    }

    private static boolean isView(Texture texture) {
        return (texture.dataWidth(0) != texture.width(0) || texture.dataHeight(0) != texture.height(0))
                && texture.encoding() == Texture.Encoding.PLAIN
                && texture.kind() == Texture.Kind.FLAT
                && texture.levels() == 1
                && texture.tiling().equals(Tiling.LINEAR)
                && Encodings.hasUsualByteOrder(texture)
                && texture.pitchBytes(0)
                        >= texture.dataWidth(0) * texture.format().texelBytes();
    }

    private static boolean rowsOverlap(Surface surface) {
        return surface.pitchBytes() < surface.width() * surface.format().texelBytes();
    }

    public static void checkRowsAreApart(Surface surface) {
        if (rowsOverlap(surface)) {
            throw new BadCommandException(
                    "%s has a pitch below its %d bytes a row, so it can only be sampled, and only if it has no stencil"
                            .formatted(
                                    surface, surface.width() * surface.format().texelBytes()));
        }
    }

    /** Is null where no colour format samples as the surface's does. */
    private static @Nullable Texture asTexture(Surface surface) {
        Format format =
                surface.format().hasDepth() ? FormatTable.row(surface.format()).depthAsSampled() : surface.format();
        return format == null
                ? null
                : Texture.of(surface.address(), format, surface.width(), surface.height())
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
