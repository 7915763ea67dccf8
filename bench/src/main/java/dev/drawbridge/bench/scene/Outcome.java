package dev.drawbridge.bench.scene;

import dev.drawbridge.Counter;
import java.util.Map;
import java.util.Objects;

/**
 * What a run left behind.
 *
 * @param statistics every counter's total by its key; validation messages include those of closing the device
 */
public record Outcome(String device, Picture picture, Map<String, Long> statistics) {

    public long count(Counter counter) {
        return Objects.requireNonNull(statistics.get(counter.key()));
    }
}
