package dev.drawbridge;

/** A way to run commands. Each backend module offers one; they cannot be written outside the library. */
public interface Backend {

    /** Returns the name that {@link Drawbridge.Builder#backend(String)} finds it by. */
    String name();
}
