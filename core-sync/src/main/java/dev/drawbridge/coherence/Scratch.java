package dev.drawbridge.coherence;

import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import org.jspecify.annotations.Nullable;

/** Room for bytes on their way from one step of a conversion to the next. Large ones all take one buffer, and the plan keeps them apart. */
final class Scratch {
    /** Up to this size they get bytes of their own, so that they wait for no other. */
    private static final int SMALL_BYTES = 256 << 10;

    final Slice slice = new Slice();
    private final Staging staging;
    private final BufferPool pool;
    private final int alignment;
    private @Nullable Buffer buffer;

    Scratch(Staging staging, BufferPool pool, int alignment) {
        this.staging = staging;
        this.pool = pool;
        this.alignment = alignment;
    }

    Slice reserve(long bytes) {
        if (bytes <= SMALL_BYTES) {
            staging.reserve(Kernel.wholeWords(bytes), alignment, slice);
            return slice;
        }
        if (buffer == null || buffer.bytes < bytes) {
            Buffer larger = pool.take((int) bytes);
            release();
            buffer = larger;
        }
        slice.set(buffer, 0, bytes);
        return slice;
    }

    void release() {
        if (buffer != null) {
            pool.giveBack(buffer);
            buffer = null;
        }
    }
}
