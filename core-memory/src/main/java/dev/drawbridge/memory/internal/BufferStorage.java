package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** A byte array or any kind of buffer. */
final class BufferStorage implements Storage {
    private final ByteBuffer buffer;

    /** The same bytes, with a position and limit for comparing. */
    private final ByteBuffer window;

    BufferStorage(ByteBuffer memory) {
        buffer = memory.duplicate().clear();
        window = buffer.duplicate();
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
        int equal = window((int) offset, bytes).mismatch(((BufferStorage) page).window(Leaves.inPage(offset), bytes));
        return equal < 0 ? bytes : equal;
    }

    @Override
    public void copyToPage(long offset, Storage page, int bytes) {
        page.copyIn(Leaves.inPage(offset), buffer, (int) offset, bytes);
    }

    private ByteBuffer window(int offset, int bytes) {
        return window.limit(offset + bytes).position(offset);
    }
}
