package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.DeviceException;
import dev.drawbridge.spi.device.DeviceBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can only be seen in a JVM of its own. */
class ProcessTest {
    private static final int EXIT_STATUS = 42;

    @TempDir
    Path folder;

    @Test
    void exitsWithoutClosingWhileAThreadStillRecords() throws Exception {
        assertThat(runChild(Map.of())).contains("exiting").doesNotContain("Validation", "stuck");
    }

    @Test
    void saysWhatToInstallWithNoLoader() throws Exception {
        assertThat(runChild(Map.of(), "-Dorg.lwjgl.vulkan.libname=" + folder.resolve("missing")))
                .contains("refused: Vulkan could not be loaded", "apt install");
    }

    @Test
    void blamesNoDriverWhenLwjglsLibraryIsMissing() throws Exception {
        assertThat(runChild(Map.of(), "-Dorg.lwjgl.libname=" + folder.resolve("missing")))
                .contains("refused: LWJGL's native library could not be loaded")
                .doesNotContain("apt install");
    }

    @Test
    void saysWhatToInstallWithNoDriver() throws Exception {
        String missing = folder.resolve("missing.json").toString();
        assertThat(runChild(Map.of("VK_DRIVER_FILES", missing)))
                .contains("refused: there is no Vulkan driver", "apt install");
    }

    @Test
    void saysWhatToInstallWithNoLayer() throws Exception {
        assertThat(runChild(Map.of("VK_LAYER_PATH", folder.toString())))
                .contains("refused: option validation needs", "apt install");
    }

    /** Lavapipe's list of extensions overflows a stack this small, as NVIDIA's does one of the default size. */
    @Test
    void keepsExtensionListsOffLwjglsStack() throws Exception {
        assertThat(runChild(Map.of(), "-Dorg.lwjgl.system.stackSize=16")).contains("exiting");
    }

    private String runChild(Map<String, String> environment, String... jvmOptions)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()));
        Path log = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process child = builder.start();
        try {
            assertThat(child.waitFor(60, TimeUnit.SECONDS)).as("the child ends").isTrue();
            assertThat(child.exitValue()).as(Files.readString(log)).isEqualTo(EXIT_STATUS);
            return Files.readString(log);
        } finally {
            child.destroyForcibly();
        }
    }

    /** Opens a device and exits while another thread uses it. */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws InterruptedException {
            try {
                Rig rig = new Rig();
                CountDownLatch recording = new CountDownLatch(3);
                Thread recorder = new Thread(() -> recordForEver(rig, recording));
                recorder.start();
                // Keeps the JVM alive after the device has gone, for the recorder to run into it.
                Runtime.getRuntime().addShutdownHook(new Thread(() -> LockSupport.parkNanos(300_000_000)));
                recording.await();
                System.out.println("exiting");
            } catch (DeviceException refusal) {
                System.out.println("refused: " + refusal.getMessage());
            }
            System.exit(EXIT_STATUS);
        }

        private static void recordForEver(Rig rig, CountDownLatch recording) {
            DeviceBuffer buffer = rig.buffer(4096);
            ByteBuffer view = buffer.mapped();
            while (true) {
                try {
                    view.putInt(0, 1);
                } catch (IndexOutOfBoundsException revoked) {
                    LockSupport.parkNanos(1_000_000);
                }
                try {
                    rig.device.submit(rig.encode(encoder ->
                            LongStream.range(0, 1024).forEach(word -> encoder.fill(buffer, 4 * word, 4, 1))));
                    rig.await();
                    recording.countDown();
                } catch (DeviceException closed) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
        }
    }
}
