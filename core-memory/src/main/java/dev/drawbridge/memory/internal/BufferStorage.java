package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** A byte array or any kind of buffer. */
final class BufferStorage implements Storage {
    private final ByteBuffer buffer;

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
}
