package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@code releases/commands.txt}, which must use every command and flag of every release. */
class ReleasedCommandsTest {
    private static final String PARSED_ONLY = "parsed only";

    @TempDir
    static Path inputs;

    @TempDir
    Path outputs;

    record Line(String command, String expected) {
        List<String> words() {
            return List.of(command.split(" +", -1));
        }
    }

    static List<Line> lines() throws IOException {
        return Files.readAllLines(Release.ALL.resolve("commands.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" +=> ", 2))
                .map(parts -> new Line(parts[0], parts[1]))
                .toList();
    }

    @BeforeAll
    static void makeInputs() throws IOException {
        Files.write(inputs.resolve("dump"), MainTest.dumpOfOneFill());
        run(
                "scene",
                "feedback",
                "--frames",
                "2",
                "--capture",
                inputs.resolve("capture").toString());
    }

    @ParameterizedTest
    @MethodSource("lines")
    void theLineWorks(Line line) {
        String[] arguments = line.words().stream()
                .map(word -> word.startsWith("in/")
                        ? inputs.resolve(word.substring("in/".length())).toString()
                        : output(word))
                .toArray(String[]::new);
        if (line.expected().equals(PARSED_ONLY)) {
            assertThat(Main.commandLine().parseArgs(arguments).hasSubcommand()).isTrue();
            return;
        }
        assertThat(run(arguments)).containsPattern("(?s)" + line.expected());
        assertThat(Stream.of(arguments).filter(word -> word.startsWith(outputs.toString())))
                .allSatisfy(written -> assertThat(Path.of(written)).exists());
    }

    private String output(String word) {
        return word.startsWith("out/")
                ? outputs.resolve(word.substring("out/".length())).toString()
                : word;
    }

    @ParameterizedTest
    @MethodSource("dev.drawbridge.cli.Release#all")
    void someLineUsesEachCommandAndFlag(Release release) throws IOException {
        List<List<String>> lines = lines().stream().map(Line::words).toList();
        assertThat(release.names("command"))
                .filteredOn(use -> {
                    List<String> words = List.of(use.split(" ", -1));
                    return lines.stream()
                            .noneMatch(line -> line.get(0).equals(words.get(0)) && line.containsAll(words));
                })
                .as("missing from releases/commands.txt")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.drawbridge.cli.Release#all")
    void theStatisticsHaveEachCounter(Release release) throws IOException {
        Path json = outputs.resolve("stats.json");
        run("psx", inputs.resolve("dump").toString(), "--stats", json.toString());

        assertThat(JSON.std.mapFrom(json.toFile()).keySet())
                .containsAll(release.names("counter").stream()
                        .map(line -> line.split(" ", -1)[1])
                        .toList());
    }

    private static String run(String... arguments) {
        StringWriter printed = new StringWriter();
        PrintWriter out = new PrintWriter(printed, true);
        assertThat(Main.commandLine().setOut(out).setErr(out).execute(arguments))
                .as("%s", printed)
                .isZero();
        return printed.toString();
    }
}
