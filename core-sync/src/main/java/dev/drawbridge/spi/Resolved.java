package dev.drawbridge.spi;

import dev.drawbridge.Format;
import dev.drawbridge.Texture;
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

    public final Format format;
    public final Scalar scalar;
    public final Texture.Kind kind;

    /** The {@linkplain Rects rectangle} of all its texels. */
    public final long whole;

    /** Dropped whenever the bytes may be other ones. */
    public @Nullable Copy copy;

    private @Nullable Lease resolvedIn;
    private boolean resolvedForWrites;

    Resolved(Format format, Texture.Kind kind, long whole) {
        this.format = format;
        this.scalar = Scalar.of(format);
        this.kind = kind;
        this.whole = whole;
    }

    /** Finds the bytes, unless that has been done in this lease. */
    final void resolve(Lease lease, String what, boolean writes) {
        if (lease != resolvedIn || (writes && !resolvedForWrites)) {
            resolvedIn = null;
            copy = null;
            findBytes(lease, what, writes);
            resolvedIn = lease;
            resolvedForWrites = writes;
        }
    }

    abstract void findBytes(Lease lease, String what, boolean writes);
}
