package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** Native memory of any size, seen through one buffer for each GiB. */
final class NativeStorage implements Storage {
    private static final int VIEW_SHIFT = 30;
    private static final int VIEW_BYTES = 1 << VIEW_SHIFT;

    private final long address;
    private final long sizeBytes;
    private final ByteBuffer[] views;

    NativeStorage(long address, long sizeBytes) {
        this.address = address;
        this.sizeBytes = sizeBytes;
        views = new ByteBuffer[(int) ((sizeBytes + VIEW_BYTES - 1) >>> VIEW_SHIFT)];
        for (int index = 0; index < views.length; index++) {
            long offset = (long) index << VIEW_SHIFT;
            views[index] = MemoryUtil.memByteBuffer(address + offset, (int) Math.min(VIEW_BYTES, sizeBytes - offset));
        }
    }

    @Override
    public long sizeBytes() {
        return sizeBytes;
    }

    @Override
    public long nativeAddress() {
        return address;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes) {
        for (int done = 0; done < bytes; ) {
            long at = offset + done;
            int step = Math.min(bytes - done, VIEW_BYTES - inView(at));
            dst.put(dstIndex + done, views[(int) (at >>> VIEW_SHIFT)], inView(at), step);
            done += step;
        }
    }

    @Override
    public void copyIn(long offset, ByteBuffer src, int srcIndex, int bytes) {
        for (int done = 0; done < bytes; ) {
            long at = offset + done;
            int step = Math.min(bytes - done, VIEW_BYTES - inView(at));
            views[(int) (at >>> VIEW_SHIFT)].put(inView(at), src, srcIndex + done, step);
            done += step;
        }
    }

    private static int inView(long offset) {
        return (int) offset & (VIEW_BYTES - 1);
    }
}
