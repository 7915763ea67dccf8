package dev.drawbridge;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable value for every {@link Option}. */
public final class Options {
    /** Every shortcut on, validation off. */
    public static final Options DEFAULTS = new Options(Map.of());

    private static final String ALL_SHORTCUTS = "shortcuts";

    private final Map<Option<?>, Object> changed;

    private Options(Map<Option<?>, Object> changed) {
        this.changed = changed;
    }

    /** Returns the value that was set, or the option's default. */
    public <T> T get(Option<T> option) {
        return option.valueOrDefault(changed.get(option));
    }

    /** Sets an option; throws {@link IllegalArgumentException} for a value that it does not take. */
    public <T> Options with(Option<T> option, T value) {
        return put(option, option.check(value));
    }

    /** Sets a numeric option. */
    public Options with(Option<Long> option, long value) {
        return put(option, option.check(value));
    }

    /** Sets an option from text, as a settings file has it. The name {@code shortcuts} stands for all of them. */
    public Options with(String name, String value) {
        if (name.equals(ALL_SHORTCUTS)) {
            Boolean on = Option.parseSwitch(value);
            if (on == null) {
                throw new IllegalArgumentException("option shortcuts takes on or off, not '" + value + "'");
            }
            return withShortcuts(on);
        }
        for (Option<?> option : Option.values()) {
            if (option.name().equals(name)) {
                return put(option, option.parse(value));
            }
        }
        throw new IllegalArgumentException(
                "there is no option '%s'; there are %s and %s".formatted(name, ALL_SHORTCUTS, Option.values()));
    }

    /** Turns every shortcut on or off. With all off, only the plain paths run: the reference for the others. */
    public Options withShortcuts(boolean on) {
        Options result = this;
        for (Option<?> option : Option.values()) {
            if (option.isShortcut()) {
                result = result.put(option, on);
            }
        }
        return result;
    }

    private Options put(Option<?> option, Object value) {
        Map<Option<?>, Object> next = new LinkedHashMap<>(changed);
        if (value.equals(option.valueOrDefault(null))) {
            next.remove(option);
        } else {
            next.put(option, value);
        }
        return new Options(next);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Options that && changed.equals(that.changed);
    }

    @Override
    public int hashCode() {
        return changed.hashCode();
    }

    /** Lists the options that differ from their defaults. */
    @Override
    public String toString() {
        return changed.toString();
    }
}
