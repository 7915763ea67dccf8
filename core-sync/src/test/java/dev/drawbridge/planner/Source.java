package dev.drawbridge.planner;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Where vertices, indices or uniforms come from: guest memory, or the caller's data. */
record Source(long address, @Nullable ByteBuffer inline) {
    static Source at(long address) {
        return new Source(address, null);
    }

    static Source inline(byte[] data) {
        return new Source(0, ByteBuffer.wrap(data));
    }
}
