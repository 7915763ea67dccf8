package dev.drawbridge.pixels;

import dev.drawbridge.IndexType;

/** The ways in which vertices and indices reach a draw. */
enum Source {
    GUEST,
    INLINE,
    GPU_WRITTEN;

    void vertices(Console console, int stream, byte[] bytes, int strideBytes) {
        if (this == INLINE) {
            console.recorder.vertices(stream, Console.wrap(bytes), strideBytes);
        } else {
            console.recorder.vertices(stream, place(console, bytes), strideBytes);
        }
    }

    void indices(Console console, IndexType type, int... indices) {
        byte[] bytes = new byte[indices.length * type.sizeBytes()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) (indices[at / type.sizeBytes()] >> (at % type.sizeBytes() * 8));
        }
        if (this == INLINE) {
            console.recorder.indices(type, Console.wrap(bytes));
        } else {
            console.recorder.indices(type, place(console, bytes));
        }
    }

    private long place(Console console, byte[] bytes) {
        if (this == GUEST) {
            return console.store(bytes);
        }
        long address = console.allocate(bytes.length);
        console.recorder.upload(address, Console.wrap(bytes));
        return address;
    }
}
