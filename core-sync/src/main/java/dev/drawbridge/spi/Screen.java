package dev.drawbridge.spi;

/** A backend's hold on a window. Its calls come one at a time and without the engine's lock, so they may wait. */
public interface Screen extends AutoCloseable {

    /**
     * Waits for an image that {@link Engine#present} can draw to; false if there is none for now. An image that was not
     * drawn to is used again. The size counts only where the system leaves it open.
     */
    boolean acquire(int width, int height, boolean vsync);

    /** Hands the image that was drawn to the window; false if the window no longer takes it. */
    boolean flip();

    /** Waits for the GPU, and comes before the engine is closed. */
    @Override
    void close();
}
