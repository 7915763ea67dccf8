package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;

/** The bytes of a backing. Copies are absolute, allocate nothing, and take spans that the caller has checked. */
sealed interface Storage permits BufferStorage, IntArrayStorage, NativeStorage {
    long sizeBytes();

    /** Returns the host address of the first byte, or 0 for memory on the Java heap. */
    long nativeAddress();

    boolean isReadOnly();

    void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes);

    void copyIn(long offset, ByteBuffer src, int srcIndex, int bytes);

    byte byteAt(long offset);

    /** Returns a page of a shadow, of a kind that the JVM can compare with this storage in vectors. */
    Storage newPage(int bytes);

    /** Counts the bytes at the start of a span within one page that equal those at the same place in its shadow. */
    int equalBytes(long offset, Storage page, int bytes);

    /** Copies a span within one page to the same place in its shadow. */
    void copyToPage(long offset, Storage page, int bytes);
}
