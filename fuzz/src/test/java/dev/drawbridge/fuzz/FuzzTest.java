package dev.drawbridge.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.agx.codec.StreamFuzzer;
import dev.drawbridge.capture.CaptureFuzzer;
import dev.drawbridge.shader.CacheFuzzer;
import dev.drawbridge.shader.SpirvFuzzer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs Jazzer on each target, in a JVM whose small heap turns an unbounded allocation into a failure. */
class FuzzTest {
    /** Without it the run is short, and the same every time. */
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);

    @Test
    void captures() throws Exception {
        fuzz(CaptureFuzzer.class, CaptureFuzzer.seeds(), 150);
    }

    @Test
    void pipelineCaches() throws Exception {
        fuzz(CacheFuzzer.class, CacheFuzzer.seeds(), 10_000);
    }

    @Test
    void playStationDumps() throws Exception {
        fuzz(DumpFuzzer.class, DumpFuzzer.seeds(), 150);
    }

    @Test
    void pspDumpsAndLists() throws Exception {
        fuzz(PspFuzzer.class, PspFuzzer.seeds(), 100);
    }

    @Test
    void agxStreams() throws Exception {
        fuzz(StreamFuzzer.class, StreamFuzzer.seeds(), 10_000);
    }

    @Test
    void spirv() throws Exception {
        fuzz(SpirvFuzzer.class, SpirvFuzzer.seeds(), 5000);
    }

    private static void fuzz(Class<?> target, List<byte[]> seeds, int runs) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(
                        Files.createDirectories(Path.of("target", "fuzz")), target.getSimpleName())
                .toAbsolutePath();
        Path corpus = Files.createDirectory(folder.resolve("corpus"));
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed" + i), seeds.get(i));
        }
        Path log = folder.resolve("log");
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=" + (SECONDS == 0 ? 1 : 4),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + target.getName(),
                        "--instrumentation_includes=dev.drawbridge.**",
                        "--custom_hook_includes=dev.drawbridge.**",
                        "-seed=1",
                        "-timeout=120",
                        "-max_len=16384",
                        SECONDS == 0 ? "-runs=" + runs : "-max_total_time=" + SECONDS,
                        corpus.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int status = jazzer.waitFor();
        List<String> lines = Files.readAllLines(log, StandardCharsets.ISO_8859_1);
        assertThat(status)
                .as(
                        "%s has the input; the log ends:%n%s",
                        folder, String.join("\n", lines.subList(Math.max(0, lines.size() - 60), lines.size())))
                .isZero();
        assertThat(lines).anyMatch(line -> line.contains("DONE"));
        lines.stream()
                .filter(line -> line.contains("DONE"))
                .forEach(line -> System.out.println(target.getSimpleName() + " " + line));
    }
}
