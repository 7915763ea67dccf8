package dev.drawbridge.bench.peer;

import dev.drawbridge.bench.scene.DrawScript;
import dev.drawbridge.bench.scene.Picture;
import java.util.Map;

/** Draws frames of a draw list, up to three ahead of the GPU. For one thread. */
public interface Contestant extends AutoCloseable {
    int FRAMES_IN_FLIGHT = 3;

    /** Says without blocking whether a frame can begin. One that cannot tell says yes, and waits inside the frame. */
    boolean hasRoom();

    void awaitRoom();

    /** Records and submits a frame, once there is room. */
    void draw(DrawScript script, int frame);

    /** Says whether all its threads have done their work for the frames so far. It does not wait for the GPU. */
    boolean hasSettled();

    /** Waits until the GPU has finished every frame. */
    void finish();

    /** Reads the last frame back. */
    Picture picture();

    /** Returns the totals of what it counts, by the keys of {@link dev.drawbridge.Counter}. */
    Map<String, Long> counters();

    @Override
    void close();
}
