package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays each NAME.psxgpu of a folder on each backend, and its capture on the other, to the picture in NAME.png. */
@EnabledIfSystemProperty(
        named = "drawbridge.psxDumps",
        matches = ".+",
        disabledReason = "-Ddrawbridge.psxDumps=DIR names a folder of dumps and their pictures")
class DumpsTest {
    private static final int FIVE_BITS_A_CHANNEL = 0xF8F8F8;

    @TempDir
    Path folder;

    static Stream<Arguments> plays() throws IOException {
        List<String> shortcuts =
                List.of(System.getProperty("drawbridge.shortcuts", "on").split(",", -1));
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("drawbridge.psxDumps")))) {
            return files.filter(file -> file.toString().endsWith(".psxgpu")).sorted().toList().stream()
                    .flatMap(dump -> shortcuts.stream()
                            .flatMap(on -> Stream.of(
                                    Arguments.of(dump, on, "vulkan", "metal"),
                                    Arguments.of(dump, on, "metal", "vulkan"))));
        }
    }

    @ParameterizedTest
    @MethodSource("plays")
    void matchesAndSoDoesItsCapture(Path dump, String shortcuts, String backend, String other) throws IOException {
        int[] expected = pixels(Path.of(dump.toString().replaceFirst("psxgpu$", "png")));
        String capture = folder.resolve("dump.capture").toString();
        assertThat(Arrays.mismatch(
                        expected,
                        picture(
                                "psx",
                                dump.toString(),
                                "--backend",
                                backend,
                                "--set",
                                "shortcuts=" + shortcuts,
                                "--capture",
                                capture)))
                .as("the first wrong pixel")
                .isNegative();
        assertThat(Arrays.mismatch(expected, picture("replay", capture, "--backend", other)))
                .as("the first wrong pixel of the replay")
                .isNegative();
    }

    private int[] picture(String... arguments) throws IOException {
        Path png = folder.resolve(arguments[0] + ".png");
        StringWriter output = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(Stream.concat(Stream.of(arguments), Stream.of("--out", png.toString()))
                        .toArray(String[]::new));
        assertThat(status).as("%s", output).isZero();
        return pixels(png);
    }

    private static int[] pixels(Path png) throws IOException {
        BufferedImage image = ImageIO.read(png.toFile());
        return Arrays.stream(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                .map(rgb -> rgb & FIVE_BITS_A_CHANNEL)
                .toArray();
    }
}
