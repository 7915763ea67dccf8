package dev.drawbridge.coherence;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.spi.Rects;

/** Where a surface's texels lie, as offsets from its first byte. */
record SurfaceLayout(Format format, int width, int height, int pitchBytes) {

    static SurfaceLayout of(Surface surface) {
        return new SurfaceLayout(surface.format(), surface.width(), surface.height(), surface.pitchBytes());
    }

    boolean describes(Surface surface) {
        return format == surface.format()
                && width == surface.width()
                && height == surface.height()
                && pitchBytes == surface.pitchBytes();
    }

    long offset(int x, int y) {
        return (long) y * pitchBytes + (long) x * format.texelBytes();
    }

    long start(long rect) {
        return offset(Rects.left(rect), Rects.top(rect));
    }

    long end(long rect) {
        return offset(Rects.right(rect), Rects.bottom(rect) - 1);
    }

    /** Says whether a rectangle's rows follow each other with no byte between. */
    boolean isContiguous(long rect) {
        return Rects.width(rect) * format.texelBytes() == pitchBytes;
    }

    /** Returns a rectangle round the texels that a range of bytes touches. */
    long rectAround(long start, long end) {
        long top = start / pitchBytes;
        long bottom = (end - 1) / pitchBytes + 1;
        if (bottom - top > 1) {
            return Rects.ofEdges(0, top, width, bottom);
        }
        long rowStart = top * pitchBytes;
        return Rects.ofEdges(
                (start - rowStart) / format.texelBytes(),
                top,
                Math.min(width, (end - 1 - rowStart) / format.texelBytes() + 1),
                bottom);
    }
}
