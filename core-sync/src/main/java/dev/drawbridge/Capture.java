package dev.drawbridge;

import java.io.Closeable;
import java.io.IOException;

/**
 * Commands on their way to a file that any backend can {@linkplain Drawbridge#replay replay}. Safe to use from any thread.
 *
 * <p>A failure to write ends the capture and nothing else: commands go on, and {@link #close} throws it.
 */
public interface Capture extends Closeable {
    /**
     * Marks a surface, as it is after the commands so far, as a picture that a replay should show.
     *
     * @throws BadCommandException if it is not mapped, or its texels take more than 128 MiB
     */
    void show(Surface surface);

    /** Is false once this or its device has been closed, or writing has failed. */
    boolean isRunning();

    /**
     * Completes the file and closes the stream, unless closing the device has done so.
     *
     * @throws IOException if writing failed, now or earlier; what was written plays to its last whole frame
     */
    @Override
    void close() throws IOException;
}
