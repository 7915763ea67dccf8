package dev.drawbridge.spi;

import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.internal.Lease;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A texture, storage image or target slot. */
public final class SurfaceBinding {
    /** How messages name the binding. */
    public final String name;

    private @Nullable Surface surface;

    /** From the surface's first byte to its last, gaps between rows included. */
    public final Span span = new Span();

    /** Changes whenever the surface or the bytes that it resolves to may have. */
    public long version;

    public Sampler sampler = Sampler.NEAREST;

    /** The {@linkplain Rects rectangles} that the command may read of a texture, with the filter's footprint. */
    public final LongArrayList readRects = new LongArrayList();

    private @Nullable Lease resolvedIn;
    private boolean resolvedForWrites;

    public SurfaceBinding(String name) {
        this.name = name;
    }

    public Surface surface() {
        return Objects.requireNonNull(surface, name);
    }

    /** Says whether the sampler mixes neighbouring texels. */
    public boolean filters() {
        return sampler.minFilter() == Sampler.Filter.LINEAR || sampler.magFilter() == Sampler.Filter.LINEAR;
    }

    public @Nullable Surface surfaceIfBound() {
        return surface;
    }

    /** Binds a surface or none, and says whether that is a change. */
    public boolean bind(@Nullable Surface next) {
        if (Objects.equals(next, surface)) {
            return false;
        }
        surface = next;
        resolvedIn = null;
        return true;
    }

    /** Resolves the span if it is not yet resolved in this lease, and says whether it had to. */
    public boolean resolve(Lease lease, boolean writes) {
        if (lease == resolvedIn && (resolvedForWrites || !writes)) {
            return false;
        }
        resolvedIn = null;
        version++;
        span.resolve(lease, name, surface().address(), surface().sizeBytes(), writes);
        resolvedIn = lease;
        resolvedForWrites = writes;
        return true;
    }
}
