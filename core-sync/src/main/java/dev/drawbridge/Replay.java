package dev.drawbridge;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;

/** A {@link Capture} being played, a frame at a time, by the thread that owns the recorder. */
public interface Replay extends AutoCloseable {
    /** Returns how many whole frames the file holds. */
    long frames();

    /** Is true if the file ends early, in which case only its whole frames are played. */
    boolean isTruncated();

    /** Calls back, during {@link #playFrame}, wherever the capture {@linkplain Capture#show shows} a surface. */
    void onShow(Consumer<Surface> listener);

    /** Calls back, during {@link #playFrame}, with each costly decision of the planner. AGX has no such planner. */
    void onDecision(Consumer<Decision> listener);

    /**
     * Plays a frame and returns true; or plays what follows the last one and returns false.
     *
     * @throws IOException if the file is damaged here, or this device refuses one of its commands
     */
    boolean playFrame() throws IOException;

    /** Returns what was last bound as colour target 0, if it is still mapped: a picture for a capture that shows none. */
    Optional<Surface> lastColorTarget();

    /**
     * Waits for a surface's texels and returns them in packed little-endian rows. Bytes that no command has used, and
     * that were not shown, are zero.
     *
     * @throws BadCommandException if it is not mapped, or its texels take more than 128 MiB
     */
    ByteBuffer read(Surface surface);

    /** Unmaps and frees the replay's memory, and closes its programs and the file. */
    @Override
    void close() throws IOException;
}
