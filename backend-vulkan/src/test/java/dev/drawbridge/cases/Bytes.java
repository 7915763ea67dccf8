package dev.drawbridge.cases;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Little-endian guest data. */
final class Bytes {
    private Bytes() {}

    static ByteBuffer of(int sizeBytes) {
        return ByteBuffer.allocate(sizeBytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static ByteBuffer words(int... values) {
        ByteBuffer bytes = of(4 * values.length);
        bytes.asIntBuffer().put(values);
        return bytes;
    }

    static ByteBuffer floats(float... values) {
        ByteBuffer bytes = of(4 * values.length);
        bytes.asFloatBuffer().put(values);
        return bytes;
    }

    static ByteBuffer repeated(int word, int sizeBytes) {
        return words(IntStream.generate(() -> word).limit(sizeBytes / 4).toArray());
    }

    /** Returns the corners of a quad of full height, as a triangle strip. */
    static ByteBuffer quad(float left, float right) {
        return floats(left, -1, right, -1, left, 1, right, 1);
    }
}
