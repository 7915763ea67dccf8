package dev.drawbridge.memory.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.lwjgl.system.MemoryUtil;

/** An array of words, seen as bytes in either order. */
final class IntArrayStorage implements Storage {
    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle BUFFER_INT =
            MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private final int[] words;
    private final ByteOrder order;

    IntArrayStorage(int[] words, ByteOrder order) {
        this.words = words;
        this.order = order;
    }

    @Override
    public long sizeBytes() {
        return (long) words.length * Integer.BYTES;
    }

    @Override
    public long nativeAddress() {
        return 0;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes) {
        int head = bytesBeforeWord(offset, bytes);
        int first = wordOf(offset + head);
        int count = (bytes - head) / Integer.BYTES;
        for (int done = 0; done < head; done++) {
            dst.put(dstIndex + done, byteAt(offset + done));
        }
        if (dst.isDirect() && ByteOrder.nativeOrder() == order) {
            Objects.checkFromIndexSize(dstIndex, bytes, dst.limit());
            Objects.checkFromIndexSize(first, count, words.length);
            try {
                MemoryUtil.memCopy(words, MemoryUtil.memAddress0(dst) + dstIndex + head, first, count);
            } finally {
                Reference.reachabilityFence(dst);
            }
        } else {
            for (int word = 0; word < count; word++) {
                BUFFER_INT.set(dst, dstIndex + head + word * Integer.BYTES, lowByteFirst(words[first + word]));
            }
        }
        for (int done = head + count * Integer.BYTES; done < bytes; done++) {
            dst.put(dstIndex + done, byteAt(offset + done));
        }
    }

    @Override
    public void copyIn(long offset, ByteBuffer src, int srcIndex, int bytes) {
        int head = bytesBeforeWord(offset, bytes);
        int first = wordOf(offset + head);
        int count = (bytes - head) / Integer.BYTES;
        for (int done = 0; done < head; done++) {
            putByte(offset + done, src.get(srcIndex + done));
        }
        for (int word = 0; word < count; word++) {
            words[first + word] = lowByteFirst((int) BUFFER_INT.get(src, srcIndex + head + word * Integer.BYTES));
        }
        for (int done = head + count * Integer.BYTES; done < bytes; done++) {
            putByte(offset + done, src.get(srcIndex + done));
        }
    }

    @Override
    public byte byteAt(long offset) {
        return (byte) (lowByteFirst(words[wordOf(offset)]) >>> shiftOf(offset));
    }

    @Override
    public Storage newPage(int bytes) {
        return new IntArrayStorage(new int[bytes / Integer.BYTES], order);
    }

    @Override
    public int equalBytes(long offset, Storage page, int bytes) {
        int[] shadow = ((IntArrayStorage) page).words;
        int base = wordOf(offset & -Leaves.PAGE_BYTES);
        int start = Leaves.inPage(offset);
        int word = wordOf(start);
        int limit = wordOf(start + bytes - 1) + 1;
        int changed = lowByteFirst(words[base + word] ^ shadow[word]) & (-1 << shiftOf(start));
        while (changed == 0) {
            int next = word + 1;
            int equalWords = Arrays.mismatch(words, base + next, base + limit, shadow, next, limit);
            if (equalWords < 0) {
                return bytes;
            }
            word = next + equalWords;
            changed = lowByteFirst(words[base + word] ^ shadow[word]);
        }
        return Math.min(bytes, word * Integer.BYTES + Integer.numberOfTrailingZeros(changed) / Byte.SIZE - start);
    }

    @Override
    public void copyToPage(long offset, Storage page, int bytes) {
        int[] shadow = ((IntArrayStorage) page).words;
        int start = Leaves.inPage(offset);
        int first = wordOf(start);
        int last = wordOf(start + bytes - 1);
        int before = lowByteFirst(~(-1 << shiftOf(start)));
        int after = lowByteFirst(~(-1 >>> shiftOf(-(start + bytes))));
        int keptBefore = shadow[first] & before;
        int keptAfter = shadow[last] & after;
        System.arraycopy(words, wordOf(offset), shadow, first, last + 1 - first);
        shadow[first] = (shadow[first] & ~before) | keptBefore;
        shadow[last] = (shadow[last] & ~after) | keptAfter;
    }

    /** Atomic, because the word's other bytes are the CPU's, and it may be storing to them now. */
    private void putByte(long offset, byte value) {
        int index = wordOf(offset);
        int kept = lowByteFirst(~(0xFF << shiftOf(offset)));
        int stored = lowByteFirst((value & 0xFF) << shiftOf(offset));
        int before;
        do {
            before = (int) ELEMENT.getVolatile(words, index);
        } while (!ELEMENT.compareAndSet(words, index, before, (before & kept) | stored));
    }

    /** Turns an element into a word whose low byte has the lowest address, and back. */
    private int lowByteFirst(int word) {
        return order == ByteOrder.BIG_ENDIAN ? Integer.reverseBytes(word) : word;
    }

    private static int bytesBeforeWord(long offset, int bytes) {
        return Math.min(bytes, (int) -offset & (Integer.BYTES - 1));
    }

    private static int wordOf(long offset) {
        return (int) (offset >>> 2);
    }

    private static int shiftOf(long offset) {
        return ((int) offset & (Integer.BYTES - 1)) * Byte.SIZE;
    }
}
