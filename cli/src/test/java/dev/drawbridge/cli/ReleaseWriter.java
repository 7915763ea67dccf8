package dev.drawbridge.cli;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes the {@link Release} of the jars on the class path. {@code releases/add} runs it. */
final class ReleaseWriter {
    private ReleaseWriter() {}

    public static void main(String[] args) throws IOException, IllegalAccessException {
        Release release = new Release(Files.createDirectories(Path.of(args[0])));
        Exports.writeJar(Exports.classes(), release.api());

        List<String> lines = new ArrayList<>();
        Exports.directives().forEach(directive -> lines.add("module " + directive));
        for (Field field : Option.class.getFields()) {
            if (field.get(null) instanceof Option<?> option) {
                lines.add("option %s %s %s".formatted(field.getName(), option.name(), values(option)));
                if (option.isShortcut()) {
                    lines.add("shortcut " + field.getName());
                }
            }
        }
        for (Counter counter : Counter.values()) {
            lines.add("counter " + counter.name() + " " + counter.key());
        }
        Main.commandLine().getSubcommands().forEach((name, command) -> {
            lines.add("command " + name);
            words(command.getCommandSpec()).forEach(word -> lines.add("command " + name + " " + word));
        });
        Files.writeString(release.names(), lines.stream().sorted().collect(Collectors.joining("\n", "", "\n")));
    }

    /** Returns values that the option takes; for a number, its default and its limits are among them. */
    private static String values(Option<?> option) {
        Object standard = Options.DEFAULTS.get(option);
        Stream<String> candidates = standard instanceof Long number
                ? Stream.concat(Stream.of(0L, 1L, 3L, number, 1L << 62, Long.MAX_VALUE), limits(option))
                        .sorted()
                        .map(Object::toString)
                : standard instanceof Boolean
                        ? Stream.of("on", "off", "true", "false", "ON", "False")
                        : Stream.of("Any/text");
        return candidates
                .distinct()
                .filter(value -> refusal(option, value).isEmpty())
                .collect(Collectors.joining(" "));
    }

    private static Stream<Long> limits(Option<?> option) {
        return Pattern.compile("\\b[0-9]+\\b")
                .matcher(refusal(option, "?").orElseThrow())
                .results()
                .map(MatchResult::group)
                .map(Long::valueOf);
    }

    private static Optional<String> refusal(Option<?> option, String value) {
        try {
            Options.DEFAULTS.with(option.name(), value);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(e.getMessage());
        }
    }

    /** Returns a command's flags, and the names that it takes, such as those of the scenes. */
    private static List<String> words(CommandSpec command) {
        List<String> words = new ArrayList<>();
        for (OptionSpec option : command.options()) {
            if (!option.usageHelp()) {
                words.addAll(List.of(option.names()));
            }
        }
        for (PositionalParamSpec parameter : command.positionalParameters()) {
            if (parameter.completionCandidates() != null) {
                parameter.completionCandidates().forEach(words::add);
            }
        }
        return words;
    }
}
