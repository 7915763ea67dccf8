package dev.drawbridge.spi;

import dev.drawbridge.Format;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.format.Scalar;
import dev.drawbridge.memory.internal.Lease;
import org.jspecify.annotations.Nullable;

/**
 * A surface or texture with the backing bytes that it lies in. The recorder keeps one for each value, so whatever has been
 * found out about it is at hand when any slot binds it again.
 */
public abstract sealed class Resolved permits ResolvedSurface, ResolvedTexture {
    /** An engine's own form of a source. */
    public interface Copy {
        boolean isDestroyed();
    }

    public final TextureSource value;
    public final Format format;
    public final Scalar scalar;
    public final Texture.Kind kind;

    /** The {@linkplain Rects rectangle} of all its texels. */
    public final long whole;

    /** Dropped whenever the bytes may be other ones. */
    public @Nullable Copy copy;

    /** The same, for depth that is kept beside a stencil in alpha. */
    public @Nullable Copy wideCopy;

    /** What an engine last loaded all of it into, and when; 0 if it has not since it was resolved. */
    public @Nullable Object loaded;

    public long loadedIn;

    private @Nullable Lease resolvedIn;
    private boolean resolvedForWrites;

    Resolved(TextureSource value, Format format, Texture.Kind kind, long whole) {
        this.value = value;
        this.format = format;
        this.scalar = Scalar.of(format);
        this.kind = kind;
        this.whole = whole;
    }

    /** Finds the bytes, unless that has been done in this lease. */
    final void resolve(Lease lease, String what, boolean writes) {
        if (lease != resolvedIn || (writes && !resolvedForWrites)) {
            resolveAnew(lease, what, writes);
        }
    }

    private void resolveAnew(Lease lease, String what, boolean writes) {
        resolvedIn = null;
        copy = null;
        wideCopy = null;
        loadedIn = 0;
        findBytes(lease, what, writes);
        resolvedIn = lease;
        resolvedForWrites = writes;
    }

    final boolean isResolvedIn(Lease lease) {
        return lease == resolvedIn;
    }

    /** Returns the size that shaders see, as a rectangle. */
    public abstract long size();

    abstract void findBytes(Lease lease, String what, boolean writes);
}
