package dev.drawbridge.cli;

import dev.drawbridge.Capture;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that captures a run. */
final class CaptureFlag {
    @Option(
            names = "--capture",
            paramLabel = "FILE",
            converter = OutputFlags.NewFile.class,
            description = "Writes a capture of the run, for replay and explain.")
    @Nullable
    Path file;

    private @Nullable Capture running;

    /** Returns the work, inside a capture if one is asked for. */
    BiFunction<GuestMemory, Drawbridge, Picture> around(BiFunction<GuestMemory, Drawbridge, Picture> work) {
        Path path = file;
        if (path == null) {
            return work;
        }
        return (memory, bridge) -> {
            try (Capture capture = bridge.capture(create(path))) {
                running = capture;
                return work.apply(memory, bridge);
            } catch (IOException e) {
                throw new FailureException(path + ": " + e.getMessage());
            }
        };
    }

    /** Has the capture show a picture whose surfaces are still mapped, and returns the picture. */
    Picture show(Picture picture) {
        if (running != null) {
            picture.sources().forEach(running::show);
        }
        return picture;
    }

    private static OutputStream create(Path path) {
        try {
            return Files.newOutputStream(path);
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }
}
