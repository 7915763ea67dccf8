package dev.drawbridge.plan;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Bytes of a buffer that a command uses. Reused from one command to the next. */
public final class Slice {
    private @Nullable Buffer buffer;
    public long offset;
    public long bytes;

    /** How far before the offset the binding starts: a vertex stream is bound at its vertex 0. */
    public long leadBytes;

    /** The stride of a vertex stream, else 0. Streams whose starts are whole strides apart share a binding. */
    public int strideBytes;

    /** How far beyond its end the binding must reach, to hold a whole stride. */
    public int tailBytes;

    public Buffer buffer() {
        return Objects.requireNonNull(buffer);
    }

    public void set(Buffer newBuffer, long newOffset, long newBytes) {
        if (buffer != newBuffer) {
            buffer = newBuffer;
        }
        offset = newOffset;
        bytes = newBytes;
    }

    public static Slice[] array(int length) {
        Slice[] slices = new Slice[length];
        Arrays.setAll(slices, slot -> new Slice());
        return slices;
    }
}
