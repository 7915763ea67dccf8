package dev.drawbridge.bench.scene;

/** A deterministic workload on an open device. What it makes there is released with the device. */
public interface Scene {

    /** Records and ends one frame. Frames count up from 0. */
    void recordFrame(int frame);

    /** Waits for the frames recorded so far, and returns what they made. */
    Picture picture();
}
