package dev.drawbridge;

/** Shows guest surfaces in a {@link Window}. Safe to use from any thread. */
public interface Display extends AutoCloseable {
    /** The aspect that stretches the picture over the whole window. */
    double STRETCH = 0;

    /** Shows all of a surface, with square pixels and linear filtering. */
    boolean present(Surface surface);

    /**
     * Shows part of a surface, as it is after the commands so far, centred on black and as large as fits. It submits the
     * open batch, and may wait for the last picture and for vertical sync; other threads go on meanwhile. A running
     * capture {@linkplain Capture#show shows} that part too.
     *
     * @param aspect the picture's width over its height on the screen, or {@link #STRETCH}
     * @return false if the picture was dropped: the window is minimised, hidden or in the middle of a resize
     * @throws BadCommandException if the surface is not mapped or holds integers or depth, or the crop is not inside it
     * @throws DeviceException if the window has gone
     */
    boolean present(Surface surface, Rect crop, double aspect, Sampler.Filter filter);

    /** Reports the window's new size in pixels, or 0 while it is minimised. It never waits. */
    void resize(int width, int height);

    /** Chooses whether later pictures wait for vertical sync, as they do at first. It never waits. */
    void vsync(boolean on);

    /** Lets go of the window, which may then be destroyed. Closing the device does this too. */
    @Override
    void close();
}
