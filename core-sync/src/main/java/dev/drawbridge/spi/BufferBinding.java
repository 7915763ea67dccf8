package dev.drawbridge.spi;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.format.Limits;
import dev.drawbridge.memory.internal.Lease;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A vertex stream, the indices, or a uniform or storage slot: where it reads from, and what this command consumes. */
public final class BufferBinding {
    /** How messages name the binding. */
    public final String name;

    /** The caller's data, {@link #sizeBytes} of it from index 0 of a heap buffer, or null where the binding is in guest memory. */
    public @Nullable ByteBuffer inline;

    /** Changes whenever {@link #inline} gets new content. */
    public long inlineVersion;

    /** The guest address of the binding's first byte. */
    public long address;

    /** The size of the window or of the inline data. */
    public long sizeBytes;

    public int strideBytes;
    public Access access = Access.READ;

    /** The distance from the binding's first byte to the first that the command consumes. */
    public long consumedOffset;

    public int consumedBytes;

    /** The consumed bytes, unless they are inline. */
    public final Span span = new Span();

    private ByteSwap guestSwap = ByteSwap.NONE;
    private ByteBuffer inlineStore = ByteBuffer.allocate(0);
    private byte[] lastBlock = {};

    // What is bound while other data stands in for it; the size is negative otherwise.
    private @Nullable ByteBuffer boundInline;
    private long boundSizeBytes = -1;

    public BufferBinding(String name) {
        this.name = name;
    }

    /** Says whether that is a change. */
    public boolean bindGuest(long newAddress, long newSizeBytes) {
        boolean changes = inline != null || address != newAddress || sizeBytes != newSizeBytes;
        if (inline != null) {
            inline = null;
        }
        address = newAddress;
        sizeBytes = newSizeBytes;
        return changes;
    }

    /** Sets the order of guest indices or uniforms, and says whether that is a change. */
    public boolean swap(ByteSwap next) {
        if (next == guestSwap) {
            return false;
        }
        guestSwap = Objects.requireNonNull(next, "swap");
        return true;
    }

    public ByteSwap swap() {
        return inline == null ? guestSwap : ByteSwap.NONE;
    }

    /** Copies the data from its position to its limit. */
    public void bindInline(ByteBuffer data) {
        copy(data);
        inlineVersion++;
    }

    /** Does the same for a small block that is often set again as it was, and says whether that is a change. */
    @SuppressWarnings("ByteBufferBackingArray") // It is allocated here.
    public boolean bindInlineBlock(ByteBuffer data) {
        boolean sameSize = inline != null && data.remaining() == sizeBytes;
        int bytes = copy(data);
        byte[] block = inlineStore.array();
        if (sameSize && Arrays.equals(block, 0, bytes, lastBlock, 0, bytes)) {
            return false;
        }
        if (lastBlock.length < bytes) {
            lastBlock = new byte[block.length];
        }
        System.arraycopy(block, 0, lastBlock, 0, bytes);
        inlineVersion++;
        return true;
    }

    private int copy(ByteBuffer data) {
        int bytes = data.remaining();
        if (bytes > inlineStore.capacity()) {
            Limits.check(name + ": inline size", bytes, 0, Limits.SPAN_BYTES);
            inlineStore = ByteBuffer.allocate(bytes + bytes / 2).order(ByteOrder.LITTLE_ENDIAN);
            inline = null;
        }
        data.get(data.position(), inlineStore.array(), 0, bytes);
        if (inline == null) {
            inline = inlineStore;
        }
        sizeBytes = bytes;
        return bytes;
    }

    /** Has the start of a heap buffer stand in for what is bound, and be consumed from an offset on, until {@link #restore}. */
    public void substitute(ByteBuffer data, int offset, int bytes) {
        boundInline = inline;
        boundSizeBytes = sizeBytes;
        inline = data;
        sizeBytes = bytes;
        inlineVersion++;
        consumedOffset = offset;
        consumedBytes = bytes - offset;
    }

    public void restore() {
        if (boundSizeBytes >= 0) {
            inline = boundInline;
            sizeBytes = boundSizeBytes;
            boundSizeBytes = -1;
            inlineVersion++;
        }
    }

    /**
     * Notes the non-empty part of the binding that this command consumes, and resolves it.
     *
     * @throws BadCommandException if it leaves the binding or the mapped memory
     */
    public void consume(Lease lease, long offset, long bytes, boolean writes) {
        if (offset + bytes > sizeBytes) {
            throw beyondEnd(offset, bytes);
        }
        if (inline == null) {
            span.resolve(lease, name, Limits.offset(name, address, offset), bytes, writes);
        }
        consumedOffset = offset;
        consumedBytes = (int) bytes;
    }

    private BadCommandException beyondEnd(long offset, long bytes) {
        String source = inline == null ? "the window at 0x%x".formatted(address) : "the inline data";
        return new BadCommandException("%s: the draw needs bytes [%d, %d) of %s, which has %d"
                .formatted(name, offset, offset + bytes, source, sizeBytes));
    }
}
