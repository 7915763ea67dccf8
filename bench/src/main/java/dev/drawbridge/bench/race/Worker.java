package dev.drawbridge.bench.race;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Another JVM with this one's class path and flags, which runs trials one at a time. */
final class Worker {
    private static final String ENDED = "";

    private final Process process;
    private final Duration patience;
    private final Path natives;
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private @Nullable String lost;

    /** A trial that overruns its time by the patience ends the worker. */
    Worker(Duration patience, List<Path> jarsFirst, String... jvmFlags) {
        this.patience = patience;
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        // A compiler's thread that ended would take its clock with it.
        command.add("-XX:-UseDynamicNumberOfCompilerThreads");
        command.addAll(List.of(jvmFlags));
        try {
            // JVMs that unpack LWJGL's libraries into one folder at once crash on each other's half-written files.
            natives = Files.createTempDirectory("drawbridge-bench");
            command.add("-Dorg.lwjgl.system.SharedLibraryExtractPath=" + natives);
            String first =
                    jarsFirst.stream().map(jar -> jar + File.pathSeparator).collect(Collectors.joining());
            command.addAll(List.of("-cp", first + System.getProperty("java.class.path"), WorkerMain.class.getName()));
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread listener = new Thread(this::listen, "drawbridge-bench-listener");
        listener.setDaemon(true);
        listener.start();
    }

    /** Throws {@link IllegalStateException} if the trial or the worker fails. */
    <R extends Serializable> R run(Trial<R> trial, long nanos) {
        if (lost != null) {
            throw new IllegalStateException(lost);
        }
        Object reply;
        try {
            reply = exchange(new WorkerMain.Request(trial, nanos));
        } catch (IOException | ClassNotFoundException e) {
            throw lose("could not be reached: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw lose("was interrupted");
        }
        if (reply instanceof WorkerMain.Failure failure) {
            throw new IllegalStateException(failure.message());
        }
        @SuppressWarnings("unchecked") // It is what the trial returned.
        R result = (R) reply;
        return result;
    }

    /** Has the worker release its devices and end. The future says whether it did so cleanly, or was lost before. */
    CompletableFuture<Boolean> stop() {
        try {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            process.destroyForcibly();
        }
        return process.onExit()
                .thenApply(ended -> lost != null || ended.exitValue() == 0)
                .completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS)
                .whenComplete((clean, failure) -> {
                    process.destroyForcibly();
                    removeNatives();
                });
    }

    private void removeNatives() {
        try (Stream<Path> files = Files.walk(natives)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Object exchange(WorkerMain.Request request)
            throws IOException, ClassNotFoundException, InterruptedException {
        process.getOutputStream().write((WorkerMain.encode(request) + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        String line = replies.poll(request.nanos() + patience.toNanos(), TimeUnit.NANOSECONDS);
        if (line == null) {
            throw lose("was " + patience.toSeconds() + " s late");
        }
        if (line.equals(ENDED)) {
            throw lose("ended with status " + process.waitFor());
        }
        return WorkerMain.decode(line);
    }

    private IllegalStateException lose(String how) {
        process.destroyForcibly();
        lost = "its JVM " + how;
        return new IllegalStateException(lost);
    }

    private void listen() {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                int mark = line.indexOf(WorkerMain.REPLY_MARK);
                if (mark < 0) {
                    System.err.println(line);
                } else {
                    replies.add(line.substring(mark + WorkerMain.REPLY_MARK.length()));
                }
            }
        } catch (IOException e) {
            process.destroyForcibly();
        }
        replies.add(ENDED);
    }
}
