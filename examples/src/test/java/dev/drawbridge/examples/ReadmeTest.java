package dev.drawbridge.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReadmeTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @Test
    void showsOnlyCodeThatTheQuickStartCompiles() throws IOException {
        String compiled = unindented("src/main/java/dev/drawbridge/examples/QuickStart.java");

        List<String> shown = JAVA_BLOCK
                .matcher(unindented("../README.md"))
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(shown).isNotEmpty().allSatisfy(block -> assertThat(compiled).contains(block));
    }

    private static String unindented(String file) throws IOException {
        return Files.readAllLines(Path.of(file)).stream().map(String::strip).collect(joining("\n"));
    }
}
