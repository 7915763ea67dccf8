package dev.drawbridge.bench.peer;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** Releases things in the reverse of the order in which they were made. */
final class Closer implements AutoCloseable {
    private final Deque<Runnable> releases = new ArrayDeque<>();

    /** Makes something that owns a closer, which is closed if the making fails. */
    static <T> T opening(Function<Closer, T> make) {
        Closer closer = new Closer();
        try {
            return make.apply(closer);
        } catch (RuntimeException | Error e) {
            closer.close();
            throw e;
        }
    }

    void add(Runnable release) {
        releases.push(release);
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }
}
