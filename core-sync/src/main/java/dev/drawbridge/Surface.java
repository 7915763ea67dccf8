package dev.drawbridge;

import dev.drawbridge.format.LevelRows;
import dev.drawbridge.format.Limits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Texels at a guest address, usable as a texture and as a target. An immutable value that holds no resource. */
public final class Surface implements TextureSource {
    private final long address;
    private final Format format;
    private final int width;
    private final int height;
    private final int pitchBytes;
    private final Tiling tiling;
    private final ByteSwap swap;
    private final int samples;
    /** Null with one sample. */
    private final @Nullable Surface larger;

    private final int rowBytes;
    private final long sizeBytes;
    private final int hash;

    /** A pitch of 0 leaves no gaps. */
    private Surface(
            long address,
            Format format,
            int width,
            int height,
            int pitchBytes,
            Tiling tiling,
            ByteSwap swap,
            int samples) {
        this.address = address;
        this.format = format;
        this.width = Limits.check("surface width", width, 1, Limits.SURFACE_SIDE);
        this.height = Limits.check("surface height", height, 1, Limits.SURFACE_SIDE);
        this.tiling = Objects.requireNonNull(tiling, "tiling");
        this.swap = Objects.requireNonNull(swap, "swap");
        this.samples = samples;
        this.larger = samples == 1
                ? null
                : new Surface(address, format, 2 * width, samples / 2 * height, pitchBytes, tiling, swap, 1);
        LevelRows rows = LevelRows.of(larger());
        this.rowBytes = Limits.check("a surface row's size", rows.rowBytes(), 1, Limits.SPAN_BYTES);
        this.pitchBytes = pitchBytes == 0 ? rowBytes : pitchBytes;
        this.sizeBytes = (rows.count() - 1L) * this.pitchBytes + rowBytes;
        Limits.checkSpan("surface", address, sizeBytes);
        int place = (((Long.hashCode(address) * 31 + format.hashCode()) * 31 + width) * 31 + height) * 31;
        this.hash = ((place + this.pitchBytes) * 31 + tiling.hashCode()) * 31 + swap.mask() * samples + samples;
    }

    /** Describes a surface whose little-endian rows follow each other with no gap. */
    public static Surface of(long address, Format format, int width, int height) {
        return new Surface(address, format, width, height, 0, Tiling.LINEAR, ByteSwap.NONE, 1);
    }

    /**
     * Sets the distance from one row of texels or tiles to the next. Bytes between rows are no part of the surface. If rows overlap, it
     * can only be sampled.
     */
    public Surface withPitch(int pitchBytes) {
        Limits.check("surface pitch", pitchBytes, 1, Limits.SPAN_BYTES);
        return new Surface(address, format, width, height, pitchBytes, tiling, swap, samples);
    }

    /**
     * Sets the order of its texels. It then spans whole tiles, but only its texels' bytes are part of it. Rows that had no gaps
     * still have none. If two texels share a position, it can only be sampled.
     */
    public Surface withTiling(Tiling order) {
        return new Surface(address, format, width, height, ownPitch(), order, swap, samples);
    }

    /** Sets the order of its bytes. Rows span whole units; so must a tile, or it can only be sampled. */
    public Surface withSwap(ByteSwap order) {
        return new Surface(address, format, width, height, ownPitch(), tiling, order, samples);
    }

    /**
     * Gives each pixel 1, 2 or 4 samples. Width and height still count pixels; its bytes, pitch and tiling are those of {@link #larger}. Rows that had no gaps still have none.
     */
    public Surface withSamples(int count) {
        if (count != 1 && count != 2 && count != 4) {
            throw new BadCommandException("a surface has 1, 2 or 4 samples, not " + count);
        }
        if (count > 1) {
            Limits.check("the width of a multisampled surface", width, 1, Limits.SURFACE_SIDE / 2);
            Limits.check("the height of a multisampled surface", height, 1, 2 * Limits.SURFACE_SIDE / count);
        }
        return new Surface(address, format, width, height, ownPitch(), tiling, swap, count);
    }

    /** Returns the surface that has a texel for each sample: twice as wide with 2, and also twice as high with 4. With 1 it is this one. */
    public Surface larger() {
        return larger == null ? this : larger;
    }

    private int ownPitch() {
        return pitchBytes == rowBytes ? 0 : pitchBytes;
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

    public Tiling tiling() {
        return tiling;
    }

    public ByteSwap swap() {
        return swap;
    }

    public int samples() {
        return samples;
    }

    /** Returns the distance from its address to the end of its last row. */
    public long sizeBytes() {
        return sizeBytes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Surface that
                        && address == that.address
                        && format == that.format
                        && width == that.width
                        && height == that.height
                        && pitchBytes == that.pitchBytes
                        && swap == that.swap
                        && samples == that.samples
                        && tiling.equals(that.tiling));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "%dx%d %s at 0x%x, pitch %d".formatted(width, height, format, address, pitchBytes)
                + (tiling.equals(Tiling.LINEAR) ? "" : ", in " + tiling)
                + (swap == ByteSwap.NONE ? "" : ", swapped " + swap)
                + (samples == 1 ? "" : ", with " + samples + " samples");
    }
}
