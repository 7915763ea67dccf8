package dev.drawbridge.agx.codec;

import java.nio.ByteBuffer;

/** A place in memory that the CPU writes and the GPU reads. Mutable, so that handing one out allocates nothing. */
public final class Room {

    /** Hands out rooms. */
    @FunctionalInterface
    public interface Source {
        void reserve(int sizeBytes, Room room);
    }

    /** Little-endian. */
    public ByteBuffer buffer = ByteBuffer.allocate(0);

    public int offset;
    public long address;

    public void moveTo(ByteBuffer newBuffer, int newOffset, long newAddress) {
        buffer = newBuffer;
        offset = newOffset;
        address = newAddress;
    }
}
