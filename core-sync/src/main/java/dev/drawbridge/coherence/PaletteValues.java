package dev.drawbridge.coherence;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entries of a palette at one moment. Those that the host knows are equal by value; those that the GPU made, only to themselves. */
final class PaletteValues {
    /** Stands for the palette of a texture that has none. */
    static final PaletteValues NONE = new PaletteValues();

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MIXER = 0x9E37_79B9_7F4A_7C15L;

    private byte @Nullable [] bytes;
    private int length;
    private int hash = System.identityHashCode(this);
    private boolean gone;

    /** Becomes the start of an array that has room for whole longs, without a copy, to look for its equal. */
    void standFor(byte[] entries, int sizeBytes) {
        bytes = entries;
        length = sizeBytes;
        Arrays.fill(bytes, sizeBytes, (sizeBytes + Long.BYTES - 1) & -Long.BYTES, (byte) 0);
        long mixed = sizeBytes;
        for (int at = 0; at < sizeBytes; at += Long.BYTES) {
            mixed = Long.rotateLeft(mixed, 23) + (long) LONGS.get(entries, at) * MIXER;
        }
        hash = Long.hashCode(mixed);
    }

    PaletteValues copy() {
        PaletteValues copy = new PaletteValues();
        copy.bytes = Arrays.copyOf(Objects.requireNonNull(bytes), length);
        copy.length = length;
        copy.hash = hash;
        return copy;
    }

    void leftPlace() {
        gone = bytes == null;
    }

    /** Says whether no palette will have these values again, as far as anyone can tell. */
    boolean isGone() {
        return gone;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof PaletteValues that
                        && hash == that.hash
                        && bytes != null
                        && that.bytes != null
                        && Arrays.equals(bytes, 0, length, that.bytes, 0, that.length));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
