package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.spi.BackendProvider;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    private static final String PIXEL_TEST = "RasterTest.culling";

    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void aFaultIsReportedWithCapturesThatReplay() throws IOException {
        Path results = folder.resolve("results");
        Path notes = Files.writeString(Files.createDirectory(results).resolve("notes.txt"), "mine");

        assertThat(check(PlantedBackends.LosesDraws.class, "loses-draws")).isEqualTo(1);

        assertThat(notes).hasContent("mine");
        assertThat(results.resolve("report.txt"))
                .content()
                .startsWith("Drawbridge check: FAILED")
                .contains("bytes differ", "loses-draws-programs-1.capture, in which it failed again")
                .contains("wrong pixels", "loses-draws-pixels-1-1.capture", "renderPasses");
        assertThat(run("replay", results.resolve("loses-draws-programs-1.capture")))
                .as("%s", output)
                .isZero();
        Path png = folder.resolve("replayed.png");
        assertThat(run("replay", results.resolve("loses-draws-pixels-1-1.capture"), "--out", png))
                .as("%s", output)
                .isZero();
        BufferedImage picture = ImageIO.read(png.toFile());
        assertThat(picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
                .as("a sound backend draws what the faulty one lost")
                .matches(pixels -> IntStream.of(pixels).anyMatch(pixel -> (pixel & 0xFFFFFF) != 0));
    }

    @Test
    void aCrashIsReported() throws IOException {
        assertThat(check(PlantedBackends.Dies.class, "dies")).isEqualTo(1);

        assertThat(folder.resolve("results/report.txt"))
                .content()
                .contains("programs: crashed with status 134", "log: last words ?[2J");
    }

    @Test
    void badInputIsRefusedBeforeTheRun() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "mine");

        assertThat(run("check", "--out", file)).isEqualTo(2);
        assertThat(run("check", "--backend", "agx")).isEqualTo(2);
        assertThat(run("check", "--seconds", "0")).isEqualTo(2);
        assertThat(file).hasContent("mine");
    }

    /** Runs the shortest check with one more backend, which both this JVM and those of the parts must find. */
    private int check(Class<?> backend, String name) throws IOException {
        Path extra = folder.resolve("extra");
        Path services = Files.createDirectories(extra.resolve("META-INF/services"));
        Files.writeString(services.resolve(BackendProvider.class.getName()), backend.getName());
        String classPath = System.getProperty("java.class.path");
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {extra.toUri().toURL()}, usual)) {
            Thread.currentThread().setContextClassLoader(loader);
            System.setProperty("java.class.path", classPath + File.pathSeparator + extra);
            return run(
                    "check",
                    "--backend",
                    name,
                    "--seconds",
                    1,
                    "--pixels",
                    PIXEL_TEST,
                    "--out",
                    folder.resolve("results"));
        } finally {
            System.setProperty("java.class.path", classPath);
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    private int run(Object... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    }
}
