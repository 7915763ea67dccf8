package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code --window} in a process of its own, as a user does, and reads the X server's screen. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs Xvfb")
class CommandWindowTest {
    @TempDir
    Path folder;

    /** The process is then ended as by Ctrl-C, with its display open. */
    @Test
    void demoShowsItsPicture() throws IOException {
        try (Xvfb screen = new Xvfb(folder)) {
            Process demo = start(screen.display, "demo", "--window", "--out", "demo.png");
            try {
                while (demo.isAlive() && screen.rgb(959, 539) == 0) {
                    LockSupport.parkNanos(50_000_000);
                }
                assertThat(demo.isAlive()).as("%s", output()).isTrue();
                BufferedImage picture = ImageIO.read(folder.resolve("demo.png").toFile());
                // The bridge moves; the sky above it and the forest to its left do not.
                screen.expect(960, 150, 1, picture::getRGB);
                screen.expect(350, 360, 1, picture::getRGB);
            } finally {
                demo.destroy();
            }
            assertThat(demo.onExit().join().exitValue()).as("%s", output()).isEqualTo(128 + 15);
        }
    }

    @Test
    void psxShowsVramAndEndsAfterTheHold() throws IOException {
        Files.write(folder.resolve("fill.psxgpu"), MainTest.dumpOfOneFill());
        try (Xvfb screen = new Xvfb(folder)) {
            Process psx = start(
                    screen.display,
                    "psx",
                    "--window",
                    "fill.psxgpu",
                    "--hold",
                    "2",
                    "--validate",
                    "--backend",
                    "metal");
            boolean seen = false;
            while (psx.isAlive()) {
                seen = seen
                        || screen.firstDifference(1024, 512, 1, (x, y) -> x < 16 && y < 2 ? 0xFF_8410 : 0)
                                .isEmpty();
                LockSupport.parkNanos(10_000_000);
            }
            assertThat(psx.exitValue()).as("%s", output()).isZero();
            assertThat(seen).isTrue();
        }
    }

    @Test
    void pspShowsTheScreenWithTheDetailOfARenderScale() throws IOException {
        Files.write(folder.resolve("box.ppdmp"), PspTest.dumpOfOneBox());
        try (Xvfb screen = new Xvfb(folder)) {
            Process psp = start(screen.display, "psp", "box.ppdmp", "--window", "--set", "renderScale=2");
            try {
                // The window has twice the size, so scaling a guest's picture up would blur the box's edges.
                IntBinaryOperator expected = (x, y) -> x < 32 && y < 4 ? 0xFF_8210 : 0;
                while (screen.firstDifference(960, 544, 1, expected).isPresent()) {
                    assertThat(psp.isAlive()).as("%s", output()).isTrue();
                    assertThat(psp.info().startInstant().orElseThrow())
                            .isAfter(Instant.now().minusSeconds(120));
                    LockSupport.parkNanos(10_000_000);
                }
            } finally {
                psp.destroy();
            }
        }
    }

    @Test
    void withNoDisplayItSaysSoInOneLine() throws IOException {
        Files.write(folder.resolve("fill.psxgpu"), MainTest.dumpOfOneFill());
        assertThat(start("", "psx", "fill.psxgpu", "--window").onExit().join().exitValue())
                .isOne();
        assertThat(output())
                .containsOnlyOnce("drawbridge: --window could not open a window: ")
                .doesNotContain("Exception", "XDG_RUNTIME_DIR");
    }

    private Process start(String display, String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        command.add("--set=device=" + Xvfb.DEVICE);
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        process.environment().remove("WAYLAND_DISPLAY");
        process.environment().remove("XDG_SESSION_TYPE");
        process.environment().remove("XDG_RUNTIME_DIR");
        process.environment().put("DISPLAY", display);
        return process.start();
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }
}
