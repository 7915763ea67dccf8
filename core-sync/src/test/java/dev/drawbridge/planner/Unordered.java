package dev.drawbridge.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Touches that nothing yet orders before later ones. */
final class Unordered {
    /** The work is one of the kinds that a barrier names; the op is counted from the start of the batch. */
    record Entry(Touch touch, int work, int op) {}

    private final Map<Object, List<Entry>> reads = new HashMap<>();
    private final Map<Object, List<Entry>> writes = new HashMap<>();

    void add(Entry entry) {
        (entry.touch.way().writes() ? writes : reads)
                .computeIfAbsent(entry.touch.place(), unused -> new ArrayList<>())
                .add(entry);
    }

    /** Returns an earlier touch that overlaps this one, where either writes and the GPU does not order the two itself. */
    @Nullable
    Entry conflictWith(Touch touch, Predicate<Entry> orderedAnyway) {
        Entry write = find(writes, touch, orderedAnyway);
        return write != null || !touch.way().writes() ? write : find(reads, touch, orderedAnyway);
    }

    private static @Nullable Entry find(Map<Object, List<Entry>> among, Touch touch, Predicate<Entry> orderedAnyway) {
        for (Entry entry : among.getOrDefault(touch.place(), List.of())) {
            if (entry.touch.overlaps(touch) && !orderedAnyway.test(entry)) {
                return entry;
            }
        }
        return null;
    }

    /** Forgets what a barrier has ordered. */
    void order(int earlierWork) {
        for (Map<Object, List<Entry>> byPlace : List.of(reads, writes)) {
            byPlace.values().forEach(entries -> entries.removeIf(entry -> (entry.work & earlierWork) != 0));
            byPlace.values().removeIf(List::isEmpty);
        }
    }
}
