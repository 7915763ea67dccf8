package dev.drawbridge.bench.race;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What benchmarks found, by flat keys, and what went wrong. */
public final class Figures {
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final List<String> failures = new ArrayList<>();

    public Map<String, Object> values() {
        return Collections.unmodifiableMap(values);
    }

    public List<String> failures() {
        return List.copyOf(failures);
    }

    void put(String key, String value) {
        values.put(key, value);
    }

    /** Leaves out a figure that a failure made impossible. */
    double put(String key, double value) {
        if (Double.isFinite(value)) {
            values.put(key, Math.rint(value * 1e4) / 1e4);
        }
        return value;
    }

    Spread put(String key, Spread spread) {
        put(key, spread.mean());
        put(key + "Least", spread.least());
        put(key + "Most", spread.most());
        return spread;
    }

    void fail(String name, String why) {
        values.put(name + ".failure", why);
        failures.add(name + ": " + why);
    }
}
