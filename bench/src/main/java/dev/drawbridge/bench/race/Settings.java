package dev.drawbridge.bench.race;

import dev.drawbridge.Options;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Options in a form that can be sent to a worker.
 *
 * @param assignments each {@code OPTION=VALUE}; the last wins
 */
public record Settings(List<String> assignments) implements Serializable {

    public Settings {
        assignments = List.copyOf(assignments);
    }

    Settings with(String assignment) {
        return new Settings(
                Stream.concat(assignments.stream(), Stream.of(assignment)).toList());
    }

    /** Throws {@link IllegalArgumentException} for a bad assignment. */
    public Options options() {
        Options options = Options.DEFAULTS;
        for (String assignment : assignments) {
            int equals = assignment.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException("--set takes OPTION=VALUE, not '" + assignment + "'");
            }
            options = options.with(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
        return options;
    }
}
