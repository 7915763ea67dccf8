package dev.drawbridge.memory.internal;

import dev.drawbridge.memory.HostBlock;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicBoolean;

/** A host block. The garbage collector frees its buffer, so no view of it can dangle. */
final class AllocatedBlock implements HostBlock {
    private final AddressSpace space;
    private final long address;
    private final ByteBuffer buffer;
    private final AtomicBoolean closed = new AtomicBoolean();

    AllocatedBlock(AddressSpace space, long address, ByteBuffer buffer) {
        this.space = space;
        this.address = address;
        this.buffer = buffer;
    }

    @Override
    public long address() {
        return address;
    }

    @Override
    public long sizeBytes() {
        return buffer.capacity();
    }

    @Override
    public ByteBuffer bytes() {
        return buffer.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            space.discard(address, sizeBytes());
        }
    }

    @Override
    public String toString() {
        return "host block " + Addresses.describe(address, sizeBytes());
    }
}
