package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** Native memory of any size, seen through one buffer for each GiB. */
final class NativeStorage implements Storage {
    private static final int VIEW_SHIFT = 30;
    private static final int VIEW_BYTES = 1 << VIEW_SHIFT;

    private final long address;
    private final long sizeBytes;
    private final BufferStorage[] views;

    NativeStorage(long address, long sizeBytes) {
        this.address = address;
        this.sizeBytes = sizeBytes;
        views = new BufferStorage[(int) ((sizeBytes + VIEW_BYTES - 1) >>> VIEW_SHIFT)];
        for (int index = 0; index < views.length; index++) {
            long offset = (long) index << VIEW_SHIFT;
            views[index] = new BufferStorage(
                    MemoryUtil.memByteBuffer(address + offset, (int) Math.min(VIEW_BYTES, sizeBytes - offset)));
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
            view(at).copyOut(inView(at), dst, dstIndex + done, step);
            done += step;
        }
    }

    @Override
    public void copyIn(long offset, ByteBuffer src, int srcIndex, int bytes) {
        for (int done = 0; done < bytes; ) {
            long at = offset + done;
            int step = Math.min(bytes - done, VIEW_BYTES - inView(at));
            view(at).copyIn(inView(at), src, srcIndex + done, step);
            done += step;
        }
    }

    @Override
    public byte byteAt(long offset) {
        return view(offset).byteAt(inView(offset));
    }

    @Override
    public Storage newPage(int bytes) {
        return views[0].newPage(bytes);
    }

    @Override
    public int equalBytes(long offset, Storage page, int bytes) {
        return view(offset).equalBytes(inView(offset), page, bytes);
    }

    @Override
    public void copyToPage(long offset, Storage page, int bytes) {
        view(offset).copyToPage(inView(offset), page, bytes);
    }

    private BufferStorage view(long offset) {
        return views[(int) (offset >>> VIEW_SHIFT)];
    }

    private static int inView(long offset) {
        return (int) offset & (VIEW_BYTES - 1);
    }
}
