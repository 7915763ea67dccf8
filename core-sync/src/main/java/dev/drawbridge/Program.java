package dev.drawbridge;

/** Compiled shaders, owned by the device that made them. */
public interface Program extends AutoCloseable {

    /** Releases the program once the commands that use it are done. Closing the device does it too. */
    @Override
    void close();
}
