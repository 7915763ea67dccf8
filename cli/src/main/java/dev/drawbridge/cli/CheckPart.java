package dev.drawbridge.cli;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A half of {@code check}. It is test code of {@code backend-vulkan}, and runs in a JVM that a driver may crash or hang. */
enum CheckPart {
    PROGRAMS("programs", "dev.drawbridge.oracle.ProgramCheck"),
    PIXELS("pixels", "dev.drawbridge.pixels.PixelCheck");

    /** The status of a part that found a failure and went on to its summary. */
    private static final int FAILED = 3;

    /** How long the last test and its captures may overrun. */
    private static final Duration GRACE = Duration.ofMinutes(3);

    private static final int MAX_LOG_LINES = 300;

    final String title;
    private final String mainClass;

    /** The lines are a section of the report, and the log is what the library and the driver had to say. */
    record Result(boolean passed, String summary, List<String> lines, List<String> log) {}

    CheckPart(String title, String mainClass) {
        this.title = title;
        this.mainClass = mainClass;
    }

    /** Runs the part with the arguments that {@code CheckRequest} reads. */
    Result run(List<String> arguments, Duration time, Path folder) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // A short run is over before the optimising compiler would repay its work.
        command.add("-XX:TieredStopAtLevel=1");
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> !argument.startsWith("-agentlib:jdwp"))
                .forEach(command::add);
        command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"));
        command.add("-XX:ErrorFile=" + folder.resolve("crash-%p.log"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
        command.addAll(arguments);
        File out = folder.resolve("part.out").toFile();
        File err = folder.resolve("part.err").toFile();
        Process process = new ProcessBuilder(command)
                .redirectOutput(out)
                .redirectError(err)
                .start();
        Thread killer = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
        boolean ended;
        try {
            ended = process.waitFor(time.plus(GRACE).toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            process.destroyForcibly().waitFor();
        }
        List<String> lines = take(out.toPath());
        int status = process.exitValue();
        String summary = !ended
                ? "hung, and was stopped"
                : (status == 0 || status == FAILED) && !lines.isEmpty()
                        ? lines.remove(lines.size() - 1)
                        : "crashed with status " + status;
        List<String> log = take(err.toPath());
        return new Result(status == 0, summary, lines, log.subList(0, Math.min(log.size(), MAX_LOG_LINES)));
    }

    /** Reads and deletes a file. A driver's text may be in any encoding, and must not steer a terminal. */
    private static List<String> take(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        Files.delete(file);
        return new ArrayList<>(text.lines()
                .map(line -> line.replaceAll("[\\p{Cc}\\p{Cf}&&[^\\t]]", "?"))
                .toList());
    }
}
