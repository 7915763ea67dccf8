package dev.drawbridge.agx;

/** A compute launch for the driver to describe, with one call of each method. Not for implementing. */
public interface AgxLaunch {

    /**
     * Says what runs.
     *
     * @param address a multiple of 64: up to G14 the pipeline's offset in the USC window, later the program's address
     * @param control the first word without its type and mode: register counts up to G14, later an opaque template
     * @param template the low 22 bits of the second word from G16 on, otherwise 0
     */
    void program(long address, int control, int template);

    /** Sets the size of the grid in threads, and that of a work group, 1 to 2,047 on each axis. */
    void grid(int threadsX, int threadsY, int threadsZ, int localX, int localY, int localZ);
}
