package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DisplayManualTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java(.*?)```");

    @Test
    void showsOnlyCodeThatTheTestsRun() throws IOException {
        String run = oneLine("src/main/java/dev/drawbridge/cli/GlfwWindow.java")
                + oneLine("src/test/java/dev/drawbridge/cli/DisplayWindowTest.java")
                + oneLine("../backend-vulkan/src/test/java/dev/drawbridge/vulkan/EmulatorDevice.java");

        assertThat(JAVA_BLOCK.matcher(oneLine("../docs/display.md")).results())
                .isNotEmpty()
                .allSatisfy(block -> assertThat(run).contains(block.group(1)));
    }

    private static String oneLine(String file) throws IOException {
        return Files.readString(Path.of(file)).replaceAll("\\s+", " ");
    }
}
