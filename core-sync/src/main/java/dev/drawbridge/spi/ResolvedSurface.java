package dev.drawbridge.spi;

import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.memory.internal.Lease;

/** A {@link Surface} with its bytes. */
public final class ResolvedSurface extends Resolved {
    public final Surface surface;

    /** From the surface's first byte to its last, gaps between rows included. */
    public final Span span = new Span();

    public ResolvedSurface(Surface surface) {
        super(surface, surface.format(), Texture.Kind.FLAT, Rects.ofSize(0, 0, surface.width(), surface.height()));
        this.surface = surface;
    }

    @Override
    void findBytes(Lease lease, String what, boolean writes) {
        span.resolve(lease, what, surface.address(), surface.sizeBytes(), writes);
    }
}
