package dev.drawbridge;

import java.util.Map;

/** An immutable snapshot of every {@link Counter}. */
public interface Counters {

    long get(Counter counter);

    /** Returns all counts by {@link Counter#key}, in the order of their declaration. */
    Map<String, Long> asMap();
}
