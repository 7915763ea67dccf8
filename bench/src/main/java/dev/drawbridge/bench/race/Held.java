package dev.drawbridge.bench.race;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What a worker's trials keep open between rounds. */
final class Held {
    private final Map<Object, AutoCloseable> open = new HashMap<>();
    private final Deque<AutoCloseable> newestFirst = new ArrayDeque<>();

    <T extends AutoCloseable> T get(Object key, Class<T> type, Supplier<T> opener) {
        return type.cast(open.computeIfAbsent(key, unused -> {
            T made = opener.get();
            newestFirst.push(made);
            return made;
        }));
    }

    void closeAll() throws Exception {
        for (AutoCloseable each : newestFirst) {
            each.close();
        }
    }
}
