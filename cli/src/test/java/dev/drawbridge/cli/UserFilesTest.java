package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these command lines, {@code ~} stands for the test's folder. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Timeout(120)
class UserFilesTest {
    private static final String OLD = "an earlier result";

    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    @BeforeEach
    void makeFiles() throws IOException {
        Files.write(file("dump"), MainTest.dumpOfOneFill());
        Files.write(file("cut"), Arrays.copyOf(MainTest.dumpOfOneFill(), 26));
        Files.createSymbolicLink(file("soft"), Path.of("dump"));
        Files.createLink(file("hard"), file("dump"));
        Files.createSymbolicLink(file("dangling"), Path.of("new"));
        Files.createSymbolicLink(file("loop"), Path.of("loop"));
        Files.createSymbolicLink(file("here"), Path.of("."));
        Files.createDirectory(file("msl"));
        for (String name : List.of("old", "old.png", "old.json", "msl/001.vertex.metal")) {
            Files.writeString(file(name), OLD);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            psx ~/dump --capture ~/dump                                   | which is an input
            psx ~/dump --out ~/msl/../dump                                | which is an input
            psx ~/dump --stats ~/soft                                     | which is an input
            psx ~/soft --out ~/here/dump                                  | which is an input
            psx ~/dump --capture ~/hard                                   | which is an input
            psx ~/new --capture ~/new                                     | new
            replay ~/old --out ~/old                                      | which is an input
            replay ~/old --capture ~/old                                  | which is an input
            bench scenes --dump ~/cut --dump ~/dump --stats ~/hard        | which is an input
            psx ~/msl --out ~/msl/001.vertex.metal                        | which is an input
            scene demo --out ~/old --stats ~/here/old                     | which --out writes
            scene demo --out ~/dump --capture ~/hard                      | which --out writes
            scene demo --stats ~/new --capture ~/dangling                 | which --stats writes
            demo --stats demo.png                                         | which --out writes
            demo --backend metal --msl ~/new/msl --out ~/dangling         | where --msl needs a folder
            demo --backend metal --msl ~/old/msl                          | is a file
            scene demo --out ~/loop                                       | symbolic links
            psx ~/dump --backend metal --msl ~/msl --out ~/msl/001.vertex.metal | which --out writes
            psx ~/typo --capture ~/old                                    | no such file
            psx ~/cut --capture ~/old --out ~/old.png --stats ~/old.json  | truncated
            psx ~/cut --capture ~/new --backend metal --msl ~/msl         | truncated
            psx ~/cut --backend metal --msl ~/new/msl                     | truncated
            """)
    void badInputChangesNothing(String arguments, String message) throws IOException {
        assertRefused(arguments, message);
    }

    @Test
    void aShaderDoesNotOverwriteTheInput() throws IOException {
        Files.delete(file("msl/001.vertex.metal"));
        Files.createSymbolicLink(file("msl/001.vertex.metal"), file("dump"));

        assertRefused("psx ~/dump --backend metal --msl ~/msl --out ~/old.png", "which is an input");
    }

    @Test
    void oneOutputThatCannotBeWrittenKeepsAllOldOnes() throws IOException {
        // A socket's name passes the checks before the run, and cannot be opened after it.
        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(file("socket")));
            assertRefused("psx ~/dump --capture ~/old --out ~/old.png --stats ~/socket", "socket: ");
        }
    }

    @Test
    void aFinishedRunReplacesOldFilesAndKeepsLinksAndPermissions() throws IOException {
        Files.createSymbolicLink(file("latest"), Path.of("old.json"));
        Files.setPosixFilePermissions(file("old.json"), PosixFilePermissions.fromString("rw-rw----"));

        assertThat(run("psx ~/dump --capture ~/old --out ~/dangling --stats ~/latest --backend metal --msl ~/msl"))
                .as("%s", err)
                .isZero();

        assertThat(contents().keySet()).noneMatch(name -> name.endsWith(".partial"));
        assertThat(List.of(file("latest"), file("dangling"))).allMatch(Files::isSymbolicLink);
        assertThat(file("old.json")).content().contains("\"draws\" : 1");
        assertThat(file("msl/001.vertex.metal")).content().contains("main0");
        assertThat(Files.getPosixFilePermissions(file("old.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
        assertThat(Files.getPosixFilePermissions(file("new"))).isEqualTo(Files.getPosixFilePermissions(file("dump")));
        assertThat(run("replay ~/old --out ~/old.png")).as("%s", err).isZero();
        assertThat(file("old.png")).hasSameBinaryContentAs(file("new"));
    }

    @Test
    void aPipeIsWrittenDirectly() throws Exception {
        Path pipe = file("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        FutureTask<String> read = new FutureTask<>(() -> Files.readString(pipe));
        Thread reader = new Thread(read);
        reader.setDaemon(true);
        reader.start();
        assertThat(run("scene demo --backend agx --stats ~/pipe")).as("%s", err).isZero();

        assertThat(Files.readAttributes(pipe, BasicFileAttributes.class).isOther())
                .isTrue();
        assertThat(read.get()).contains("\"frames\" : 1");
    }

    @Test
    void outputsMayShareAPipe() throws Exception {
        Process process = command("scene demo --backend agx --out /dev/stdout --stats /dev/stdout")
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .containsSubsequence("0x", "\"frames\" : 1");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void standardOutputIsWrittenWhereItIsRedirected() throws Exception {
        assertThat(start("scene demo --backend agx --stats /dev/stdout").waitFor())
                .isZero();

        assertThat(elsewhere.resolve("log")).content().contains("\"frames\" : 1", "device: ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"old", "new"})
    void anInterruptedRunLeavesOldFilesOrAPlayableCapture(String capture) throws Exception {
        Map<String, String> before = contents();
        Process process =
                start("scene queue-depth --backend agx --frames 999999999 --stats ~/old.json --capture ~/" + capture);
        try {
            while (process.isAlive() && !isCapturing()) {
                Thread.sleep(20);
            }
            assertThat(process.isAlive()).isTrue();
            process.destroy();
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }

        if (capture.equals("new")) {
            assertThat(run("replay ~/new --backend agx --frames 1"))
                    .as("%s", err)
                    .isZero();
            assertThat(err.toString()).contains("is truncated");
            Files.delete(file("new"));
        }
        assertThat(contents()).isEqualTo(before);
    }

    private boolean isCapturing() throws IOException {
        return UserFiles.filesIn(folder).stream()
                .anyMatch(file -> Files.isRegularFile(file) && file.toFile().length() > 16_384);
    }

    private void assertRefused(String arguments, String message) throws IOException {
        Map<String, String> before = contents();

        assertThat(run(arguments)).as("%s", err).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(message);
        assertThat(contents()).isEqualTo(before);
    }

    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                contents.put(
                        folder.relativize(file).toString(),
                        Files.isRegularFile(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "");
            }
        }
        return contents;
    }

    private int run(String arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(new StringWriter()))
                .setErr(new PrintWriter(err, true))
                .execute(split(arguments).toArray(String[]::new));
    }

    private Process start(String arguments) throws IOException {
        return command(arguments)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        elsewhere.resolve("log").toFile()))
                .start();
    }

    private ProcessBuilder command(String arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(split(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    private List<String> split(String arguments) {
        return Stream.of(arguments.split(" ", -1))
                .map(word -> word.replace("~", folder.toString()))
                .toList();
    }

    private Path file(String name) {
        return folder.resolve(name);
    }
}
