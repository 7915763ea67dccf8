package dev.drawbridge;

import dev.drawbridge.format.Limits;
import org.jspecify.annotations.Nullable;

/** Rows of texels at a guest address, usable as a texture and as a target. An immutable value that holds no resource. */
public final class Surface implements TextureSource {
    private final long address;
    private final Format format;
    private final int width;
    private final int height;
    private final int pitchBytes;
    private final int hash;

    private Surface(long address, Format format, int width, int height, int pitchBytes) {
        this.address = address;
        this.format = format;
        this.width = Limits.check("surface width", width, 1, Limits.SURFACE_SIDE);
        this.height = Limits.check("surface height", height, 1, Limits.SURFACE_SIDE);
        this.pitchBytes = Limits.check("surface pitch", pitchBytes, 1, Limits.SPAN_BYTES);
        Limits.checkSpan("surface", address, sizeBytes());
        this.hash = (((Long.hashCode(address) * 31 + format.hashCode()) * 31 + width) * 31 + height) * 31 + pitchBytes;
    }

    /** Describes a surface whose rows follow each other with no gap. */
    public static Surface of(long address, Format format, int width, int height) {
        return new Surface(address, format, width, height, width * format.texelBytes());
    }

    /** Sets the distance from one row to the next. Bytes between rows are no part of the surface. If rows overlap, it can only be sampled. */
    public Surface withPitch(int pitchBytes) {
        return new Surface(address, format, width, height, pitchBytes);
    }

    public long address() {
        return address;
    }

    public Format format() {
        return format;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int pitchBytes() {
        return pitchBytes;
    }

    /** Returns the distance from the first byte to just past the last. */
    public long sizeBytes() {
        return (height - 1L) * pitchBytes + (long) width * format.texelBytes();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Surface that
                        && address == that.address
                        && format == that.format
                        && width == that.width
                        && height == that.height
                        && pitchBytes == that.pitchBytes);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "%dx%d %s at 0x%x, pitch %d".formatted(width, height, format, address, pitchBytes);
    }
}
