package dev.drawbridge.spi;

import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.format.Sampling;
import dev.drawbridge.memory.internal.Lease;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A texture, storage image or target slot. Only a texture slot can hold a {@link Texture}. */
public final class SurfaceBinding {
    /** How messages name the binding. */
    public final String name;

    public Sampler sampler = Sampler.NEAREST;

    /** Whether the command may read all of a texture, and not only what has been {@linkplain #promisedRects promised}. */
    public boolean readsAll;

    private final LongArrayList readRects = new LongArrayList();

    /** Without the filter's footprint. They mean nothing if the command {@linkplain #readsAll reads all}. */
    public final LongArrayList promisedRects = new LongArrayList();

    private @Nullable Resolved bound;

    /** What is bound, or for one draw the texture that stands in for a surface with holes. */
    private @Nullable Resolved source;

    public SurfaceBinding(String name) {
        this.name = name;
    }

    public Resolved source() {
        return Objects.requireNonNull(source, name);
    }

    public Surface surface() {
        return ((ResolvedSurface) source()).surface;
    }

    /** Returns the bytes of the {@link #surface}. */
    public Span span() {
        return ((ResolvedSurface) source()).span;
    }

    public ResolvedTexture texture() {
        return (ResolvedTexture) source();
    }

    /** Says whether the sampler mixes neighbouring texels. */
    public boolean filters() {
        return Sampling.filters(sampler);
    }

    public @Nullable Surface surfaceIfBound() {
        return source instanceof ResolvedSurface resolved ? resolved.surface : null;
    }

    /** Binds a source or none, and says whether that is a change. */
    public boolean bind(@Nullable Resolved next) {
        if (next == bound) {
            return false;
        }
        bound = next;
        source = next;
        return true;
    }

    /** Returns the {@linkplain Rects rectangles} that the command may read of a texture, with the filter's footprint. */
    public LongArrayList readRects() {
        if (readsAll) {
            readRects.clear();
            readRects.add(source().whole);
        }
        return readRects;
    }

    /** Forgets the promised rectangles, so that others can be added. */
    public void beginPromises() {
        readsAll = false;
        promisedRects.clear();
        readRects.clear();
    }

    public void promise(long rect, long withFootprint) {
        promisedRects.add(rect);
        readRects.add(withFootprint);
    }

    public void resolve(Lease lease, boolean writes) {
        source().resolve(lease, name, writes);
    }

    /** Returns the texture that the slot is sampled as, unless that is a surface of its own size. */
    public @Nullable Texture textureIfBound() {
        return source instanceof ResolvedSurface surface ? surface.view : texture().texture;
    }

    /** Resolves a texture slot whose rectangles have been listed. */
    public void resolveForReads(Lease lease) {
        Resolved read = !readsAll && bound instanceof ResolvedSurface surface ? surface.forPartialReads(lease) : bound;
        if (source != read) {
            source = read;
        }
        resolve(lease, false);
        if (read instanceof ResolvedTexture texture) {
            if (texture.hasHoles()) {
                texture.checkMapped(lease, name, readsAll ? null : promisedRects);
            }
            if (!readsAll && texture.parts() > 1) {
                readRects.add(texture.laterParts());
            }
        }
    }
}
