package dev.drawbridge.coherence;

/** The bytes {@code [start, end)} of one backing, of which an image holds a copy. */
abstract sealed class Piece permits SurfacePiece, TextureBytes.Extent {
    final BackingState backing;
    final long start;
    final long end;

    /** Kept by its {@link PieceGrid}. */
    boolean asleep;

    Piece(BackingState backing, long start, long end) {
        this.backing = backing;
        this.start = start;
        this.end = end;
    }

    /** Something else has written a range of the backing that meets this piece. */
    abstract void invalidate(long from, long to);

    /** Says whether, with that range invalidated, no further write could tell it anything. */
    abstract boolean isWhollyStaleAfter(long from, long to);
}
