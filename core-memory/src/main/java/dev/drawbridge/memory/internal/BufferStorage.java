package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** A byte array or any kind of buffer. */
final class BufferStorage implements Storage {
    private final ByteBuffer buffer;

    /** JDK 17 compares only arrays in vectors. For other memory it is twice as quick to go through one that stays in cache. */
    private byte @Nullable [] scratch;

    BufferStorage(ByteBuffer memory) {
        buffer = memory.duplicate().clear();
    }

    @Override
    public long sizeBytes() {
        return buffer.capacity();
    }

    @Override
    public long nativeAddress() {
        return buffer.isDirect() ? MemoryUtil.memAddress0(buffer) : 0;
    }

    @Override
    public boolean isReadOnly() {
        return buffer.isReadOnly();
    }

    @Override
    public void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes) {
        dst.put(dstIndex, buffer, (int) offset, bytes);
    }

    @Override
    public void copyIn(long offset, ByteBuffer src, int srcIndex, int bytes) {
        buffer.put((int) offset, src, srcIndex, bytes);
    }

    @Override
    public byte byteAt(long offset) {
        return buffer.get((int) offset);
    }

    @Override
    public Storage newPage(int bytes) {
        return new BufferStorage(ByteBuffer.allocate(bytes));
    }

    @Override
    public int equalBytes(long offset, Storage page, int bytes) {
        int start = Leaves.inPage(offset);
        byte[] shadow = ((BufferStorage) page).buffer.array();
        int equal;
        if (buffer.hasArray()) {
            int from = buffer.arrayOffset() + (int) offset;
            equal = Arrays.mismatch(buffer.array(), from, from + bytes, shadow, start, start + bytes);
        } else {
            if (scratch == null) {
                scratch = new byte[Leaves.PAGE_BYTES];
            }
            buffer.get((int) offset, scratch, start, bytes);
            equal = Arrays.mismatch(scratch, start, start + bytes, shadow, start, start + bytes);
        }
        return equal < 0 ? bytes : equal;
    }

    @Override
    public void copyToPage(long offset, Storage page, int bytes) {
        page.copyIn(Leaves.inPage(offset), buffer, (int) offset, bytes);
    }
}
